// What the six output ports offer the choose stage. Comparing their room once, here, spares every
// head a chain of comparisons (R3).
`default_nettype none

module torus_offer (
  input  wire  [5:0]        free_i,
  input  wire  [6*4-1:0]    rooms_i,           // thermometers
  input  wire  [6*2-1:0]    escape_rooms_i,    // may enter, may continue
  input  wire  [6*2-1:0]    priority_rooms_i,
  output torus_pkg::offer_t offer_o
);
  logic [35:0] outranked_by;
  logic [5:0]  dynamic_room, escape_continue, escape_enter, priority_continue, priority_enter;

  for (genvar p = 0; p < torus_pkg::Ports; p++) begin : g_port
    assign dynamic_room[p]                           = rooms_i[4*p];
    assign {escape_enter[p], escape_continue[p]}     = escape_rooms_i[2*p+:2];
    assign {priority_enter[p], priority_continue[p]} = priority_rooms_i[2*p+:2];

    for (genvar q = 0; q < torus_pkg::Ports; q++) begin : g_other
      if (q / 2 == p / 2) begin : g_never_both_hinted
        assign outranked_by[6*p+q] = 1'b0;
      end else if (q < p) begin : g_wins_ties
        assign outranked_by[6*p+q] = (rooms_i[4*p+1+:3] & ~rooms_i[4*q+1+:3]) == '0;
      end else begin : g_loses_ties
        assign outranked_by[6*p+q] = (rooms_i[4*q+1+:3] & ~rooms_i[4*p+1+:3]) != '0;
      end
    end
  end

  assign offer_o.outranked_by      = outranked_by;
  assign offer_o.dynamic_room      = free_i & dynamic_room;
  assign offer_o.escape_continue   = free_i & escape_continue;
  assign offer_o.escape_enter      = free_i & escape_enter;
  assign offer_o.priority_continue = free_i & priority_continue;
  assign offer_o.priority_enter    = free_i & priority_enter;
endmodule

`default_nettype wire
