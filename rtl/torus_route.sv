// The target that one head picks in the choose stage (R1 to R4).
`default_nettype none

module torus_route #(
  parameter  logic Urgent    = 1'b0,
  parameter  int   OwnIndex  = -1,  // for a dynamic VC that keeps a bubble, its place among them
  parameter  int   Guard     = 1,
  parameter  int   VcPolicy  = 0,
  localparam int   RoomBits  = torus_pkg::RoomBits,
  localparam int   ClassBits = torus_pkg::MaxClasses * RoomBits
) (
  input  wire                    clk_i,
  input  wire                    rst_i,
  input  wire  [5:0]             straight_i,       // for a bubble VC, the port along its ring
  input  wire                    waiting_i,        // a packet is present, and does not start now
  input  wire                    ready_i,
  input  wire torus_pkg::head_t  head_i,
  input  wire  [2:0]             backlog_i,
  input  wire                    transfer_free_i,
  input  wire  [5:0]             merging_i,        // ports (O2)
  input  wire  [1:0]             receive_open_i,   // by reception group
  input  wire torus_pkg::offer_t offer_i,
  input  wire  [ClassBits-1:0]   class_rooms_i,
  output logic                   picked_o,
  output torus_pkg::request_t    request_o,        // means nothing without picked_o
  output logic                   starved_o,
  output logic [5:0]             starved_ring_o
);
  localparam logic ByPolicy = !Urgent && torus_pkg::in_order(VcPolicy);
  localparam logic Guarded  = !Urgent && Guard != 0;
  localparam int   Own      = OwnIndex < 0 ? 0 : OwnIndex;

  // Of the ports that a packet may take, at most one of each dimension, the one with the most room,
  // and of those the lowest (R3). Pairs are compared whatever the packet, so all heads share that.
  // Element k of `above` is the ports with a room above k + 1.
  function automatic logic [5:0] roomiest(input logic [5:0] ports, input logic [3*6-1:0] above);
    logic [5:0] roomier, as_roomy, lower, higher, rivals;
    for (int p = 0; p < torus_pkg::Ports; p++) begin
      {roomier, as_roomy} = {6'h00, 6'h3f};
      for (int k = 0; k < 3; k++) begin
        if (above[6*k+p]) as_roomy = as_roomy & above[6*k+:6];
        else              roomier  = roomier | above[6*k+:6];
      end
      lower       = 6'((1 << p / 2 * 2) - 1);  // the ports of other dimensions
      higher      = 6'(-4 << p / 2 * 2);
      rivals      = (as_roomy & lower) | (roomier & higher);
      roomiest[p] = ports[p] && (ports & rivals) == '0;
    end
  endfunction

  logic [RoomBits-1:0] rooms;
  logic [5:0]          hints, escape_port, held_back, deferred, has_room, roomy, best_port;
  logic [5:0]          may_continue, may_enter;
  logic                admitted, arrived, receive_open, stays, enters;
  logic                has_port, has_target, may_pick;

  if (Guarded) begin : g_guarded
    torus_age u_age (
      .clk_i, .rst_i, .waiting_i, .tick_i(offer_i.tick), .admitted_i(admitted), .starved_o
    );
  end else begin : g_unguarded
    assign starved_o = 1'b0;
    wire unused_guard = ^{clk_i, rst_i, admitted};
  end

  assign starved_ring_o = starved_o ? escape_port : '0;
  assign may_pick       = ready_i && (!Guarded || starved_o || !offer_i.hushed);  // S6
  assign picked_o       = may_pick && has_target;
  wire unused_fields = ^{offer_i, class_rooms_i, stays};

  always_comb begin
    {rooms, hints, escape_port, held_back, deferred, has_room, roomy, best_port} = 'x;
    {may_continue, may_enter, admitted, arrived, receive_open, stays, enters}    = 'x;
    {has_port, has_target, request_o}                                            = 'x;
    if (waiting_i || starved_o) begin
      hints        = head_i.malformed ? '0 : head_i.hints;
      escape_port  = hints & torus_pkg::ports_of(head_i.escape_dimension);
      arrived      = !head_i.malformed && head_i.hints == '0;
      receive_open = receive_open_i[head_i.group];
      admitted     = (escape_port & ~straight_i & offer_i.flagged) == '0;
      held_back    = !Guarded || starved_o ? '0 : offer_i.flagged & ~straight_i;  // S6

      rooms     = VcPolicy > torus_pkg::Oodet ? class_rooms_i[RoomBits*head_i.vc_class+:RoomBits]
                                              : offer_i.rooms;
      deferred  = torus_pkg::ports_of(head_i.deferred);
      has_room  = (((rooms[5:0] & ~merging_i) | rooms[11:6]) & ~deferred) | rooms[23:18];
      roomy     = Urgent || ByPolicy || !head_i.adaptive ? '0 :
                  hints & offer_i.dynamic_open & has_room;
      best_port = roomiest(roomy, rooms[23:6]);

      if (ByPolicy) begin
        stays        = OwnIndex >= 0 &&
                       (VcPolicy == torus_pkg::Oodet || head_i.vc_class == 3'(Own));
        may_continue = !stays ? '0 :
                       straight_i & offer_i.dynamic_open & class_rooms_i[RoomBits*Own+:6];
        may_enter    = offer_i.dynamic_open & rooms[11:6];
        enters       = VcPolicy == torus_pkg::Oodet ? (escape_port & may_enter) != '0  // V4
                                                    : (escape_port & may_continue) == '0;
      end else begin
        may_continue = straight_i & (Urgent ? offer_i.priority_continue : offer_i.escape_continue);
        may_enter    = Urgent ? offer_i.priority_enter : offer_i.escape_enter;
        enters       = (escape_port & straight_i) == '0;
      end

      has_port   = (roomy | (escape_port & (may_continue | may_enter) & ~held_back)) != '0;
      has_target = head_i.malformed || (arrived && receive_open) ||
                   (transfer_free_i && has_port && (!head_i.deposit || receive_open));

      request_o.vc_class   = ByPolicy && VcPolicy == torus_pkg::Oodet ? 3'(Own) : head_i.vc_class;
      request_o.group      = head_i.group;
      request_o.starved    = starved_o;
      request_o.to_ports   = roomy != '0 ? best_port : escape_port;
      request_o.to_receive = arrived || (head_i.deposit && !head_i.malformed);
      request_o.to_discard = head_i.malformed;
      request_o.urgent     = Urgent;
      request_o.on_dynamic = ByPolicy || roomy != '0;
      request_o.needs_more = roomy != '0 ? (best_port & deferred) != '0 : enters;
      request_o.backlog    = backlog_i;
      request_o.last_hop   = head_i.last_hop;
      request_o.hints      = head_i.hints;
      request_o.size       = head_i.size;
    end
  end

`ifdef TORUS_COVER
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      r2_waits_for_its_fifo: cover (ready_i && arrived && !receive_open);
    end
  end

  if (!Urgent && !ByPolicy) begin : g_cover_adaptive
    always_ff @(posedge clk_i) begin
      if (!rst_i) begin
        r3_choice_of_three: cover (picked_o && $countones(roomy) == 3);
        r3_roomier_beats_lower:
          cover (picked_o && (roomy & (best_port - 1'b1)) != '0 && roomy != '0);
        r4_adaptive_escapes: cover (picked_o && head_i.adaptive && hints != '0 && roomy == '0);
      end
    end
  end

  if (ByPolicy && OwnIndex >= 0) begin : g_cover_policy
    always_ff @(posedge clk_i) begin
      if (!rst_i) begin
        v3_continues:             cover (picked_o && hints != '0 && !enters);
        v3_enters_going_straight: cover (picked_o && (escape_port & straight_i) != '0 && enters);
      end
    end
  end

  if (Guard != 0 && !Urgent) begin : g_cover_guard
    always_ff @(posedge clk_i) begin
      if (!rst_i) begin
        s6_held_back:               cover (ready_i && (escape_port & may_enter & held_back) != '0);
        s6_silent_in_a_hush:        cover (ready_i && !may_pick);
        s6_starved_picks_in_a_hush: cover (picked_o && offer_i.hushed);
      end
    end
  end
`endif
endmodule

`default_nettype wire
