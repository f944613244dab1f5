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

  logic [5:0] hints, escape_port, held_back;
  logic       arrived, receive_open;

  assign hints        = head_i.malformed ? '0 : head_i.hints;
  assign escape_port  = hints & torus_pkg::ports_of(head_i.escape_dimension);
  assign arrived      = !head_i.malformed && head_i.hints == '0;
  assign receive_open = receive_open_i[head_i.group];

  if (Guard != 0 && !Urgent) begin : g_guarded
    torus_age u_age (
      .clk_i,
      .rst_i,
      .waiting_i,
      .tick_i    (offer_i.tick),
      .admitted_i((escape_port & ~straight_i & offer_i.flagged) == '0),
      .starved_o
    );
    assign held_back = starved_o ? '0 : offer_i.flagged & ~straight_i;  // S6
  end else begin : g_unguarded
    assign starved_o = 1'b0;
    assign held_back = '0;
    wire unused_guard = ^{clk_i, rst_i, waiting_i};
  end

  assign starved_ring_o = starved_o ? escape_port : '0;

  logic [RoomBits-1:0] rooms;
  logic [5:0]          deferred, has_room, roomy, best_port, may_continue, may_enter;
  logic                enters;

  assign rooms    = VcPolicy > torus_pkg::Oodet ? class_rooms_i[RoomBits*head_i.vc_class+:RoomBits]
                                                : offer_i.rooms;
  assign deferred = torus_pkg::ports_of(head_i.deferred);
  assign has_room = (((rooms[5:0] & ~merging_i) | rooms[11:6]) & ~deferred) | rooms[23:18];
  assign roomy    = Urgent || ByPolicy || !head_i.adaptive ? '0 :
                    hints & offer_i.dynamic_open & has_room;
  wire unused_fields = ^{offer_i, class_rooms_i};

  torus_roomiest u_roomiest (.ports_i(roomy), .rooms_i(rooms[23:6]), .port_o(best_port));

  if (ByPolicy) begin : g_policy_vc
    localparam int Own = OwnIndex < 0 ? 0 : OwnIndex;

    logic stays;

    assign stays        = OwnIndex >= 0 &&
                          (VcPolicy == torus_pkg::Oodet || head_i.vc_class == 3'(Own));
    assign may_continue = !stays ? '0 :
                          straight_i & offer_i.dynamic_open & class_rooms_i[RoomBits*Own+:6];
    assign may_enter    = offer_i.dynamic_open & rooms[11:6];
    assign enters       = VcPolicy == torus_pkg::Oodet ? (escape_port & may_enter) != '0  // V4
                                                       : (escape_port & may_continue) == '0;
    assign request_o.vc_class = VcPolicy == torus_pkg::Oodet ? 3'(Own) : head_i.vc_class;
  end else begin : g_bubble_vc
    assign may_continue = straight_i &
                          (Urgent ? offer_i.priority_continue : offer_i.escape_continue);
    assign may_enter    = Urgent ? offer_i.priority_enter : offer_i.escape_enter;
    assign enters       = (escape_port & straight_i) == '0;
    assign request_o.vc_class = head_i.vc_class;
  end

  logic has_port, may_pick;

  assign has_port = (roomy | (escape_port & (may_continue | may_enter) & ~held_back)) != '0;
  assign may_pick = ready_i && (Guard == 0 || Urgent || starved_o || !offer_i.hushed);  // S6
  assign picked_o = may_pick &&
                    (head_i.malformed || (arrived && receive_open) ||
                     (transfer_free_i && has_port && (!head_i.deposit || receive_open)));

  assign request_o.group      = head_i.group;
  assign request_o.starved    = starved_o;
  assign request_o.to_ports   = roomy != '0 ? best_port : escape_port;
  assign request_o.to_receive = arrived || (head_i.deposit && !head_i.malformed);
  assign request_o.to_discard = head_i.malformed;
  assign request_o.urgent     = Urgent;
  assign request_o.on_dynamic = ByPolicy || roomy != '0;
  assign request_o.needs_more = roomy != '0 ? (best_port & deferred) != '0 : enters;
  assign request_o.backlog    = backlog_i;
  assign request_o.last_hop   = head_i.last_hop;
  assign request_o.hints      = head_i.hints;
  assign request_o.size       = head_i.size;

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
