// The port that a request still asks for in the grant stage (A5). The choose stage could not know
// of the grants made in its own cycle.
`default_nettype none

module torus_recheck #(
  parameter  int Deposit   = 1,
  parameter  int Zones     = 1,
  parameter  int VcPolicy  = 0,
  localparam int RoomBits  = torus_pkg::RoomBits,
  localparam int ClassBits = torus_pkg::MaxClasses * RoomBits
) (
  input  wire torus_pkg::request_t request_i,
  input  wire                      transfer_free_i,
  input  wire                      fifo_won_i,       // C3
  input  wire  [5:0]               merging_i,        // ports (O2)
  input  wire torus_pkg::offer_t   offer_i,
  input  wire  [ClassBits-1:0]     class_rooms_i,
  output logic                     deposits_o,
  output logic [5:0]               ports_o
);
  logic [RoomBits-1:0] rooms;
  logic [5:0]          some_room, more_room, dynamic_open, escape_open, priority_open, open;
  logic                more, any_vc;

  assign more      = request_i.needs_more;
  assign any_vc    = VcPolicy == torus_pkg::AnyVc || (VcPolicy == torus_pkg::Oodet && more);
  assign rooms     = any_vc ? offer_i.rooms : class_rooms_i[RoomBits*request_i.vc_class+:RoomBits];
  assign some_room = (rooms[5:0] & ~merging_i) | rooms[11:6];
  assign more_room = torus_pkg::in_order(VcPolicy) ? rooms[11:6] :
                     Zones != 0                    ? rooms[23:18] : rooms[5:0];

  assign dynamic_open  = offer_i.dynamic_open & (more ? more_room : some_room);
  assign escape_open   = more ? offer_i.escape_enter : offer_i.escape_continue;
  assign priority_open = more ? offer_i.priority_enter : offer_i.priority_continue;
  assign open          = request_i.on_dynamic ? dynamic_open :
                         request_i.urgent     ? priority_open : escape_open;

  assign deposits_o = Deposit != 0 && request_i.to_receive && request_i.to_ports != '0;
  assign ports_o    = transfer_free_i && (Deposit == 0 || !request_i.to_receive || fifo_won_i)
                      ? request_i.to_ports & open : '0;

  wire unused_fields = ^{request_i, offer_i, rooms, class_rooms_i};
endmodule

`default_nettype wire
