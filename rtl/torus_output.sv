// One output port: its allocator, its column of the crossbar, its tokens and its register.
//
// Sources are the five other inputs, then the injection FIFOs. An input has a lane into the
// crossbar for each transfer, and a FIFO has one.
`default_nettype none

module torus_output #(
  parameter  int LinkBytes    = 8,
  parameter  int DynamicVcs   = 2,
  parameter  int BufferTokens = 32,
  parameter  int InjectFifos  = 6,
  parameter  int Transfers    = 2,
  parameter  int Guard        = 1,
  parameter  int VcPolicy     = 0,
  parameter  int VcGroups     = 1,
  parameter  int LaneBits     = 64,
  localparam int Classes      = torus_pkg::MaxClasses,
  localparam int VcNumbers    = torus_pkg::vc_number_count(DynamicVcs),
  localparam int Inputs       = torus_pkg::Ports - 1,
  localparam int Sources      = Inputs + InjectFifos + 1,
  localparam int Lanes        = Inputs * Transfers + InjectFifos + 1,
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
  logic                granted;

  assign granted_o      = granted;
  assign granted_size_o = winner.size;

  for (genvar i = 0; i < Inputs; i++) begin : g_input
    assign granted_lane[i*Transfers+:Transfers] =
        grant_o[i] ? next_transfers_i[i*Transfers+:Transfers] : '0;
  end
  assign granted_lane[Lanes-1:Inputs*Transfers] = grant_o[Sources-1:Inputs];

  torus_allocator #(.InjectFifos(InjectFifos), .Guard(Guard)) u_allocator (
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

  torus_timer #(.LinkBytes(LinkBytes)) u_timer (
    .clk_i,
    .rst_i,
    .grant_i(granted),
    .size_i (winner.size),
    .free_to_choose_o,
    .free_to_grant_o
  );

  torus_tokens #(
    .DynamicVcs  (DynamicVcs),
    .BufferTokens(BufferTokens),
    .VcPolicy    (VcPolicy),
    .VcGroups    (VcGroups)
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

  logic [5:0] hints_q;
  logic [2:0] beat_q;  // the first, second or third beat crosses
  logic       crossing_q;

  assign started_o = beat_q[0];
  wire unused_fields = ^{winner, beat_q};

  always_ff @(posedge clk_i) begin
    if (free_to_grant_o) begin
      hints_q <= winner.hints & ~(port_i & torus_pkg::ports_of(winner.last_hop));  // H3
      size_o  <= winner.size;
      vc_o    <= granted_vc;
    end
    beat_q     <= {beat_q[1:0], granted};
    crossing_q <= granted || !free_to_grant_o;
    if (rst_i) begin
      beat_q     <= '0;
      crossing_q <= 1'b0;
    end
  end

  // The crossing

  logic [LaneBits-1:0] crossing, link_data_d;

  torus_lane_switch #(.Lanes(Lanes), .Width(LaneBits)) u_crossbar (
    .clk_i, .choose_i(free_to_grant_o), .lane_i(granted_lane), .beats_i(lanes_i), .beat_o(crossing)
  );

  // P4: the header gets the new VC and hints, in whichever beats have those fields.
  localparam int DataBits  = 8 * LinkBytes;
  localparam int VcHighBit = torus_pkg::VcHighBit;
  localparam int VcLowBit  = torus_pkg::VcLowBit;
  localparam int HintsBit  = torus_pkg::HintsBit;

  always_comb begin
    link_data_d = crossing;
    if (beat_q[VcHighBit/DataBits]) link_data_d[VcHighBit%DataBits+:2] = vc_o[3:2];
    if (beat_q[VcLowBit/DataBits])  link_data_d[VcLowBit%DataBits+:2]  = vc_o[1:0];
    if (beat_q[HintsBit/DataBits])  link_data_d[HintsBit%DataBits+:6]  = torus_pkg::mirror(hints_q);
  end

  always_ff @(posedge clk_i) begin
    link_valid_o <= !rst_i && crossing_q;
    link_data_o  <= rst_i || !crossing_q ? '0 : link_data_d;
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
