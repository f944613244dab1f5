// The port that a request still asks for in the grant stage (A5). The choose stage could not know
// of the grants made in its own cycle.
`default_nettype none

module torus_recheck (
  input  wire torus_pkg::request_t request_i,
  input  wire                      transfer_free_i,
  input  wire torus_pkg::offer_t   offer_i,
  output logic [5:0]               ports_o
);
  logic [5:0] escape_open, priority_open, open;

  assign escape_open   = request_i.enters ? offer_i.escape_enter : offer_i.escape_continue;
  assign priority_open = request_i.enters ? offer_i.priority_enter : offer_i.priority_continue;
  assign open          = request_i.on_dynamic ? offer_i.dynamic_room :
                         request_i.urgent     ? priority_open : escape_open;
  assign ports_o       = transfer_free_i ? request_i.to_ports & open : '0;

  wire unused_fields = ^{request_i, offer_i};
endmodule

`default_nettype wire
