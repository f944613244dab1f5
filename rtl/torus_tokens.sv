// An output port's token counts: what room they leave, and which VC a grant takes (T1 to T7, A7).
`default_nettype none

module torus_tokens #(
  parameter  int DynamicVcs   = 2,
  parameter  int BufferTokens = 32,
  parameter  int VcPolicy     = 0,
  parameter  int VcGroups     = 1,
  localparam int VcNumbers    = DynamicVcs < 2 ? 4 : DynamicVcs + 2,
  localparam int Classes      = torus_pkg::MaxClasses
) (
  input  wire                      clk_i,
  input  wire                      rst_i,
  input  wire  [VcNumbers*8-1:0]   refunds_i,
  output logic [3:0]               room_o,           // of the best dynamic VC, as a thermometer
  output logic [Classes*4-1:0]     class_rooms_o,    // the same within each class of the policy
  output logic [1:0]               escape_room_o,    // may enter, may continue
  output logic [1:0]               priority_room_o,
  output logic                     all_home_o,
  input  wire                      grant_i,
  input  wire torus_pkg::request_t winner_i,         // zero without grant_i
  output logic [3:0]               vc_o,             // the VC that the grant takes
  output logic [VcNumbers*8-1:0]   trace_tokens_o
);
  localparam logic InOrder   = torus_pkg::in_order(VcPolicy);
  localparam int   ClassSize = InOrder ? 1 : DynamicVcs < VcGroups ? 1 : DynamicVcs / VcGroups;

  logic [VcNumbers*4-1:0] rooms;  // zero but for dynamic VCs
  logic [VcNumbers-1:0]   best_of_all, best_of_class, takes, home;
  logic                   any_vc;

  assign any_vc     = VcPolicy == torus_pkg::AnyVc ||
                      (VcPolicy == torus_pkg::Oodet && winner_i.needs_more);
  assign all_home_o = home == '1;
  wire unused_fields = ^{winner_i, any_vc, best_of_all, best_of_class};

  always_comb begin
    room_o        = '0;
    class_rooms_o = '0;
    for (int i = 0; i < DynamicVcs; i++) begin
      room_o = room_o | rooms[4*(i<2 ? i : i+2)+:4];
      class_rooms_o[4*(i/ClassSize)+:4] =
          class_rooms_o[4*(i/ClassSize)+:4] | rooms[4*(i<2 ? i : i+2)+:4];
    end
  end

  always_comb begin
    vc_o = '0;
    for (int v = 0; v < VcNumbers; v++) vc_o = vc_o | (takes[v] ? 4'(v) : '0);
  end

  for (genvar v = 0; v < VcNumbers; v++) begin : g_vc
    localparam int   Index   = torus_pkg::dynamic_index(v);
    localparam logic Dynamic = Index >= 0 && Index < DynamicVcs;

    logic [3:0] room;

    if (Dynamic) begin : g_dynamic
      localparam int                   Class = Index / ClassSize;
      localparam int                   First = Class * ClassSize < 2 ? Class * ClassSize
                                                                     : Class * ClassSize + 2;
      localparam logic [VcNumbers-1:0] Lower = VcNumbers'((1 << v) - 1);
      localparam logic [VcNumbers-1:0] Peers = Lower & ~(VcNumbers'((1 << First) - 1));

      assign rooms[4*v+:4]    = room;
      assign best_of_all[v]   = room == room_o;
      assign best_of_class[v] = room == class_rooms_o[4*Class+:4];
      assign takes[v]         = winner_i.on_dynamic &&
          (any_vc ? best_of_all[v] && (best_of_all & Lower) == '0
                  : best_of_class[v] && (best_of_class & Peers) == '0 &&
                    winner_i.vc_class == 3'(Class));
    end else begin : g_other
      assign {rooms[4*v+:4], best_of_all[v], best_of_class[v]} = '0;
      assign takes[v] = v == torus_pkg::PriorityVc ? winner_i.urgent :
                        v == torus_pkg::EscapeVc && grant_i && !winner_i.on_dynamic &&
                        !winner_i.urgent;
    end

    if (Dynamic || Index < 0) begin : g_counter
      torus_token_counter #(.Capacity(BufferTokens), .Bubble(!Dynamic || InOrder)) u_counter (
        .clk_i,
        .rst_i,
        .grant_i (takes[v]),
        .size_i  (winner_i.size),
        .refund_i(refunds_i[8*v+:8]),
        .room_o  (room),
        .tokens_o(trace_tokens_o[8*v+:8])
      );
    end else begin : g_missing
      assign room                   = '1;
      assign trace_tokens_o[8*v+:8] = '0;
      wire unused_refund = ^refunds_i[8*v+:8];
    end

    assign home[v] = room[3];
    wire unused_room = ^room;
    if (v == torus_pkg::EscapeVc) begin : g_escape
      assign escape_room_o = room[1:0];
    end
    if (v == torus_pkg::PriorityVc) begin : g_priority
      assign priority_room_o = room[1:0];
    end
  end

`ifdef TORUS_COVER
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      t3_short_packet_charged_in_full: cover (takes[torus_pkg::PriorityVc] && winner_i.size == '0);
    end
  end

  if (DynamicVcs > 0) begin : g_cover_room
    always_ff @(posedge clk_i) begin
      if (!rst_i) begin
        t7_no_room:    cover (room_o == 4'b0000);
        t7_least_room: cover (room_o == 4'b0001 && winner_i.on_dynamic);
      end
    end
  end

  if (VcPolicy == torus_pkg::Oodet) begin : g_cover_oodet
    always_ff @(posedge clk_i) v4_enters_any_vc: cover (!rst_i && winner_i.on_dynamic && any_vc);
  end else if (DynamicVcs > ClassSize) begin : g_cover_classes
    always_ff @(posedge clk_i) begin
      if (!rst_i) begin
        v1_not_the_first_class: cover (winner_i.on_dynamic && winner_i.vc_class != '0);
      end
    end
  end

  if (VcPolicy == torus_pkg::Xoradap && DynamicVcs > ClassSize) begin : g_cover_groups
    always_ff @(posedge clk_i) begin
      if (!rst_i) begin
        v2_another_group_is_roomier: cover (winner_i.on_dynamic && (takes & best_of_all) == '0);
      end
    end
  end
`endif
endmodule

`default_nettype wire
