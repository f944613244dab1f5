// An output port's token counts: what room they leave, and which VC a grant takes (T1 to T7, A7).
`default_nettype none

module torus_tokens #(
  parameter  int DynamicVcs   = 2,
  parameter  int BufferTokens = 32,
  localparam int VcNumbers    = DynamicVcs < 2 ? 4 : DynamicVcs + 2
) (
  input  wire                    clk_i,
  input  wire                    rst_i,
  input  wire  [7:0]             link_refund_i,
  output logic [3:0]             room_o,           // of the best dynamic VC, as a thermometer
  output logic [1:0]             escape_room_o,    // may enter, may continue
  output logic [1:0]             priority_room_o,
  input  wire                    grant_dynamic_i,
  input  wire                    grant_escape_i,
  input  wire                    grant_priority_i,
  input  wire  [2:0]             size_i,
  output logic [3:0]             dynamic_vc_o,     // the VC that a dynamic grant takes
  output logic [VcNumbers*8-1:0] trace_tokens_o
);
  logic [VcNumbers*4-1:0] rooms;     // zero but for dynamic VCs
  logic [VcNumbers-1:0]   roomiest;

  always_comb begin
    room_o       = '0;
    dynamic_vc_o = '0;
    for (int v = 0; v < VcNumbers; v++) room_o = room_o | rooms[4*v+:4];
    for (int v = VcNumbers - 1; v >= 0; v--) if (rooms[4*v+:4] == room_o) dynamic_vc_o = 4'(v);
    roomiest = VcNumbers'(1) << dynamic_vc_o;
  end

  for (genvar v = 0; v < VcNumbers; v++) begin : g_vc
    localparam logic Escape  = v == torus_pkg::EscapeVc;
    localparam logic Urgent  = v == torus_pkg::PriorityVc;
    localparam logic Dynamic = !Escape && !Urgent && (v >= 2 || v < DynamicVcs);

    logic [3:0] room;

    if (Dynamic || Escape || Urgent) begin : g_counter
      torus_token_counter #(.Capacity(BufferTokens), .Bubble(!Dynamic)) u_counter (
        .clk_i,
        .rst_i,
        .grant_i (Escape ? grant_escape_i : Urgent ? grant_priority_i
                                                   : grant_dynamic_i && roomiest[v]),
        .size_i,
        .refund_i(link_refund_i[7:4] == 4'(v) ? link_refund_i[3:0] : 4'd0),
        .room_o  (room),
        .tokens_o(trace_tokens_o[8*v+:8])
      );
    end else begin : g_missing
      assign room                   = '0;
      assign trace_tokens_o[8*v+:8] = '0;
    end

    assign rooms[4*v+:4] = Dynamic ? room : '0;
    if (Escape) begin : g_escape
      assign escape_room_o = room[1:0];
    end
    if (Urgent) begin : g_priority
      assign priority_room_o = room[1:0];
    end
  end

  wire unused_without_dynamic_vcs = ^{grant_dynamic_i, roomiest};
endmodule

`default_nettype wire
