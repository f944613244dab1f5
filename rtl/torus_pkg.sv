// Constants and records that the router's modules share. Comments cite the rules of docs/spec/.
//
// Yosys 0.23 miscompiles arrays of structs and cannot take $bits of one, so several records travel
// as a flat vector, and the width of each is written beside it.
package torus_pkg;
  localparam int Ports      = 6;
  localparam int FifoTokens = 32;
  localparam int EscapeVc   = 2;
  localparam int PriorityVc = 3;
  localparam int FlagBits   = 6;  // of H4, without LINK_FAILED

  // The values of VcPolicy
  localparam int AnyVc   = 0;
  localparam int Oodet   = 1;
  localparam int Dbbm    = 2;
  localparam int Iodet   = 3;
  localparam int Xordet  = 4;
  localparam int Xoradap = 5;
  localparam int Voqsw   = 6;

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
    logic [15:0] timeout;
    logic [8:0]  vc_policy;        // 3 bits for each dimension, as in zones
    logic [8:0]  zones;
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
  localparam int HeadBits       = 25;
  localparam int HeadOptionBits = 8;  // the first four fields, which parameters may leave out
  typedef struct packed {
    logic [2:0] vc_class;          // the VC, or the group of VCs, that the policy gives it
    logic       group;             // of reception FIFOs
    logic       deposit;
    logic [2:0] deferred;          // dimensions (O1)
    logic       malformed;
    logic       adaptive;
    logic [2:0] escape_dimension;  // one-hot (R4)
    logic [2:0] last_hop;          // for each dimension: the next hop clears its hint (H3)
    logic [5:0] hints;
    logic [2:0] size;
  } head_t;

  // The rooms of some VCs: element k is the set of ports at which one has a room above k (T7).
  localparam int RoomBits   = 4 * Ports;
  localparam int MaxClasses = 8;

  // What the output ports offer a stage: a bit for each port, low unless it is free (A2).
  typedef struct packed {
    logic        tick;          // S1
    logic        hushed;        // S6
    logic [5:0]  flagged;       // S4, free or not
    logic [23:0] rooms;         // of all dynamic VCs, free or not
    logic [5:0]  dynamic_open;  // whatever their room
    logic [5:0]  escape_continue;
    logic [5:0]  escape_enter;
    logic [5:0]  priority_continue;
    logic [5:0]  priority_enter;
  } offer_t;

  // From the choose stage to the grant stage. With no target, the other fields mean nothing.
  localparam int RequestBits = 31;
  typedef struct packed {
    logic [2:0] vc_class;
    logic       group;
    logic       starved;
    logic [5:0] to_ports;
    logic       to_receive;  // with a port too, a deposit
    logic       to_discard;
    logic       urgent;      // on the priority VC, or from the priority FIFO
    logic       on_dynamic;  // for one of the dynamic VCs
    logic       needs_more;  // than 8 tokens: 16 of a bubble VC (T2), or all of another (O1)
    logic [2:0] backlog;     // a thermometer: at least 3, 2, 1 (A4)
    logic [2:0] last_hop;
    logic [5:0] hints;
    logic [2:0] size;
  } request_t;

  // What a reliable link tells an input of the packet that is arriving; zero from a direct one.
  localparam int VerdictBits = 5;
  typedef struct packed {
    logic rejected;  // the header that ends in this beat (K8)
    logic bad;       // in cycles t + 1 and t + 2 of K9
    logic settled;   // in cycle t + 2
    logic damaged;   // with settled
    logic broke_off;
  } verdict_t;

  // VCs are kept in the order of their numbers, without those that do not exist (P3).
  function automatic int vc_number(input int dynamic_vcs, input int index);
    vc_number = (dynamic_vcs < 2 && index >= dynamic_vcs) ? index + 2 - dynamic_vcs : index;
  endfunction

  // A VC's place among the dynamic ones; -1 for the escape and priority VCs.
  function automatic int dynamic_index(input int vc);
    dynamic_index = vc < EscapeVc ? vc : vc > PriorityVc ? vc - 2 : -1;
  endfunction

  // V3
  function automatic logic in_order(input int policy);
    in_order = policy != AnyVc && policy != Xoradap;
  endfunction

  // The option bits of a head that these parameters need.
  function automatic logic [7:0] head_options(input int policy, input int groups,
                                              input int deposit, input int zones);
    head_options = {{3{policy > Oodet}}, groups > 1, deposit != 0,
                    {3{zones != 0 && !in_order(policy)}}};
  endfunction

  // B - 1
  function automatic logic [8:0] last_beat(input logic [2:0] size, input int log2_bytes);
    last_beat = {1'b0, size, 5'h1f} >> log2_bytes;
  endfunction

  function automatic logic [5:0] mirror(input logic [5:0] hints);
    mirror = {hints[0], hints[1], hints[2], hints[3], hints[4], hints[5]};
  endfunction

  function automatic logic [5:0] opposite(input logic [5:0] ports);
    opposite = {ports[4], ports[5], ports[2], ports[3], ports[0], ports[1]};
  endfunction

  function automatic logic [5:0] ports_of(input logic [2:0] dimensions);
    ports_of = {{2{dimensions[2]}}, {2{dimensions[1]}}, {2{dimensions[0]}}};
  endfunction

  // R4; Z if none is pending. Verilator 5.006 miscompiles `v[1] && !(v[2] && w[2])`.
  function automatic logic [2:0] first_dimension(input logic [2:0] pending,
                                                 input logic [2:0] order);
    first_dimension = pending[0] && (pending[2:1] & order[1:0]) == '0 ? 3'b001 :
                      (pending[2:1] & {order[2], 1'b1}) == 2'b01      ? 3'b010 : 3'b100;
  endfunction

  // The low half of an element of the trace port (X1).
  function automatic logic [3:0] target_code(input logic [5:0] to_ports, input logic to_receive,
                                             input logic to_discard);
    target_code = {to_discard, {3{to_receive}}};
    for (int p = 0; p < Ports; p++) if (to_ports[p]) target_code = {to_receive, 3'(p + 1)};
  endfunction
endpackage
