// An output port's token counts: their credit levels, and which VC a grant takes (T1 to T7, A7).
`default_nettype none

module torus_tokens #(
  parameter  int DynamicVcs   = 2,
  parameter  int BufferTokens = 32,
  parameter  int VcPolicy     = 0,
  parameter  int VcGroups     = 1,
  parameter  int MaxChunks    = 8,
  parameter  int Priority     = 1,
  localparam int VcNumbers    = torus_pkg::vc_number_count(DynamicVcs),
  localparam int Classes      = torus_pkg::MaxClasses
) (
  input  wire                      clk_i,
  input  wire                      rst_i,
  input  wire  [VcNumbers*8-1:0]   refunds_i,
  output logic [3:0]               credit_level_o,    // of the best dynamic VC, as a thermometer
  output logic [Classes*4-1:0]     class_levels_o,    // the same within each class of the policy
  output logic [1:0]               escape_level_o,    // may enter (T2), may continue (T1)
  output logic [1:0]               priority_level_o,
  output logic                     all_refunded_o,
  input  wire                      grant_i,
  input  wire torus_pkg::request_t winner_i,          // zero without grant_i
  output logic [3:0]               vc_o,              // the VC that the grant takes
  output logic [VcNumbers*8-1:0]   trace_tokens_o
);
  localparam logic InOrder   = torus_pkg::in_order(VcPolicy);
  localparam int   ClassSize = InOrder ? 1 : DynamicVcs < VcGroups ? 1 : DynamicVcs / VcGroups;

  logic [VcNumbers*4-1:0] levels;  // zero but for dynamic VCs
  logic [VcNumbers-1:0]   best_of_all, best_of_class, takes, full;
  logic                   any_vc;

  assign any_vc         = VcPolicy == torus_pkg::AnyVc ||
                          (VcPolicy == torus_pkg::Oodet && winner_i.needs_more);
  assign all_refunded_o = full == '1;
  wire unused_fields = ^{winner_i, any_vc, best_of_all, best_of_class};

  always_comb begin
    credit_level_o = '0;
    class_levels_o = '0;
    for (int i = 0; i < DynamicVcs; i++) begin
      credit_level_o = credit_level_o | levels[4*torus_pkg::dynamic_vc(i)+:4];
      class_levels_o[4*(i/ClassSize)+:4] =
          class_levels_o[4*(i/ClassSize)+:4] | levels[4*torus_pkg::dynamic_vc(i)+:4];
    end
  end

  always_comb begin
    vc_o = '0;
    for (int v = 0; v < VcNumbers; v++) vc_o = vc_o | (takes[v] ? 4'(v) : '0);
  end

  for (genvar v = 0; v < VcNumbers; v++) begin : g_vc
    localparam int   Index   = torus_pkg::dynamic_index(v);
    localparam logic Dynamic = Index >= 0 && Index < DynamicVcs;

    logic [3:0] level;

    if (Dynamic) begin : g_dynamic
      localparam int                   Class = Index / ClassSize;
      localparam int                   First = torus_pkg::dynamic_vc(Class * ClassSize);
      localparam logic [VcNumbers-1:0] Lower = VcNumbers'((1 << v) - 1);
      localparam logic [VcNumbers-1:0] Peers = Lower & ~(VcNumbers'((1 << First) - 1));

      assign levels[4*v+:4]   = level;
      assign best_of_all[v]   = level == credit_level_o;
      assign best_of_class[v] = level == class_levels_o[4*Class+:4];
      assign takes[v]         = winner_i.on_dynamic &&
          (any_vc ? best_of_all[v] && (best_of_all & Lower) == '0
                  : best_of_class[v] && (best_of_class & Peers) == '0 &&
                    winner_i.vc_class == 3'(Class));
    end else begin : g_other
      assign {levels[4*v+:4], best_of_all[v], best_of_class[v]} = '0;
      assign takes[v] = v == torus_pkg::PriorityVc ? winner_i.urgent :
                        v == torus_pkg::EscapeVc && grant_i && !winner_i.on_dynamic &&
                        !winner_i.urgent;
    end

    if (Dynamic || v == torus_pkg::EscapeVc || (v == torus_pkg::PriorityVc && Priority != 0))
    begin : g_counter
      torus_token_counter #(
        .Capacity (BufferTokens),
        .Bubble   (!Dynamic || InOrder),
        .MaxChunks(MaxChunks)
      ) u_counter (
        .clk_i,
        .rst_i,
        .grant_i       (takes[v]),
        .size_i        (winner_i.size),
        .refund_i      (refunds_i[8*v+:8]),
        .credit_level_o(level),
        .tokens_o      (trace_tokens_o[8*v+:8])
      );
    end else begin : g_missing
      assign level                  = '1;
      assign trace_tokens_o[8*v+:8] = '0;
      wire unused_refund = ^refunds_i[8*v+:8];
    end

    assign full[v] = level[3];
    wire unused_level = ^level;
    if (v == torus_pkg::EscapeVc) begin : g_escape
      assign escape_level_o = level[1:0];
    end
    if (v == torus_pkg::PriorityVc) begin : g_priority
      assign priority_level_o = level[1:0];
    end
  end

`ifdef TORUS_COVER
  `include "cover/torus_tokens.svh"
`endif
endmodule

`default_nettype wire
