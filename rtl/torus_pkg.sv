// Constants and records that the router's modules share. Comments cite the rules of docs/spec/.
//
// Yosys 0.23 miscompiles arrays of structs and cannot take $bits of one, so several records travel
// as a flat vector, and the width of each is written beside it.

// For the files in cover/. A cover point's name begins with its rule.
`ifdef TORUS_COVER
  `define COVER(name, condition) always_ff @(posedge clk_i) name: cover (!rst_i && (condition));
`endif

package torus_pkg;
  localparam int Ports        = 6;
  localparam int ReplayTokens = 32;
  localparam int EscapeVc     = 2;
  localparam int PriorityVc   = 3;
  localparam int ShallowDepth = 8;  // a queue of no more words is made of flip-flops

  // The error flags (H4)
  localparam int FlagBits      = 13;
  localparam int FramingBit    = 5;
  localparam int LinkFailedBit = 6;

  localparam int Short = 1;  // a value of Pipeline

  // How an arbiter ranks. The first two are the values of Arbitration.
  localparam int Backlog    = 0;
  localparam int Oldest     = 1;
  localparam int RoundRobin = 2;
  localparam int RankBits   = 6;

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
    logic [7:0]  header_crc;      // these two only on a reliable link (K2)
    logic [7:0]  sequence_number;
    logic [23:0] destination;
    logic [2:0]  size;            // chunks - 1, here and everywhere
    logic [1:0]  software;
    logic        adaptive;        // the dynamic bit
    logic [1:0]  vc_low;
    logic [5:0]  mirrored_hints;  // port 0 is the highest bit; elsewhere port p is bit p
    logic        deposit;
    logic        group;
    logic [5:0]  kind;            // or the age (E2)
    logic [1:0]  vc_high;
  } header_t;

  // The lowest bits of some of its fields, for logic that sees a header one beat at a time
  localparam int VcHighBit    = 0;
  localparam int AgeBit       = 2;
  localparam int HintsBit     = 10;
  localparam int VcLowBit     = 16;
  localparam int SizeBit      = 21;
  localparam int SequenceBit  = 48;
  localparam int HeaderCrcBit = 56;

  // The registers of G1. Coordinates have a byte for each dimension, X lowest.
  typedef struct packed {
    logic [7:0]  age_clock;        // E1
    logic [8:0]  promises;         // Q4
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
  localparam int HeadBits = 33;
  typedef struct packed {
    logic [7:0] birth;             // the age clock as it came, less its age then (E2)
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

  // The credit levels of some VCs (T7), as the sets of ports at which one has room for that many
  // full packets.
  localparam int LevelBits = 4 * Ports;
  typedef struct packed {
    logic [5:0] has_all;
    logic [5:0] has_3;
    logic [5:0] has_2;
    logic [5:0] has_1;
  } levels_t;

  // A VC policy divides the dynamic VCs into classes, each of which has its own levels_t.
  localparam int MaxClasses = 8;
  localparam int ClassBits  = MaxClasses * LevelBits;

  // What the output ports offer a stage: a bit for each port, low unless it is free (A2).
  typedef struct packed {
    logic [7:0]  age_clock;     // E1
    logic        tick;          // S1
    logic        frozen;        // S6
    logic [5:0]  flagged;       // S4, free or not
    logic [23:0] levels;        // a levels_t of all dynamic VCs, free or not
    logic [5:0]  dynamic_open;  // whatever their credit level
    logic [5:0]  escape_continue;
    logic [5:0]  escape_enter;
    logic [5:0]  priority_continue;
    logic [5:0]  priority_enter;
  } offer_t;

  // From the choose stage to the grant stage. With no target, the other fields mean nothing.
  localparam int RequestBits = 34;
  localparam int RankBit     = 12;  // Yosys reads no struct that is declared in a generate block
  localparam logic [RequestBits-1:0] RequestTargets = {8'hff, 26'b0};  // the first three fields
  typedef struct packed {
    logic [5:0] to_ports;
    logic       to_receive;  // with a port too, a deposit
    logic       to_discard;
    logic [2:0] vc_class;
    logic       group;
    logic       starved;
    logic       urgent;      // on the priority VC, or from the priority FIFO
    logic       on_dynamic;  // for one of the dynamic VCs
    logic       needs_more;  // than one packet's tokens: two (T2), or all of a dynamic VC (O1)
    logic [5:0] rank;        // the age (E2), or the backlog as a thermometer of 3 bits (A4)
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
    logic missing_beat;
  } verdict_t;

  // The VCs that exist: the dynamic ones, the escape VC and perhaps the priority VC (P3, U3).
  function automatic int vc_count(input int dynamic_vcs, input int priority_vcs);
    vc_count = dynamic_vcs + 1 + priority_vcs;
  endfunction

  // V. Some of these numbers may be unused.
  function automatic int vc_number_count(input int dynamic_vcs);
    vc_number_count = dynamic_vcs < 2 ? 4 : dynamic_vcs + 2;
  endfunction

  // VCs are kept in the order of their numbers, without those that do not exist.
  function automatic int vc_number(input int dynamic_vcs, input int priority_vcs, input int index);
    vc_number = (dynamic_vcs < 2 && index >= dynamic_vcs) ? index + 2 - dynamic_vcs : index;
    if (vc_number >= PriorityVc) vc_number = vc_number + 1 - priority_vcs;
  endfunction

  // Of the escape VC or the priority VC
  function automatic int vc_index(input int dynamic_vcs, input int vc);
    vc_index = dynamic_vcs < 2 ? vc - 2 + dynamic_vcs : vc;
  endfunction

  // The number of the dynamic VC with this index.
  function automatic int dynamic_vc(input int index);
    dynamic_vc = index < EscapeVc ? index : index + 2;
  endfunction

  // A VC's index among the dynamic ones; -1 for the escape and priority VCs.
  function automatic int dynamic_index(input int vc);
    dynamic_index = vc < EscapeVc ? vc : vc > PriorityVc ? vc - 2 : -1;
  endfunction

  // V3
  function automatic logic in_order(input int policy);
    in_order = policy != AnyVc && policy != Xoradap;
  endfunction

  // The bits of a head_t that a queue has to keep. The others are zero, or never read.
  function automatic logic [HeadBits-1:0] head_mask(
      input int dimensions, input int max_chunks, input int arbitration, input int policy,
      input int groups, input int deposit, input int zones);
    logic [2:0] used;
    used      = 3'((1 << dimensions) - 1);
    head_mask = {{8{arbitration == Oldest}}, {3{policy > Oodet}}, groups > 1, deposit != 0,
                 zones != 0 && !in_order(policy) ? used : 3'b0, 2'b11, used, used,
                 6'((1 << 2 * dimensions) - 1), 3'(max_chunks - 1)};
  endfunction

  // Enough to count the beats of a full packet from 0, and at least 2.
  function automatic int beat_bits(input int link_bytes, input int max_chunks);
    beat_bits = max_chunks * 32 < 4 * link_bytes ? 2 : $clog2(max_chunks * 32 / link_bytes);
  endfunction

  function automatic logic outranks(input int arbitration, input logic [RankBits-1:0] rank,
                                    input logic [RankBits-1:0] other);
    outranks = arbitration == Oldest ? rank > other : (rank[2:0] & ~other[2:0]) != '0;
  endfunction

  // B - 1
  function automatic logic [8:0] last_beat(input logic [2:0] size, input int log2_bytes);
    last_beat = {1'b0, size, 5'h1f} >> log2_bytes;
  endfunction

  // The tokens that a refund, laid out as on link_refund_o, returns to one VC.
  function automatic logic [3:0] refunded_tokens(input logic [7:0] refund, input logic [3:0] vc);
    refunded_tokens = refund[7:4] == vc ? refund[3:0] : 4'd0;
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
