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
  input  wire                        answer_i,       // a packet or a poll has come
  input  wire                        ask_i,          // the next one is to be a poll
  output logic                       due_o,
  input  wire                        claim_i,
  output logic                       poll_o,         // these two are of the latest claim
  output logic [8*(VcNumbers+1)-1:0] bytes_o
);
  logic [8*VcNumbers-1:0] counts_q;
  logic [1:0]             told;
  logic                   gap_q, ask_q, news;

  for (genvar v = 0; v < VcNumbers; v++) begin : g_vc
    logic [4:0] tokens;

    assign tokens = (refund_i[7:4] == 4'(v) ? 5'(refund_i[3:0]) : '0) +
                    (late_refund_i[7:4] == 4'(v) ? 5'(late_refund_i[3:0]) : '0);
    always_ff @(posedge clk_i) counts_q[8*v+:8] <= rst_i ? '0 : counts_q[8*v+:8] + 8'(tokens);
  end

  assign told = bytes_o[7:6];
  assign news = answer_i || ask_i || refund_i != '0 || late_refund_i != '0;

  always_ff @(posedge clk_i) begin
    if (claim_i) {poll_o, bytes_o} <= {ask_q, counts_q, gap_q ? 2'b0 : flags_i, expected_i};
    due_o <= news || (!claim_i && (due_o || flags_i != told));
    ask_q <= ask_i || (!claim_i && ask_q);

    // Waiting nodes upstream are admitted in a gap between flags, however short it is (S3). The
    // fall of the flags has made an acknowledgement due.
    gap_q <= !claim_i && (gap_q || (flags_i == '0 && told != '0));
    if (rst_i) {due_o, ask_q, gap_q, bytes_o[7:6]} <= '0;
  end

`ifdef TORUS_COVER
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      k3_count_wraps: cover (counts_q[23:16] == 8'd248 && g_vc[2].tokens != '0);
    end
  end
`endif
endmodule

`default_nettype wire
