// One reception FIFO: grants among its sources (A8), stores what they send, and hands it on at the
// receiver's pace (D1, D2).
`default_nettype none

module torus_receive #(
  parameter  int   LinkBytes   = 8,
  parameter  int   Sources     = 2,
  parameter  logic Urgent      = 1'b0,
  parameter  int   Group       = -1,  // the reception group that it serves, if not both
  parameter  int   Reliable    = 0,
  parameter  int   MaxChunks   = 8,
  parameter  int   FifoTokens  = 32,
  parameter  int   Pipeline    = 0,
  parameter  int   Arbitration = 0,
  localparam int   DataBits    = 8 * LinkBytes,
  localparam int   LaneBits    = DataBits + Reliable,
  localparam int   RequestBits = torus_pkg::RequestBits
) (
  input  wire                            clk_i,
  input  wire                            rst_i,
  output logic                           open_o,      // to the choose stage
  input  wire  [Sources*RequestBits-1:0] requests_i,
  output logic [Sources-1:0]             winner_o,
  input  wire  [Sources-1:0]             refused_i,   // deposits that their port refuses (C3)
  input  wire  [Sources*LaneBits-1:0]    lanes_i,

  output logic                           valid_o,
  output logic                           last_o,
  output logic [DataBits-1:0]            data_o,
  input  wire                            ready_i
);
  // If one packet could fill the RAM, equal addresses would not tell full from empty.
  localparam int Depth       = FifoTokens * 32 / LinkBytes + (FifoTokens == MaxChunks ? 1 : 0);
  localparam int AddressBits = $clog2(Depth);
  localparam int BeatBits    = torus_pkg::beat_bits(LinkBytes, MaxChunks);
  localparam int RankBits    = torus_pkg::RankBits;

  // The grant stage

  torus_pkg::request_t         request, winner;
  logic [Sources-1:0]          asks, valid;
  logic [Sources*RankBits-1:0] ranks;
  logic [3:0]                  level;
  logic [7:0]                  tokens, refund;
  logic                        granted, free_to_choose, free_to_grant, last;

  always_comb begin
    for (int s = 0; s < Sources; s++) begin
      request = requests_i[s*RequestBits+:RequestBits];
      asks[s] = request.to_receive && request.urgent == Urgent &&
                (Group < 0 || request.group == 1'(Group));
      ranks[s*RankBits+:RankBits] = request.rank;
    end
  end

  assign open_o  = free_to_choose && level[0];
  assign valid   = free_to_grant && level[0] ? asks : '0;
  assign granted = valid != '0 && (winner_o & refused_i) == '0;
  wire unused_fields = ^{request, winner, level, tokens};

  torus_arbiter #(
    .Count  (Sources),
    .Ranking(Arbitration == torus_pkg::Oldest ? Arbitration : torus_pkg::RoundRobin)
  ) u_arbiter (
    .clk_i,
    .rst_i,
    .request_i(valid),
    .urgent_i (Sources'(0)),
    .ranks_i  (ranks),
    .winner_o,
    .advance_i(granted),
    .granted_i(winner_o)
  );

  torus_select #(.Count(Sources), .Width(RequestBits)) u_winner (
    .select_i(winner_o), .words_i(requests_i), .word_o(winner)
  );

  torus_timer #(.LinkBytes(LinkBytes), .MaxChunks(MaxChunks), .Pipeline(Pipeline)) u_timer (
    .clk_i,
    .rst_i,
    .grant_i         (granted),
    .size_i          (winner.size),
    .free_to_choose_o(free_to_choose),
    .free_to_grant_o (free_to_grant),
    .last_o          (last)
  );

  torus_token_counter #(.Capacity(FifoTokens), .MaxChunks(MaxChunks)) u_tokens (
    .clk_i,
    .rst_i,
    .grant_i       (granted),
    .size_i        (winner.size),
    .refund_i      (refund),
    .credit_level_o(level),
    .tokens_o      (tokens)
  );

  // The FIFO: a RAM, its read register, and the pins

  function automatic logic [AddressBits-1:0] next(input logic [AddressBits-1:0] address);
    next = Depth != 2 ** AddressBits && address == AddressBits'(Depth - 1) ? '0 : address + 1'b1;
  endfunction

  logic [LaneBits-1:0]    crossing;
  logic [DataBits:0]      fetched;
  logic [AddressBits-1:0] write_q, read_q, released;
  logic [BeatBits-1:0]    taken_q;
  logic [3:0]             erased_chunks;
  logic                   write, erase, fetch, fetched_q, take, pins_move;

  torus_lane_switch #(.Lanes(Sources), .Width(LaneBits), .Pipeline(Pipeline)) u_crossbar (
    .clk_i, .choose_i(free_to_grant), .lane_i(winner_o), .beats_i(lanes_i), .beat_o(crossing)
  );

  torus_stage_register #(.Pipeline(Pipeline)) u_stage (
    .clk_i, .rst_i, .load_i(free_to_grant), .value_i(granted), .value_o(write)
  );

  // K9, K10: only a packet's last beat tells whether it is bad, so none is handed on before that.
  if (Reliable != 0) begin : g_whole_packets
    logic [2:0] size_q;

    assign erase         = write && last && crossing[DataBits];
    assign erased_chunks = erase ? 4'(size_q) + 4'd1 : '0;

    always_ff @(posedge clk_i) begin
      if (free_to_grant) size_q <= winner.size;
      if (rst_i)                        released <= '0;
      else if (write && last && !erase) released <= next(write_q);
    end
  end else begin : g_beats
    assign {erase, erased_chunks} = '0;
    assign released               = write_q;
  end

  assign take      = valid_o && ready_i;
  assign pins_move = !valid_o || ready_i;
  assign refund    = (take && last_o ? (8'(taken_q) >> $clog2(32 / LinkBytes)) + 8'd1 : '0) +
                     8'(erased_chunks);

  // The oldest beats move on into the two registers, so equal addresses never mean a full RAM.
  assign fetch = released != read_q && (!fetched_q || pins_move);

  torus_memory #(.Width(DataBits + 1), .Depth(Depth)) u_memory (
    .clk_i,
    .write_i        (write),
    .write_address_i(write_q),
    .write_data_i   ({last, crossing[DataBits-1:0]}),
    .read_i         (fetch),
    .read_address_i (read_q),
    .read_data_o    (fetched)
  );

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      {write_q, read_q, taken_q}           <= '0;
      {fetched_q, valid_o, last_o, data_o} <= '0;
    end else begin
      if (write) write_q <= erase ? released : next(write_q);
      if (fetch) read_q <= next(read_q);
      if (take) taken_q <= last_o ? '0 : taken_q + 1'b1;
      fetched_q <= fetch || (fetched_q && !pins_move);
      if (pins_move) begin
        valid_o          <= fetched_q;
        {last_o, data_o} <= fetched_q ? fetched : '0;
      end
    end
  end

`ifdef TORUS_COVER
  `include "cover/torus_receive.svh"
`endif
endmodule

`default_nettype wire
