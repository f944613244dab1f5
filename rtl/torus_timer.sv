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
  logic [BeatBits-1:0] later_beats_q, last_beat;

  assign last_beat = BeatBits'(torus_pkg::last_beat(size_i, $clog2(LinkBytes)));

  always_ff @(posedge clk_i) begin
    if (rst_i)                 later_beats_q <= '0;
    else if (!free_to_grant_o) later_beats_q <= later_beats_q - 1'b1;
    else                       later_beats_q <= grant_i ? last_beat : '0;
  end

  assign free_to_choose_o = later_beats_q[BeatBits-1:1] == '0;
  assign free_to_grant_o  = later_beats_q == '0;

`ifdef TORUS_ASSERT
  always_ff @(posedge clk_i) begin
    if (!rst_i) a2_granted_when_free: assert (!grant_i || free_to_grant_o);
  end
`endif
endmodule

`default_nettype wire
