// Gathers the output ports' state into sets of ports, to be matched with a packet's hints.
`default_nettype none

module torus_offer #(
  parameter  int DynamicVcs = 2,
  parameter  int VcPolicy   = 0,
  localparam int Classes    = torus_pkg::MaxClasses,
  localparam int LevelBits  = torus_pkg::LevelBits
) (
  input  wire  [5:0]                   free_to_choose_i,
  input  wire  [5:0]                   free_to_grant_i,
  input  wire  [6*4-1:0]               levels_i,           // credit levels, as thermometers
  input  wire  [6*Classes*4-1:0]       class_levels_i,
  input  wire  [6*2-1:0]               escape_levels_i,    // may enter (T2), may continue (T1)
  input  wire  [6*2-1:0]               priority_levels_i,
  input  wire  [7:0]                   age_clock_i,
  input  wire                          tick_i,
  input  wire                          frozen_i,
  input  wire  [5:0]                   raised_i,
  input  wire  [5:0]                   flagged_i,
  output logic [5:0]                   reserved_o,         // S6
  output torus_pkg::offer_t            choose_o,
  output torus_pkg::offer_t            grant_o,
  output logic [Classes*LevelBits-1:0] class_levels_o
);
  logic [LevelBits-1:0] levels;
  logic [5:0]           escape_continue, escape_enter, priority_continue, priority_enter, adaptive;

  for (genvar p = 0; p < torus_pkg::Ports; p++) begin : g_port
    assign {escape_enter[p], escape_continue[p]}     = escape_levels_i[2*p+:2];
    assign {priority_enter[p], priority_continue[p]} = priority_levels_i[2*p+:2];
    assign {levels[18+p], levels[12+p], levels[6+p], levels[p]} = levels_i[4*p+:4];
  end

  always_comb begin
    class_levels_o = '0;
    for (int c = 0; c < (VcPolicy == torus_pkg::AnyVc ? 0 : Classes); c++) begin
      for (int p = 0; p < torus_pkg::Ports; p++) begin
        for (int k = 0; k < 4; k++)
          class_levels_o[LevelBits*c+6*k+p] = class_levels_i[4*(Classes*p+c)+k];
      end
    end
  end

  // A policy that routes in order leaves the escape VC empty, and has a class for each VC.
  always_comb begin
    reserved_o = raised_i & escape_enter;
    for (int c = 0; c < (torus_pkg::in_order(VcPolicy) ? DynamicVcs : 0); c++)
      reserved_o = reserved_o & class_levels_o[LevelBits*c+6+:6];
  end

  logic [23:0] has_tokens;  // in the order of offer_t

  assign has_tokens = {escape_continue, escape_enter, priority_continue, priority_enter};
  assign adaptive   = torus_pkg::in_order(VcPolicy) ? 6'h3f : ~reserved_o;
  assign choose_o   = {age_clock_i, tick_i, frozen_i, flagged_i, levels,
                       {adaptive, has_tokens} & {5{free_to_choose_i}}};
  assign grant_o    = {16'b0, levels, {6'h3f, has_tokens} & {5{free_to_grant_i}}};
endmodule

`default_nettype wire
