// A register in each direction of a link keeps its rules at both ends, and loses no token (L1, N3).
// So what link_sender asserts is what link_receiver assumes, and the reverse, at any link delay.
//
// depth: 2
// with: LinkBytes=8 BufferTokens=32
// with: LinkBytes=4 DynamicVcs=1 BufferTokens=2 MaxChunks=1 Priority=0
// with: LinkBytes=16 DynamicVcs=1 BufferTokens=4 MaxChunks=2
// bug: torus_direct_link.sv {refund_i, link_guard_i}
// becomes: {refund_i | link_refund_o, link_guard_i}
// breaks: u_near.t6_refund_owed
`default_nettype none

module link_delay #(
  parameter int LinkBytes    = 8,
  parameter int DynamicVcs   = 2,
  parameter int BufferTokens = 32,
  parameter int MaxChunks    = 8,
  parameter int Priority     = 1
) (
  input wire                   clk_i,
  input wire                   rst_i,
  input wire                   valid_i,
  input wire [8*LinkBytes-1:0] data_i,
  input wire [7:0]             refund_i
);
  logic [8*LinkBytes-1:0] data_q;
  logic [7:0]             late_refund;
  logic                   valid_q;

  always_ff @(posedge clk_i) {valid_q, data_q} <= rst_i ? '0 : {valid_i, data_i};

  // Towards the sender, the register is the one that the RTL has for refunds.
  /* verilator lint_off PINMISSING */
  torus_direct_link u_register (
    .clk_i, .rst_i, .link_refund_i(8'b0), .link_guard_i(2'b0), .refund_i,
    .link_refund_o(late_refund)
  );
  /* verilator lint_on PINMISSING */

  torus_link_properties #(
    .LinkBytes   (LinkBytes),
    .DynamicVcs  (DynamicVcs),
    .BufferTokens(BufferTokens),
    .MaxChunks   (MaxChunks),
    .Priority    (Priority),
    .AssumeSender(1)
  ) u_near (
    .clk_i, .rst_i, .valid_i, .data_i, .refund_i(late_refund)
  );
  torus_link_properties #(
    .LinkBytes     (LinkBytes),
    .DynamicVcs    (DynamicVcs),
    .BufferTokens  (BufferTokens),
    .MaxChunks     (MaxChunks),
    .Priority      (Priority),
    .AssumeReceiver(1)
  ) u_far (
    .clk_i, .rst_i, .valid_i(valid_q), .data_i(data_q), .refund_i
  );

  wire [127:0] near_owed  = u_near.owed;
  wire [7:0]   near_beat  = u_near.beat_q;
  wire [3:0]   near_vc    = u_near.vc_q;
  wire [2:0]   near_size  = u_near.size_q;
  wire [127:0] far_owed   = u_far.owed;
  wire [7:0]   far_beat   = u_far.beat_q;
  wire [3:0]   far_vc     = u_far.vc_q;
  wire [2:0]   far_size   = u_far.size_q;
  wire [7:0]   charge     = u_far.charge;
  wire         header_end = u_far.header_end;

  logic [14:0] near_q;
  logic [15:0] conserved;

  always_ff @(posedge clk_i) near_q <= rst_i ? '0 : {near_beat, near_vc, near_size};

  for (genvar v = 0; v < 16; v++) begin : g_vc
    logic [8:0] arriving, returning;

    assign arriving     = header_end && near_vc == 4'(v) ? 9'(charge) : '0;
    assign returning    = late_refund[7:4] == 4'(v) ? 9'(late_refund[3:0]) : '0;
    assign conserved[v] = near_owed[8*v+:8] <= 8'(BufferTokens) &&
                          9'(near_owed[8*v+:8]) == 9'(far_owed[8*v+:8]) + arriving + returning;
  end

  initial assume (rst_i);
  always_comb begin
    if (!rst_i) begin
      l1_tokens_are_conserved: assert (conserved == '1);

      far_follows_near: assert ({far_beat, far_vc, far_size} == near_q);

      tokens_cross: cover (header_end && late_refund[7:4] == near_vc && late_refund[3:0] != '0);
    end
  end
endmodule

`default_nettype wire
