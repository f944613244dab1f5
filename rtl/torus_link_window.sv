// Which packets a reliable link has yet to see acknowledged, and when it sends them again
// (K7, K12 to K14).
`default_nettype none

module torus_link_window #(
  parameter int MaxChunks = 8
) (
  input  wire         clk_i,
  input  wire         rst_i,
  input  wire  [15:0] timeout_i,
  input  wire         outstanding_i,   // a token or a flag is out
  input  wire         ack_i,
  input  wire  [5:0]  ack_number_i,

  output logic        has_space_o,
  input  wire         granted_i,
  input  wire  [2:0]  granted_size_i,
  input  wire         started_i,
  input  wire  [2:0]  started_size_i,

  output logic        resending_o,
  output logic [2:0]  resend_size_o,
  input  wire         claim_i,         // for a resend
  output logic        retry_o,         // in its cycle x

  output logic [5:0]  number_o,        // of the packet that starts, new or resent
  output logic [2:0]  size_o,
  output logic        poll_o,
  output logic        failed_o
);
  localparam logic [7:0] Tries = 255;

  // Sequence numbers. A packet starts in the cycle after its grant, so sent_q follows granted_q.
  logic [5:0] granted_q, sent_q, oldest_q, spare;
  logic       empty, frees;

  // The free tokens beyond a full packet's, in two's complement (K7)
  assign spare       = oldest_q + 6'(torus_pkg::ReplayTokens - MaxChunks) - granted_q;
  assign has_space_o = !spare[5];
  assign empty       = granted_q == oldest_q;
  assign frees       = ack_i && ack_number_i != oldest_q;
  wire unused_spare = ^spare;

  logic [15:0] timer_q;
  logic [7:0]  expiries_q;
  logic        progress, restart, expires;

  assign progress = frees || (ack_i && empty);
  assign restart  = (empty && !outstanding_i) || progress ||
                    ((started_i || retry_o) && number_o == oldest_q);
  assign expires  = !restart && timer_q == 16'd1;
  assign poll_o   = expires && empty;
  assign failed_o = expires && expiries_q == Tries - 1'b1;

  logic [5:0] next_q, next_d, after, claimed_q;
  logic [2:0] claimed_size_q;
  logic       claim_q;

  assign after    = next_q + 6'(resend_size_o) + 6'd1;
  assign next_d   = expires && !empty ? oldest_q : claim_i ? after : next_q;
  assign number_o = retry_o ? claimed_q : sent_q;
  assign size_o   = retry_o ? claimed_size_q : started_size_i;

  // A claim needs its packet's length before the resend FIFO could show the header.
  torus_ram #(.Width(3), .Depth(torus_pkg::ReplayTokens)) u_sizes (
    .clk_i,
    .write_i        (started_i),
    .write_address_i(sent_q[4:0]),
    .write_data_i   (started_size_i),
    .read_i         (expires || resending_o),
    .read_address_i (next_d[4:0]),
    .read_data_o    (resend_size_o)
  );

  always_ff @(posedge clk_i) begin
    timer_q <= restart || expires ? timeout_i : timer_q - 1'b1;
    next_q  <= next_d;
    if (claim_i) {claimed_q, claimed_size_q} <= {next_q, resend_size_o};
    if (rst_i) begin
      {granted_q, sent_q, oldest_q, expiries_q} <= '0;
      {resending_o, claim_q, retry_o}           <= '0;
    end else begin
      if (granted_i) granted_q <= granted_q + 6'(granted_size_i) + 6'd1;
      sent_q             <= granted_q;
      {retry_o, claim_q} <= {claim_q, claim_i};
      resending_o        <= (expires && !empty) ||
                            (resending_o && !(claim_i && after == granted_q));
      if (ack_i) oldest_q <= ack_number_i;
      if (progress)                  expiries_q <= '0;
      else if (expires && !failed_o) expiries_q <= expiries_q + 1'b1;
    end
  end

`ifdef TORUS_ASSERT
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      if (granted_i) k7_has_space: assert (has_space_o);
      if (ack_i) k17_was_sent: assert (6'(ack_number_i - oldest_q) <= 6'(granted_q - oldest_q));
    end
  end
`endif

`ifdef TORUS_COVER
  `include "cover/torus_link_window.svh"
`endif
endmodule

`default_nettype wire
