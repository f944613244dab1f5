// One reception FIFO: grants among its sources (A8), stores what they send, and hands it on at the
// receiver's pace (D1, D2).
`default_nettype none

module torus_receive #(
  parameter  int   LinkBytes   = 8,
  parameter  int   Sources     = 2,
  parameter  logic Urgent      = 1'b0,
  localparam int   DataBits    = 8 * LinkBytes,
  localparam int   RequestBits = torus_pkg::RequestBits
) (
  input  wire                            clk_i,
  input  wire                            rst_i,
  output logic                           open_o,      // to the choose stage
  input  wire  [Sources*RequestBits-1:0] requests_i,
  output logic [Sources-1:0]             grant_o,
  input  wire  [Sources*DataBits-1:0]    lanes_i,

  output logic                           valid_o,
  output logic                           last_o,
  output logic [DataBits-1:0]            data_o,
  input  wire                            ready_i
);
  localparam int Depth       = torus_pkg::FifoTokens * 32 / LinkBytes;
  localparam int AddressBits = $clog2(Depth);
  localparam int BeatBits    = $clog2(256 / LinkBytes);

  // The grant stage

  torus_pkg::request_t request, winner;
  logic [Sources-1:0]  asks, valid, lane_q;
  logic [3:0]          room, refund;
  logic [7:0]          tokens;
  logic                granted, free_to_choose, free_to_grant;

  always_comb begin
    for (int s = 0; s < Sources; s++) begin
      request = requests_i[s*RequestBits+:RequestBits];
      asks[s] = request.to_receive && request.urgent == Urgent;
    end
  end

  assign open_o  = free_to_choose && room[0];
  assign valid   = free_to_grant && room[0] ? asks : '0;
  assign granted = valid != '0;
  wire unused_fields = ^{request, winner, room, tokens};

  torus_arbiter #(.Count(Sources), .Ranked(1'b0)) u_arbiter (
    .clk_i,
    .rst_i,
    .request_i(valid),
    .urgent_i (Sources'(0)),
    .backlog_i((3 * Sources)'(0)),
    .winner_o (grant_o),
    .advance_i(granted),
    .granted_i(grant_o)
  );

  torus_select #(.Count(Sources), .Width(RequestBits)) u_winner (
    .select_i(grant_o), .words_i(requests_i), .word_o(winner)
  );

  torus_timer #(.LinkBytes(LinkBytes)) u_timer (
    .clk_i,
    .rst_i,
    .grant_i         (granted),
    .size_i          (winner.size),
    .free_to_choose_o(free_to_choose),
    .free_to_grant_o (free_to_grant)
  );

  torus_token_counter #(.Capacity(torus_pkg::FifoTokens)) u_tokens (
    .clk_i,
    .rst_i,
    .grant_i (granted),
    .size_i  (winner.size),
    .refund_i(refund),
    .room_o  (room),
    .tokens_o(tokens)
  );

  // The FIFO: a RAM, its read register, and the pins

  logic [DataBits-1:0]    crossing;
  logic [DataBits:0]      fetched;
  logic [AddressBits-1:0] write_q, read_q;
  logic [BeatBits-1:0]    taken_q;
  logic                   write, fetch, fetched_q, take, pins_move;

  torus_select #(.Count(Sources), .Width(DataBits)) u_crossbar (
    .select_i(lane_q), .words_i(lanes_i), .word_o(crossing)
  );

  assign write     = lane_q != '0;
  assign take      = valid_o && ready_i;
  assign pins_move = !valid_o || ready_i;
  assign refund    = take && last_o ? 4'(taken_q[BeatBits-1-:3]) + 4'd1 : '0;

  // The oldest beats move on into the two registers, so equal addresses never mean a full RAM.
  assign fetch = write_q != read_q && (!fetched_q || pins_move);

  torus_ram #(.Width(DataBits + 1), .Depth(Depth)) u_ram (
    .clk_i,
    .write_i        (write),
    .write_address_i(write_q),
    .write_data_i   ({free_to_grant, crossing}),
    .read_i         (fetch),
    .read_address_i (read_q),
    .read_data_o    (fetched)
  );

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      {lane_q, write_q, read_q, taken_q} <= '0;
      {fetched_q, valid_o, last_o}       <= '0;
      data_o                             <= '0;
    end else begin
      if (free_to_grant) lane_q <= grant_o;
      if (write) write_q <= write_q + 1'b1;
      if (fetch) read_q <= read_q + 1'b1;
      if (take) taken_q <= last_o ? '0 : taken_q + 1'b1;
      fetched_q <= fetch || (fetched_q && !pins_move);
      if (pins_move) begin
        valid_o          <= fetched_q;
        {last_o, data_o} <= fetched_q ? fetched : '0;
      end
    end
  end
endmodule

`default_nettype wire
