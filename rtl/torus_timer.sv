// Counts a granted packet's beats across the switch, and says when the next may follow (A2).
`default_nettype none

module torus_timer #(
  parameter  int LinkBytes = 8,
  localparam int BeatBits  = $clog2(256 / LinkBytes)
) (
  input  wire        clk_i,
  input  wire        rst_i,
  input  wire        grant_i,
  input  wire  [2:0] size_i,
  output logic       free_to_choose_o,
  output logic       free_to_grant_o    // no beat crosses after this cycle
);
  // While it is free the count follows every size, so the late grant reaches one flip-flop only.
  logic [BeatBits-1:0] later_beats_q, last_beat;

  assign last_beat        = BeatBits'(torus_pkg::last_beat(size_i, $clog2(LinkBytes)));
  assign free_to_choose_o = free_to_grant_o || later_beats_q[BeatBits-1:1] == '0;

  always_ff @(posedge clk_i) begin
    later_beats_q   <= free_to_grant_o ? last_beat : later_beats_q - 1'b1;
    free_to_grant_o <= rst_i || (free_to_choose_o && !(grant_i && last_beat != '0));
  end

`ifdef TORUS_ASSERT
  always_ff @(posedge clk_i) begin
    if (!rst_i && grant_i) a2_granted_when_free: assert (free_to_grant_o);
  end
`endif
endmodule

`default_nettype wire
