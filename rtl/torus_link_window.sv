// Which packets a reliable link has yet to see acknowledged, and when it sends them again
// (K7, K12 to K14).
`default_nettype none

module torus_link_window (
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

  logic [5:0] sent_q, sent_d, oldest_q, freed;
  logic [3:0] level;
  logic [7:0] tokens;
  logic       empty;

  assign sent_d      = started_i ? sent_q + 6'(started_size_i) + 6'd1 : sent_q;
  assign freed       = ack_i ? ack_number_i - oldest_q : '0;
  assign has_space_o = level[0];
  assign empty       = level[3];
  wire unused_fill = ^{level, tokens};

  torus_token_counter #(.Capacity(torus_pkg::FifoTokens)) u_free_tokens (
    .clk_i,
    .rst_i,
    .grant_i       (granted_i),
    .size_i        (granted_size_i),
    .refund_i      (8'(freed)),
    .credit_level_o(level),
    .tokens_o      (tokens)
  );

  logic [15:0] timer_q;
  logic [7:0]  expiries_q;
  logic        progress, restart, expires;

  assign progress = ack_i && (freed != '0 || empty);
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
  torus_ram #(.Width(3), .Depth(torus_pkg::FifoTokens)) u_sizes (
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
      {sent_q, oldest_q, expiries_q}  <= '0;
      {resending_o, claim_q, retry_o} <= '0;
    end else begin
      sent_q             <= sent_d;
      {retry_o, claim_q} <= {claim_q, claim_i};
      resending_o        <= (expires && !empty) || (resending_o && !(claim_i && after == sent_d));
      if (ack_i) oldest_q <= ack_number_i;
      if (progress)                  expiries_q <= '0;
      else if (expires && !failed_o) expiries_q <= expiries_q + 1'b1;
    end
  end

`ifdef TORUS_COVER
  `include "cover/torus_link_window.svh"
`endif
endmodule

`default_nettype wire
