// Constants and records that the router's modules share. Comments cite the rules of docs/spec.md.
//
// Yosys 0.23 miscompiles arrays of structs and cannot take $bits of one, so several records travel
// as a flat vector, and the width of each is written beside it.
package torus_pkg;
  localparam int Ports      = 6;
  localparam int FifoTokens = 32;
  localparam int EscapeVc   = 2;
  localparam int PriorityVc = 3;
  localparam int FlagBits   = 6;

  // P2, from byte 7 down to byte 0.
  typedef struct packed {
    logic [15:0] link_fields;
    logic [23:0] destination;
    logic [2:0]  size;            // chunks - 1, here and everywhere
    logic [1:0]  software;
    logic        adaptive;        // the dynamic bit
    logic [1:0]  vc_low;
    logic [5:0]  mirrored_hints;  // port 0 is the highest bit; elsewhere port p is bit p
    logic        deposit;
    logic        group;
    logic [5:0]  kind;
    logic [1:0]  vc_high;
  } header_t;

  // The registers of G1. Coordinates have a byte for each dimension, X lowest.
  typedef struct packed {
    logic [6:0]  inject_share;
    logic [2:0]  order;
    logic [2:0]  mesh;
    logic [23:0] minus_cutoffs;
    logic [23:0] plus_cutoffs;
    logic [23:0] minus_neighbors;
    logic [23:0] plus_neighbors;
    logic [23:0] limits;
    logic [23:0] place;
  } setup_t;

  // What allocation needs of a header, worked out once as it arrives.
  localparam int HeadBits = 17;
  typedef struct packed {
    logic       malformed;
    logic       adaptive;
    logic [2:0] escape_dimension;  // one-hot (R4)
    logic [2:0] last_hop;          // for each dimension: the next hop clears its hint (H3)
    logic [5:0] hints;
    logic [2:0] size;
  } head_t;

  // What the output ports offer a stage: a bit for each port, low unless it is free (A2).
  typedef struct packed {
    logic [17:0] more_room;  // element k: the ports with a room above k + 1, free or not (T7)
    logic [5:0]  dynamic_room;
    logic [5:0]  escape_continue;
    logic [5:0]  escape_enter;
    logic [5:0]  priority_continue;
    logic [5:0]  priority_enter;
  } offer_t;

  // From the choose stage to the grant stage. With no target, the other fields mean nothing.
  localparam int RequestBits = 26;
  typedef struct packed {
    logic [5:0] to_ports;
    logic       to_receive;
    logic       to_discard;
    logic       urgent;      // on the priority VC, or from the priority FIFO
    logic       on_dynamic;  // picked by R3, not R4
    logic       enters;      // T2, not T1
    logic [2:0] backlog;     // a thermometer: at least 3, 2, 1 (A4)
    logic [2:0] last_hop;
    logic [5:0] hints;
    logic [2:0] size;
  } request_t;

  // VCs are kept in the order of their numbers, without those that do not exist (P3).
  function automatic int vc_number(input int dynamic_vcs, input int index);
    vc_number = (dynamic_vcs < 2 && index >= dynamic_vcs) ? index + 2 - dynamic_vcs : index;
  endfunction

  function automatic logic [5:0] mirror(input logic [5:0] hints);
    mirror = {hints[0], hints[1], hints[2], hints[3], hints[4], hints[5]};
  endfunction

  // The low half of an element of the trace port (X1).
  function automatic logic [3:0] target_code(input logic [5:0] to_ports, input logic to_receive,
                                             input logic to_discard);
    target_code = {to_discard, {3{to_receive}}};
    for (int p = 0; p < Ports; p++) if (to_ports[p]) target_code = target_code | 4'(p + 1);
  endfunction
endpackage
