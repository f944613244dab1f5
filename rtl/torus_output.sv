// One output port: its allocator, its column of the crossbar, its tokens and its register.
//
// Sources are the other inputs, then the injection FIFOs. An input has a lane into the
// crossbar for each transfer, and a FIFO has one.
`default_nettype none

module torus_output #(
  parameter  int LinkBytes    = 8,
  parameter  int DynamicVcs   = 2,
  parameter  int BufferTokens = 32,
  parameter  int Inputs       = 5,
  parameter  int Fifos        = 7,
  parameter  int Transfers    = 2,
  parameter  int Guard        = 1,
  parameter  int VcPolicy     = 0,
  parameter  int VcGroups     = 1,
  parameter  int LaneBits     = 64,
  parameter  int MaxChunks    = 8,
  parameter  int Priority     = 1,
  parameter  int Pipeline     = 0,
  parameter  int Arbitration  = 0,
  localparam int Classes      = torus_pkg::MaxClasses,
  localparam int VcNumbers    = torus_pkg::vc_number_count(DynamicVcs),
  localparam int Sources      = Inputs + Fifos,
  localparam int Lanes        = Inputs * Transfers + Fifos,
  localparam int RequestBits  = torus_pkg::RequestBits
) (
  input  wire                            clk_i,
  input  wire                            rst_i,
  input  wire  [5:0]                     port_i,           // its own, one-hot and constant
  input  wire  [6:0]                     inject_share_i,

  output logic                           free_to_choose_o,
  output logic                           free_to_grant_o,
  output logic [3:0]                     credit_level_o,
  output logic [Classes*4-1:0]           class_levels_o,
  output logic [1:0]                     escape_level_o,
  output logic [1:0]                     priority_level_o,
  input  wire  [Sources-1:0]             asks_i,           // requests that still hold (A5)
  input  wire  [Sources*RequestBits-1:0] requests_i,
  input  wire  [Inputs*Transfers-1:0]    next_transfers_i,
  output logic [Sources-1:0]             grant_o,
  input  wire  [Lanes*LaneBits-1:0]      lanes_i,

  output logic                           link_valid_o,
  output logic [LaneBits-1:0]            link_data_o,
  input  wire  [VcNumbers*8-1:0]         refunds_i,        // tokens for each VC
  output logic                           all_refunded_o,

  output logic                           granted_o,
  output logic [2:0]                     granted_size_o,
  output logic                           started_o,        // with the packet's VC and size
  output logic [3:0]                     vc_o,
  output logic [2:0]                     size_o,
  output logic [VcNumbers*8-1:0]         trace_tokens_o
);
  // The grant stage

  torus_pkg::request_t winner;
  logic [Lanes-1:0]    granted_lane;
  logic [3:0]          granted_vc;
  logic                granted, unused_last;

  assign granted_o      = granted;
  assign granted_size_o = winner.size;

  for (genvar i = 0; i < Inputs; i++) begin : g_input
    assign granted_lane[i*Transfers+:Transfers] =
        grant_o[i] ? next_transfers_i[i*Transfers+:Transfers] : '0;
  end
  assign granted_lane[Lanes-1:Inputs*Transfers] = grant_o[Sources-1:Inputs];

  torus_allocator #(
    .Inputs     (Inputs),
    .Fifos      (Fifos),
    .Guard      (Guard),
    .Arbitration(Arbitration)
  ) u_allocator (
    .clk_i,
    .rst_i,
    .inject_share_i,
    .asks_i,
    .requests_i,
    .granted_o(granted),
    .grant_o
  );

  torus_select #(.Count(Sources), .Width(RequestBits)) u_winner (
    .select_i(grant_o), .words_i(requests_i), .word_o(winner)
  );

  torus_timer #(.LinkBytes(LinkBytes), .MaxChunks(MaxChunks), .Pipeline(Pipeline)) u_timer (
    .clk_i,
    .rst_i,
    .grant_i(granted),
    .size_i (winner.size),
    .free_to_choose_o,
    .free_to_grant_o,
    .last_o (unused_last)
  );

  torus_tokens #(
    .DynamicVcs  (DynamicVcs),
    .BufferTokens(BufferTokens),
    .VcPolicy    (VcPolicy),
    .VcGroups    (VcGroups),
    .MaxChunks   (MaxChunks),
    .Priority    (Priority)
  ) u_tokens (
    .clk_i,
    .rst_i,
    .refunds_i,
    .credit_level_o,
    .class_levels_o,
    .escape_level_o,
    .priority_level_o,
    .all_refunded_o,
    .grant_i (granted),
    .winner_i(winner),
    .vc_o    (granted_vc),
    .trace_tokens_o
  );

  logic [5:0] next_hints, hints, age;
  logic [2:0] beat;  // the first, second or third beat crosses
  logic [2:1] later_beat_q;
  logic       is_crossing;

  assign next_hints = winner.hints & ~(port_i & torus_pkg::ports_of(winner.last_hop));  // H3
  assign beat       = {later_beat_q, started_o};
  wire unused_fields = ^{winner, beat};

  torus_stage_register #(.Width(6 + 6 + 4 + 3), .Pipeline(Pipeline)) u_packet (
    .clk_i,
    .rst_i  (1'b0),
    .load_i (free_to_grant_o),
    .value_i({next_hints, winner.rank, granted_vc, winner.size}),
    .value_o({hints, age, vc_o, size_o})
  );
  torus_stage_register #(.Width(2), .Pipeline(Pipeline)) u_stage (
    .clk_i,
    .rst_i,
    .load_i (1'b1),
    .value_i({granted, granted || !free_to_grant_o}),
    .value_o({started_o, is_crossing})
  );

  always_ff @(posedge clk_i) later_beat_q <= rst_i ? '0 : beat[1:0];

  // The crossing

  logic [LaneBits-1:0] crossing, link_data_d;

  torus_lane_switch #(.Lanes(Lanes), .Width(LaneBits), .Pipeline(Pipeline)) u_crossbar (
    .clk_i, .choose_i(free_to_grant_o), .lane_i(granted_lane), .beats_i(lanes_i), .beat_o(crossing)
  );

  // P4: the header gets the new VC, hints and age, in whichever beats have those fields.
  localparam int DataBits  = 8 * LinkBytes;
  localparam int VcHighBit = torus_pkg::VcHighBit;
  localparam int VcLowBit  = torus_pkg::VcLowBit;
  localparam int HintsBit  = torus_pkg::HintsBit;
  localparam int AgeBit    = torus_pkg::AgeBit;

  always_comb begin
    link_data_d = crossing;
    if (beat[VcHighBit/DataBits]) link_data_d[VcHighBit%DataBits+:2] = vc_o[3:2];
    if (beat[VcLowBit/DataBits])  link_data_d[VcLowBit%DataBits+:2]  = vc_o[1:0];
    if (beat[HintsBit/DataBits])  link_data_d[HintsBit%DataBits+:6]  = torus_pkg::mirror(hints);
    if (beat[0] && Arbitration == torus_pkg::Oldest) link_data_d[AgeBit+:6] = age;  // E2
  end

  always_ff @(posedge clk_i) begin
    link_valid_o <= !rst_i && is_crossing;
    link_data_o  <= rst_i || !is_crossing ? '0 : link_data_d;
  end

`ifdef TORUS_ASSERT
  always_ff @(posedge clk_i) begin
    if (!rst_i && granted) begin
      r3_goes_by_a_hint: assert ((winner.hints & port_i) != '0);
    end
  end
`endif

`ifdef TORUS_COVER
  `include "cover/torus_output.svh"
`endif
endmodule

`default_nettype wire
