// What a reliable link's next acknowledgement says, and whether one is due (K3, K11, K15).
`default_nettype none

module torus_link_acks #(
  parameter int VcNumbers = 4
) (
  input  wire                        clk_i,
  input  wire                        rst_i,
  input  wire  [5:0]                 expected_i,
  input  wire  [7:0]                 refund_i,
  input  wire  [7:0]                 late_refund_i,
  input  wire  [1:0]                 flags_i,
  input  wire                        received_i,     // a packet or a poll has come
  input  wire                        poll_i,         // the next one is to be a poll
  output logic                       due_o,
  input  wire                        claim_i,
  output logic                       poll_o,         // these two are of the latest claim
  output logic [8*(VcNumbers+1)-1:0] bytes_o
);
  logic [8*VcNumbers-1:0] counts_q, sent_counts_q;
  logic [5:0]             sent_number_q;
  logic [1:0]             sent_flags_q;
  logic                   gap_q, poll_due_q, becomes_due;

  for (genvar v = 0; v < VcNumbers; v++) begin : g_vc
    logic [4:0] tokens;

    assign tokens = 5'(torus_pkg::refunded_tokens(refund_i, 4'(v))) +
                    5'(torus_pkg::refunded_tokens(late_refund_i, 4'(v)));
    always_ff @(posedge clk_i) counts_q[8*v+:8] <= rst_i ? '0 : counts_q[8*v+:8] + 8'(tokens);
  end

  assign bytes_o     = {sent_counts_q, sent_flags_q, sent_number_q};
  assign becomes_due = received_i || poll_i || refund_i != '0 || late_refund_i != '0;

  always_ff @(posedge clk_i) begin
    if (claim_i) begin
      {poll_o, sent_counts_q, sent_number_q} <= {poll_due_q, counts_q, expected_i};
      sent_flags_q <= gap_q ? 2'b0 : flags_i;
    end
    due_o      <= becomes_due || (!claim_i && (due_o || flags_i != sent_flags_q));
    poll_due_q <= poll_i || (!claim_i && poll_due_q);

    // Waiting nodes upstream are admitted in a gap between flags, however short it is (S3). The
    // fall of the flags has made an acknowledgement due.
    gap_q <= !claim_i && (gap_q || (flags_i == '0 && sent_flags_q != '0));
    if (rst_i) {due_o, poll_due_q, gap_q, sent_flags_q} <= '0;
  end

`ifdef TORUS_COVER
  `include "cover/torus_link_acks.svh"
`endif
endmodule

`default_nettype wire
