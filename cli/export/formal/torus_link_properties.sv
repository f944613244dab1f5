// The rules of one direction of a direct link: packets one way, and their tokens back (L2, N3, T6).
//
// Give each port of your design two instances. What your design drives is asserted, and what the
// neighbour drives is assumed:
//
//   packets that leave    link_valid_o, link_data_o, link_refund_i   AssumeReceiver = 1
//   packets that arrive   link_valid_i, link_data_i, link_refund_o   AssumeSender = 1
//
// A simulator checks assumptions as it does assertions. A proof must begin with rst_i high.
`default_nettype none

module torus_link_properties #(
  parameter integer LinkBytes      = 8,
  parameter integer DynamicVcs     = 2,
  parameter integer BufferTokens   = 32,
  parameter integer VcPolicy       = 0,
  parameter integer AssumeSender   = 0,
  parameter integer AssumeReceiver = 0,
  parameter integer MaxChunks      = 8,
  parameter integer Priority       = 1
) (
  input wire                   clk_i,
  input wire                   rst_i,
  input wire                   valid_i,   // these two from the sender
  input wire [8*LinkBytes-1:0] data_i,
  input wire [7:0]             refund_i   // from the receiver
);
  localparam int   HeaderBeats = LinkBytes < 8 ? 8 / LinkBytes : 1;
  localparam logic InOrder     = VcPolicy != 0 && VcPolicy != 5;  // every VC keeps a bubble (V3)

  // P3, a bit for each VC number
  localparam logic [15:0] Vcs =
      (16'hc | 16'((1 << (DynamicVcs > 2 ? DynamicVcs + 2 : DynamicVcs)) - 1)) &
      (Priority != 0 ? 16'hffff : 16'hfff7);

  // P2. On a narrow link the fields come in earlier beats than the header's last.
  localparam int DataBits = 8 * LinkBytes, VcHighBit = 0, VcLowBit = 16, SizeBit = 21;

  logic [7:0] beat_q;
  logic [3:0] vc, vc_q;
  logic [2:0] size, size_q;
  logic       header_end, packet_end;

  assign vc[3:2]    = beat_q == '0 ? data_i[VcHighBit+:2] : vc_q[3:2];
  assign vc[1:0]    = beat_q == 8'(VcLowBit / DataBits) ? data_i[VcLowBit%DataBits+:2] :
                                                          vc_q[1:0];
  assign size       = beat_q == 8'(SizeBit / DataBits) ? data_i[SizeBit%DataBits+:3] : size_q;
  assign header_end = valid_i && beat_q == 8'(HeaderBeats - 1);
  assign packet_end = beat_q == {size, 5'h1f} >> $clog2(LinkBytes);
  wire unused_data = ^data_i;

  always_ff @(posedge clk_i) begin
    beat_q         <= rst_i || !valid_i || packet_end ? '0 : beat_q + 1'b1;
    {vc_q, size_q} <= rst_i ? '0 : {vc, size};
  end

  // For each VC number, the tokens that have been charged and not refunded (T3, T4)
  logic [16*8-1:0] owed;
  logic [7:0]      charge;

  assign charge = InOrder || vc[3:1] == 3'd1 ? 8'(MaxChunks) : 8'(size) + 8'd1;

  for (genvar v = 0; v < 16; v++) begin : g_vc
    if (Vcs[v]) begin : g_exists
      logic [7:0] owed_q;

      always_ff @(posedge clk_i) begin
        owed_q <= rst_i ? '0 : owed_q + (header_end && vc == 4'(v) ? charge : '0) -
                               (refund_i[7:4] == 4'(v) ? 8'(refund_i[3:0]) : '0);
      end
      assign owed[8*v+:8] = owed_q;
    end else begin : g_missing
      assign owed[8*v+:8] = '0;
    end
  end

  logic no_gap, size_fits, vc_exists, has_tokens, refund_owed;

  assign no_gap      = valid_i || beat_q == '0;
  assign size_fits   = !header_end || 4'(size) < 4'(MaxChunks);
  assign vc_exists   = !header_end || Vcs[vc];
  assign has_tokens  = !header_end || owed[8*vc+:8] <= 8'(BufferTokens - MaxChunks);
  assign refund_owed = 8'(refund_i[3:0]) <= owed[8*refund_i[7:4]+:8];

  // Yosys applies a clocked assumption a cycle late, and a simulator sees glitches without a clock.
`ifdef FORMAL
  always_comb begin
`else
  always @(posedge clk_i) begin
`endif
    if (!rst_i && AssumeSender == 0) begin
      l2_no_gap:     assert (no_gap);
      p1_size_fits:  assert (size_fits);
      p3_vc_exists:  assert (vc_exists);
      n3_has_tokens: assert (has_tokens);
    end
    if (!rst_i && AssumeSender != 0) begin
      l2_no_gap_assumed:     assume (no_gap);
      p1_size_fits_assumed:  assume (size_fits);
      p3_vc_exists_assumed:  assume (vc_exists);
      n3_has_tokens_assumed: assume (has_tokens);
    end
    if (!rst_i && AssumeReceiver == 0) t6_refund_owed:         assert (refund_owed);
    if (!rst_i && AssumeReceiver != 0) t6_refund_owed_assumed: assume (refund_owed);
  end
endmodule

`default_nettype wire
