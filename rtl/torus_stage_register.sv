// A register between two stages of the deep pipeline (A1). In the short pipeline a value passes
// through in the cycle in which it is loaded (Q2), so one that is loaded always is only a wire.
`default_nettype none

module torus_stage_register #(
  parameter int               Width    = 1,
  parameter int               Pipeline = 0,
  parameter logic [Width-1:0] Resets   = {Width{1'b1}}  // the bits that rst_i clears
) (
  input  wire              clk_i,
  input  wire              rst_i,
  input  wire              load_i,
  input  wire  [Width-1:0] value_i,
  output logic [Width-1:0] value_o
);
  logic [Width-1:0] value_q;

  always_ff @(posedge clk_i) begin
    if (rst_i)       value_q <= value_i & ~Resets;
    else if (load_i) value_q <= value_i;
  end

  assign value_o = Pipeline == torus_pkg::Short && load_i ? value_i : value_q;
endmodule

`default_nettype wire
