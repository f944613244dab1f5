// The port that a request still asks for in the grant stage (A5). The choose stage could not know
// of the grants made in its own cycle. In the short pipeline only a deposit can fail here (Q2).
`default_nettype none

module torus_recheck #(
  parameter  int Deposit   = 1,
  parameter  int Zones     = 1,
  parameter  int VcPolicy  = 0,
  parameter  int Pipeline  = 0,
  localparam int LevelBits = torus_pkg::LevelBits,
  localparam int ClassBits = torus_pkg::ClassBits
) (
  input  wire torus_pkg::request_t request_i,
  input  wire                      transfer_free_i,
  input  wire                      fifo_won_i,       // C3
  input  wire  [5:0]               merging_i,        // ports (O2)
  input  wire torus_pkg::offer_t   offer_i,
  input  wire  [ClassBits-1:0]     class_levels_i,
  output logic                     deposits_o,
  output logic [5:0]               ports_o
);
  torus_pkg::levels_t levels;
  logic [5:0]         some_credit, more_credit, dynamic_open, escape_open, priority_open, open;
  logic               more, any_vc;

  assign more   = request_i.needs_more;
  assign any_vc = VcPolicy == torus_pkg::AnyVc || (VcPolicy == torus_pkg::Oodet && more);
  assign levels = any_vc ? offer_i.levels : class_levels_i[LevelBits*request_i.vc_class+:LevelBits];

  assign some_credit = (levels.has_1 & ~merging_i) | levels.has_2;
  assign more_credit = torus_pkg::in_order(VcPolicy) ? levels.has_2 :
                       Zones != 0                    ? levels.has_all : levels.has_1;

  assign dynamic_open  = offer_i.dynamic_open & (more ? more_credit : some_credit);
  assign escape_open   = more ? offer_i.escape_enter : offer_i.escape_continue;
  assign priority_open = more ? offer_i.priority_enter : offer_i.priority_continue;
  assign open          = Pipeline == torus_pkg::Short ? 6'h3f :
                         !transfer_free_i             ? 6'h00 :
                         request_i.on_dynamic         ? dynamic_open :
                         request_i.urgent             ? priority_open : escape_open;

  assign deposits_o = Deposit != 0 && request_i.to_receive && request_i.to_ports != '0;
  assign ports_o    = Deposit == 0 || !request_i.to_receive || fifo_won_i
                      ? request_i.to_ports & open : '0;

  wire unused_fields = ^{request_i, offer_i, levels, class_levels_i};
endmodule

`default_nettype wire
