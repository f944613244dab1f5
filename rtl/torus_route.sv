// The target that one head picks in the choose stage (R1 to R4), under the bubble rule (T1, T2).
`default_nettype none

module torus_route #(
  parameter  logic Urgent      = 1'b0,
  parameter  int   OwnIndex    = -1,  // for a dynamic VC that keeps a bubble, its index among them
  parameter  int   Guard       = 1,
  parameter  int   VcPolicy    = 0,
  parameter  logic Bubble      = 1'b1,  // the queue is a bubble VC
  parameter  int   Pipeline    = 0,
  parameter  int   Arbitration = 0,
  localparam int   LevelBits   = torus_pkg::LevelBits,
  localparam int   ClassBits   = torus_pkg::ClassBits
) (
  input  wire                    clk_i,
  input  wire                    rst_i,
  input  wire  [5:0]             straight_i,       // at an input, the opposite port
  input  wire                    present_i,
  input  wire                    started_i,
  input  wire                    ready_i,
  input  wire torus_pkg::head_t  head_i,
  input  wire  [2:0]             backlog_i,
  input  wire                    transfer_free_i,
  input  wire  [5:0]             merging_i,        // ports (O2)
  input  wire  [1:0]             receive_open_i,   // by reception group
  input  wire torus_pkg::offer_t offer_i,
  input  wire  [ClassBits-1:0]   class_levels_i,
  output logic                   picked_o,
  output torus_pkg::request_t    request_o,        // means nothing without picked_o
  output logic                   starved_o,
  output logic [5:0]             starved_ring_o
);
  localparam logic ByPolicy = !Urgent && torus_pkg::in_order(VcPolicy);
  localparam logic Guarded  = !Urgent && Guard != 0;
  localparam int   Own      = OwnIndex < 0 ? 0 : OwnIndex;

  // Of the ports that a packet may take, at most one of each dimension, the one with the highest
  // credit level, and of those the favoured one (Q5) or else the lowest (R3). Pairs are compared
  // whatever the packet, so all heads share that. Element k of `upper` is the ports whose level is
  // above k + 1.
  function automatic logic [5:0] most_credit(input logic [5:0] ports, input logic [5:0] favoured,
                                             input logic [3*6-1:0] upper);
    logic [5:0] above, not_below, lower, higher, better;
    for (int p = 0; p < torus_pkg::Ports; p++) begin
      {above, not_below} = {6'h00, 6'h3f};
      for (int k = 0; k < 3; k++) begin
        if (upper[6*k+p]) not_below = not_below & upper[6*k+:6];
        else              above     = above | upper[6*k+:6];
      end
      lower          = 6'((1 << p / 2 * 2) - 1);  // the ports of other dimensions
      higher         = 6'(-4 << p / 2 * 2);
      better         = (above & (lower | higher)) |
                       (favoured[p] ? '0 : not_below & (lower | (higher & favoured)));
      most_credit[p] = ports[p] && (ports & better) == '0;
    end
  endfunction

  torus_pkg::levels_t levels;
  logic [5:0]         hints, escape_port, held_back, deferred, has_credit, candidates, best_port;
  logic [5:0]         along_ring, favoured, may_continue, may_enter;
  logic [7:0]         age;
  logic               admitted, arrived, receive_open, stays, enters;
  logic               has_port, has_target, may_pick;

  if (Guarded) begin : g_guarded
    torus_age u_age (
      .clk_i,
      .rst_i,
      .waiting_i (present_i && !started_i),
      .tick_i    (offer_i.tick),
      .admitted_i(admitted),
      .starved_o
    );
  end else begin : g_unguarded
    assign starved_o = 1'b0;
    wire unused_guard = ^{clk_i, rst_i, started_i, admitted};
  end

  assign along_ring     = Bubble ? straight_i : '0;
  assign favoured       = Pipeline == torus_pkg::Short ? straight_i : '0;
  assign starved_ring_o = starved_o ? escape_port : '0;
  assign may_pick       = ready_i && (!Guarded || starved_o || !offer_i.frozen);  // S6
  assign picked_o       = may_pick && has_target;
  wire unused_fields = ^{offer_i, class_levels_i, stays};

  always_comb begin
    {levels, hints, escape_port, held_back, deferred, has_credit, candidates, best_port} = 'x;
    {may_continue, may_enter, admitted, arrived, receive_open, stays, enters}            = 'x;
    {has_port, has_target, age, request_o}                                               = 'x;
    if (present_i || starved_o) begin
      hints        = head_i.malformed ? '0 : head_i.hints;
      escape_port  = hints & torus_pkg::ports_of(head_i.escape_dimension);
      arrived      = !head_i.malformed && head_i.hints == '0;
      receive_open = receive_open_i[head_i.group];
      admitted     = (escape_port & ~along_ring & offer_i.flagged) == '0;
      held_back    = !Guarded || starved_o ? '0 : offer_i.flagged & ~along_ring;  // S6

      // R3: adaptive routing, on a dynamic VC. Zones ask for more credit (O1, O2).
      levels     = VcPolicy > torus_pkg::Oodet ?
                   class_levels_i[LevelBits*head_i.vc_class+:LevelBits] : offer_i.levels;
      deferred   = torus_pkg::ports_of(head_i.deferred);
      has_credit = (((levels.has_1 & ~merging_i) | levels.has_2) & ~deferred) | levels.has_all;
      candidates = Urgent || ByPolicy || !head_i.adaptive ? '0 :
                   hints & offer_i.dynamic_open & has_credit;
      best_port  = most_credit(candidates, favoured, {levels.has_all, levels.has_3, levels.has_2});

      // R4: the escape port, under the bubble rule. It takes room for one full packet to continue
      // along a ring (T1), and for two to enter one (T2). A policy applies the rule to dynamic VCs
      // (V3).
      if (ByPolicy) begin
        stays        = OwnIndex >= 0 &&
                       (VcPolicy == torus_pkg::Oodet || head_i.vc_class == 3'(Own));
        may_continue = !stays ? '0 :
                       along_ring & offer_i.dynamic_open & class_levels_i[LevelBits*Own+:6];
        may_enter    = offer_i.dynamic_open & levels.has_2;
        enters       = VcPolicy == torus_pkg::Oodet ? (escape_port & may_enter) != '0  // V4
                                                    : (escape_port & may_continue) == '0;
      end else begin
        may_continue = along_ring & (Urgent ? offer_i.priority_continue : offer_i.escape_continue);
        may_enter    = Urgent ? offer_i.priority_enter : offer_i.escape_enter;
        enters       = (escape_port & along_ring) == '0;
      end

      has_port   = (candidates | (escape_port & (may_continue | may_enter) & ~held_back)) != '0;
      has_target = head_i.malformed || (arrived && receive_open) ||
                   (transfer_free_i && has_port && (!head_i.deposit || receive_open));

      age = offer_i.age_clock - head_i.birth;  // E2

      request_o.vc_class   = ByPolicy && VcPolicy == torus_pkg::Oodet ? 3'(Own) : head_i.vc_class;
      request_o.group      = head_i.group;
      request_o.starved    = starved_o;
      request_o.to_ports   = candidates != '0 ? best_port : escape_port;
      request_o.to_receive = arrived || (head_i.deposit && !head_i.malformed);
      request_o.to_discard = head_i.malformed;
      request_o.urgent     = Urgent;
      request_o.on_dynamic = ByPolicy || candidates != '0;
      request_o.needs_more = candidates != '0 ? (best_port & deferred) != '0 : enters;
      request_o.rank       = Arbitration != torus_pkg::Oldest ? 6'(backlog_i) :
                             age[7:6] != '0                   ? 6'd63 : age[5:0];
      request_o.last_hop   = head_i.last_hop;
      request_o.hints      = head_i.hints;
      request_o.size       = head_i.size;
    end
  end

`ifdef TORUS_COVER
  `include "cover/torus_route.svh"
`endif
endmodule

`default_nettype wire
