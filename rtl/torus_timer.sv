// Counts a granted packet's beats across the switch, and says when the next may follow (A2, Q3).
`default_nettype none

module torus_timer #(
  parameter  int LinkBytes = 8,
  parameter  int MaxChunks = 8,
  parameter  int Pipeline  = 0,
  localparam int BeatBits  = torus_pkg::beat_bits(LinkBytes, MaxChunks)
) (
  input  wire        clk_i,
  input  wire        rst_i,
  input  wire        grant_i,
  input  wire  [2:0] size_i,
  output logic       free_to_choose_o,
  output logic       free_to_grant_o,
  output logic       last_o             // a beat that crosses in this cycle ends its packet
);
  localparam logic IsShort = Pipeline == torus_pkg::Short;

  // While it is free the count follows every size, so the late grant reaches one flip-flop only.
  logic [BeatBits-1:0] later_beats_q, last_beat;
  logic                ending, free_next;

  assign last_beat        = BeatBits'(torus_pkg::last_beat(size_i, $clog2(LinkBytes)));
  assign ending           = free_to_grant_o || later_beats_q[BeatBits-1:1] == '0;
  assign free_next        = ending && !(grant_i && last_beat != '0);
  assign free_to_choose_o = IsShort ? free_to_grant_o : ending;
  assign last_o           = IsShort ? free_next : free_to_grant_o;

  always_ff @(posedge clk_i) begin
    later_beats_q   <= free_to_grant_o ? last_beat : later_beats_q - 1'b1;
    free_to_grant_o <= rst_i || free_next;
  end

`ifdef TORUS_ASSERT
  always_ff @(posedge clk_i) begin
    if (!rst_i && grant_i) a2_granted_when_free: assert (free_to_grant_o);
  end
`endif
endmodule

`default_nettype wire
