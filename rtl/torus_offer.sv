// Gathers the output ports' state into sets of ports, to be matched with a packet's hints.
`default_nettype none

module torus_offer (
  input  wire  [5:0]        free_to_choose_i,
  input  wire  [5:0]        free_to_grant_i,
  input  wire  [6*4-1:0]    rooms_i,           // thermometers
  input  wire  [6*2-1:0]    escape_rooms_i,    // may enter, may continue
  input  wire  [6*2-1:0]    priority_rooms_i,
  output torus_pkg::offer_t choose_o,
  output torus_pkg::offer_t grant_o
);
  logic [17:0] more_room;
  logic [5:0]  dynamic_room, escape_continue, escape_enter, priority_continue, priority_enter;

  for (genvar p = 0; p < torus_pkg::Ports; p++) begin : g_port
    assign dynamic_room[p]                           = rooms_i[4*p];
    assign {escape_enter[p], escape_continue[p]}     = escape_rooms_i[2*p+:2];
    assign {priority_enter[p], priority_continue[p]} = priority_rooms_i[2*p+:2];
    assign {more_room[12+p], more_room[6+p], more_room[p]} = rooms_i[4*p+1+:3];
  end

  logic [29:0] has_tokens;  // in the order of offer_t

  assign has_tokens =
      {dynamic_room, escape_continue, escape_enter, priority_continue, priority_enter};
  assign choose_o = {more_room, has_tokens & {5{free_to_choose_i}}};
  assign grant_o  = {more_room, has_tokens & {5{free_to_grant_i}}};
endmodule

`default_nettype wire
