// Wires sources (inputs, injection FIFOs) to targets (output ports, reception FIFOs).
`default_nettype none

module torus_router #(
  parameter  int LinkBytes    = 8,
  parameter  int DynamicVcs   = 2,
  parameter  int BufferTokens = 32,
  parameter  int InjectFifos  = 6,
  parameter  int ReceiveFifos = 6,
  parameter  int Transfers    = 2,
  parameter  int Reliable     = 0,
  parameter  int Deposit      = 1,
  parameter  int Zones        = 1,
  parameter  int Guard        = 1,
  parameter  int VcPolicy     = 0,
  parameter  int VcGroups     = 1,
  parameter  int Dimensions   = 3,
  parameter  int MaxChunks    = 8,
  parameter  int FifoTokens   = 32,
  parameter  int Priority     = 1,
  parameter  int Pipeline     = 0,
  parameter  int Arbitration  = 0,
  localparam int DataBits     = 8 * LinkBytes,
  localparam int LaneBits     = DataBits + Reliable,  // a beat, and on top whether it is poisoned
  localparam int VcNumbers    = torus_pkg::vc_number_count(DynamicVcs),
  localparam int Ports        = 2 * Dimensions,       // those that exist (U1)
  localparam int Fifos        = InjectFifos + Priority,
  localparam int ReceivePorts = ReceiveFifos + Priority,
  localparam int Sources      = Ports + Fifos,
  localparam int FlagBits     = torus_pkg::FlagBits,
  localparam int VerdictBits  = torus_pkg::VerdictBits
) (
  input  wire                                  clk_i,
  input  wire                                  rst_i,
  input  wire torus_pkg::setup_t               setup_i,
  input  wire                                  tick_i,
  output logic [FlagBits-1:0]                  flags_o,

  // Between the links' receivers and the inputs
  input  wire  [Ports-1:0]                     link_valid_i,
  input  wire  [Ports*DataBits-1:0]            link_data_i,
  input  wire  [Ports*VerdictBits-1:0]         verdicts_i,
  output logic [Ports*8-1:0]                   refunds_o,
  output logic [Ports*8-1:0]                   late_refunds_o,
  output logic [Ports*2-1:0]                   guard_flags_o,

  // Between the outputs and the links' senders
  input  wire  [Ports-1:0]                     open_to_choose_i,
  input  wire  [Ports-1:0]                     open_to_grant_i,
  output logic [Ports-1:0]                     granted_o,
  output logic [Ports*3-1:0]                   granted_sizes_o,
  output logic [Ports-1:0]                     started_o,         // with each packet's VC and size
  output logic [Ports*4-1:0]                   started_vcs_o,
  output logic [Ports*3-1:0]                   started_sizes_o,
  output logic [Ports-1:0]                     link_valid_o,
  output logic [Ports*LaneBits-1:0]            link_data_o,
  input  wire  [Ports*VcNumbers*8-1:0]         refunds_i,
  output logic [Ports-1:0]                     all_refunded_o,
  input  wire  [Ports*2-1:0]                   guard_flags_i,

  input  wire  [Fifos-1:0]                     inject_valid_i,
  input  wire  [Fifos*DataBits-1:0]            inject_data_i,
  output logic [Fifos-1:0]                     inject_ready_o,
  output logic [ReceivePorts-1:0]              receive_valid_o,
  output logic [ReceivePorts-1:0]              receive_last_o,
  output logic [ReceivePorts*DataBits-1:0]     receive_data_o,
  input  wire  [ReceivePorts-1:0]              receive_ready_i,
  output logic [Sources*8-1:0]                 trace_grant_o,
  output logic [Ports*VcNumbers*8-1:0]         trace_tokens_o
);
  localparam int RequestBits = torus_pkg::RequestBits;
  localparam int Classes     = torus_pkg::MaxClasses;
  localparam int Groups      = ReceiveFifos > torus_pkg::Ports ? 2 : 1;
  localparam int GroupFifos  = ReceiveFifos / Groups;
  localparam int LastGroup   = ReceiveFifos - GroupFifos;  // its first FIFO

  torus_pkg::offer_t               offer, grant_offer;
  logic [torus_pkg::ClassBits-1:0] class_levels;
  logic [ReceiveFifos:0]           receive_open;

  // An element for each source
  wire [RequestBits-1:0]      requests[Sources];
  wire [5:0]                  link_asks[Sources];
  wire [Ports-1:0]            link_grants[Sources];
  wire [Groups:0]             receive_wins[Sources];  // of each group's FIFO, of the priority FIFO
  wire [Groups*LaneBits-1:0]  receive_lanes[Sources];
  wire [Sources*FlagBits-1:0] flags;
  wire [Sources*6-1:0]        starved_rings;
  wire [Sources-1:0]          deposits, refused;

  // An element for each input
  wire [Transfers-1:0]          next_transfers[Ports];
  wire [Transfers*LaneBits-1:0] transfer_lanes[Ports];
  wire [LaneBits-1:0]           priority_lanes[Ports];
  wire [5:0]                    merging[Ports];

  logic [3*Dimensions-1:0] zones;

  assign zones = (3 * Dimensions)'(setup_i.zones);

  torus_select #(.Count(Sources), .Width(FlagBits)) u_any_flag (
    .select_i({Sources{1'b1}}), .words_i(flags), .word_o(flags_o)
  );

  for (genvar p = 0; p < Ports; p++) begin : g_input
    assign merging[p] = Zones != 0 && !torus_pkg::in_order(VcPolicy) ?
                        torus_pkg::ports_of(zones[3*(p/2)+:3]) : '0;

    torus_input #(
      .LinkBytes   (LinkBytes),
      .DynamicVcs  (DynamicVcs),
      .BufferTokens(BufferTokens),
      .Transfers   (Transfers),
      .Groups      (Groups),
      .Reliable    (Reliable),
      .Deposit     (Deposit),
      .Zones       (Zones),
      .Guard       (Guard),
      .VcPolicy    (VcPolicy),
      .VcGroups    (VcGroups),
      .Dimensions  (Dimensions),
      .MaxChunks   (MaxChunks),
      .Priority    (Priority),
      .Pipeline    (Pipeline),
      .Arbitration (Arbitration)
    ) u_input (
      .clk_i,
      .rst_i,
      .setup_i,
      .port_i                 (6'(1 << p)),
      .link_valid_i           (link_valid_i[p]),
      .link_data_i            (link_data_i[p*DataBits+:DataBits]),
      .verdict_i              (verdicts_i[p*VerdictBits+:VerdictBits]),
      .refund_o               (refunds_o[8*p+:8]),
      .late_refund_o          (late_refunds_o[8*p+:8]),
      .flags_o                (flags[p*FlagBits+:FlagBits]),
      .offer_i                (offer),
      .class_levels_i         (class_levels),
      .merging_i              (merging[p]),
      .receive_open_i         ({receive_open[LastGroup+p%GroupFifos], receive_open[p%GroupFifos]}),
      .priority_receive_open_i(receive_open[ReceiveFifos]),
      .starved_rings_o        (starved_rings[p*6+:6]),
      .request_o              (requests[p]),
      .next_transfer_o        (next_transfers[p]),
      .link_grant_i           (link_grants[p] != '0),
      .receive_win_i          (receive_wins[p] != '0),
      .transfer_data_o        (transfer_lanes[p]),
      .receive_data_o         (receive_lanes[p]),
      .priority_data_o        (priority_lanes[p]),
      .trace_grant_o          (trace_grant_o[8*p+:8])
    );
  end

  for (genvar f = 0; f < Fifos; f++) begin : g_inject
    localparam int   Source = Ports + f;
    localparam logic Urgent = f == InjectFifos;
    localparam int   Home   = Urgent ? ReceiveFifos : f % GroupFifos;

    logic [DataBits-1:0] beat;

    torus_inject #(
      .LinkBytes  (LinkBytes),
      .DynamicVcs (DynamicVcs),
      .Groups     (Groups),
      .Zones      (Zones),
      .Guard      (Guard),
      .VcPolicy   (VcPolicy),
      .VcGroups   (VcGroups),
      .Urgent     (Urgent),
      .Dimensions (Dimensions),
      .MaxChunks  (MaxChunks),
      .FifoTokens (FifoTokens),
      .Priority   (Priority),
      .Pipeline   (Pipeline),
      .Arbitration(Arbitration)
    ) u_inject (
      .clk_i,
      .rst_i,
      .setup_i,
      .promised_i    (setup_i.promises[f]),
      .valid_i       (inject_valid_i[f]),
      .data_i        (inject_data_i[f*DataBits+:DataBits]),
      .ready_o       (inject_ready_o[f]),
      .flags_o       (flags[Source*FlagBits+:FlagBits]),
      .offer_i       (offer),
      .class_levels_i(class_levels),
      .receive_open_i({receive_open[Urgent?Home : LastGroup+Home], receive_open[Home]}),
      .starved_ring_o(starved_rings[Source*6+:6]),
      .request_o     (requests[Source]),
      .grant_i       (link_grants[Source] != '0 || receive_wins[Source] != '0),
      .data_o        (beat),
      .trace_grant_o (trace_grant_o[8*Source+:8])
    );

    assign receive_lanes[Source] = {Groups{LaneBits'(beat)}};
    if (Urgent) begin : g_priority
      assign receive_wins[Source][Groups-1:0] = '0;
    end else begin : g_ordinary
      assign receive_wins[Source][Groups] = 1'b0;
    end
  end

  logic [5:0] raised, flagged, reserved;
  logic       frozen;

  if (Guard != 0) begin : g_guard
    logic [5:0]     any_starved;
    logic [6*2-1:0] flags_to_send;

    assign guard_flags_o = flags_to_send[Ports*2-1:0];
    wire unused_ports = ^flags_to_send;

    torus_select #(.Count(Sources), .Width(6)) u_any_starved (
      .select_i({Sources{1'b1}}), .words_i(starved_rings), .word_o(any_starved)
    );
    torus_guard u_guard (
      .clk_i,
      .rst_i,
      .setup_i,
      .starved_rings_i(any_starved),
      .held_i         (12'(guard_flags_i)),
      .tick_i,
      .reserved_i     (reserved),
      .frozen_o       (frozen),
      .raised_o       (raised),
      .flagged_o      (flagged),
      .flags_o        (flags_to_send)
    );
  end else begin : g_no_guard
    assign {frozen, raised, flagged, guard_flags_o} = '0;
    wire unused_guard = ^{starved_rings, reserved, guard_flags_i};
  end

  logic [Ports-1:0]           free_to_choose, free_to_grant;
  logic [Ports*4-1:0]         levels;
  logic [Ports*Classes*4-1:0] port_class_levels;
  logic [Ports*2-1:0]         escape_levels, priority_levels;

  torus_offer #(.DynamicVcs(DynamicVcs), .VcPolicy(VcPolicy)) u_offer (
    .free_to_choose_i (6'(open_to_choose_i) & 6'(free_to_choose)),
    .free_to_grant_i  (6'(open_to_grant_i) & 6'(free_to_grant)),
    .levels_i         (24'(levels)),
    .class_levels_i   ((6 * Classes * 4)'(port_class_levels)),
    .escape_levels_i  (12'(escape_levels)),
    .priority_levels_i(12'(priority_levels)),
    .age_clock_i      (setup_i.age_clock),
    .tick_i,
    .frozen_i         (frozen),
    .raised_i         (raised),
    .flagged_i        (flagged),
    .reserved_o       (reserved),
    .choose_o         (offer),
    .grant_o          (grant_offer),
    .class_levels_o   (class_levels)
  );

  for (genvar s = 0; s < Sources; s++) begin : g_recheck
    torus_recheck #(
      .Deposit (s < Ports ? Deposit : 0),
      .Zones   (Zones),
      .VcPolicy(VcPolicy),
      .Pipeline(Pipeline)
    ) u_recheck (
      .request_i      (requests[s]),
      .transfer_free_i(s >= Ports || next_transfers[s%Ports] != '0),
      .fifo_won_i     (receive_wins[s] != '0),
      .merging_i      (s < Ports ? merging[s%Ports] : '0),
      .offer_i        (grant_offer),
      .class_levels_i (class_levels),
      .deposits_o     (deposits[s]),
      .ports_o        (link_asks[s])
    );

    wire unused_ports = ^link_asks[s];
    assign refused[s] = deposits[s] && link_grants[s] == '0;
  end

  for (genvar p = 0; p < Ports; p++) begin : g_output
    localparam int Inputs     = Ports - 1;  // no packet turns back (H4)
    localparam int InputLanes = Inputs * Transfers;

    logic [(Sources-1)*RequestBits-1:0]     port_requests;
    logic [Sources-2:0]                     asks, grants;
    logic [InputLanes-1:0]                  port_transfers;
    logic [(InputLanes+Fifos)*LaneBits-1:0] lanes;

    assign link_grants[p][p] = 1'b0;

    for (genvar i = 0; i < Sources - 1; i++) begin : g_source
      localparam int Source = i < p ? i : i + 1;

      assign port_requests[i*RequestBits+:RequestBits] = requests[Source];
      assign asks[i]                                   = link_asks[Source][p];
      assign link_grants[Source][p]                    = grants[i];
      if (i < Inputs) begin : g_link
        assign port_transfers[i*Transfers+:Transfers]          = next_transfers[Source];
        assign lanes[i*Transfers*LaneBits+:Transfers*LaneBits] = transfer_lanes[Source];
      end else begin : g_fifo
        assign lanes[(InputLanes+i-Inputs)*LaneBits+:LaneBits] = receive_lanes[Source][0+:LaneBits];
      end
    end

    torus_output #(
      .LinkBytes   (LinkBytes),
      .DynamicVcs  (DynamicVcs),
      .BufferTokens(BufferTokens),
      .Transfers   (Transfers),
      .Guard       (Guard),
      .VcPolicy    (VcPolicy),
      .VcGroups    (VcGroups),
      .LaneBits    (LaneBits),
      .Inputs      (Inputs),
      .Fifos       (Fifos),
      .MaxChunks   (MaxChunks),
      .Priority    (Priority),
      .Pipeline    (Pipeline),
      .Arbitration (Arbitration)
    ) u_output (
      .clk_i,
      .rst_i,
      .port_i          (6'(1 << p)),
      .inject_share_i  (setup_i.inject_share),
      .free_to_choose_o(free_to_choose[p]),
      .free_to_grant_o (free_to_grant[p]),
      .credit_level_o  (levels[4*p+:4]),
      .class_levels_o  (port_class_levels[p*Classes*4+:Classes*4]),
      .escape_level_o  (escape_levels[2*p+:2]),
      .priority_level_o(priority_levels[2*p+:2]),
      .asks_i          (asks),
      .requests_i      (port_requests),
      .next_transfers_i(port_transfers),
      .grant_o         (grants),
      .lanes_i         (lanes),
      .link_valid_o    (link_valid_o[p]),
      .link_data_o     (link_data_o[p*LaneBits+:LaneBits]),
      .refunds_i       (refunds_i[p*VcNumbers*8+:VcNumbers*8]),
      .all_refunded_o  (all_refunded_o[p]),
      .granted_o       (granted_o[p]),
      .granted_size_o  (granted_sizes_o[3*p+:3]),
      .started_o       (started_o[p]),
      .vc_o            (started_vcs_o[4*p+:4]),
      .size_o          (started_sizes_o[3*p+:3]),
      .trace_tokens_o  (trace_tokens_o[p*VcNumbers*8+:VcNumbers*8])
    );
  end

  if (Priority == 0) begin : g_no_priority
    assign receive_open[ReceiveFifos] = 1'b0;
    for (genvar p = 0; p < Ports; p++) begin : g_input
      assign receive_wins[p][Groups] = 1'b0;
      wire unused_lane = ^priority_lanes[p];
    end
  end

  // R2: an ordinary FIFO serves every GroupFifos-th input and injection FIFO. The priority FIFO
  // serves every input, and the priority injection FIFO.
  for (genvar r = 0; r < ReceivePorts; r++) begin : g_receive
    localparam logic Urgent = r == ReceiveFifos;
    localparam int   Group  = r / GroupFifos;
    localparam int   First  = r % GroupFifos;
    localparam int   Stride = Urgent ? 1 : GroupFifos;
    localparam int   Inputs = (Ports - First + Stride - 1) / Stride;
    localparam int   Count  = Inputs + (Urgent ? 1 : (InjectFifos - First + Stride - 1) / Stride);

    if (Count == 0) begin : g_unused
      assign {receive_open[r], receive_valid_o[r], receive_last_o[r]} = '0;
      assign receive_data_o[r*DataBits+:DataBits]                     = '0;
      wire unused_fifo = ^{receive_ready_i[r], receive_open[r]};
    end else begin : g_used
      logic [Count*RequestBits-1:0] fifo_requests;
      logic [Count-1:0]             winner, fifo_refused;
      logic [Count*LaneBits-1:0]    lanes;

      for (genvar i = 0; i < Count; i++) begin : g_source
        localparam int Source =
            i < Inputs ? First + i * Stride
                       : Ports + (Urgent ? InjectFifos : First + (i - Inputs) * Stride);

        assign fifo_requests[i*RequestBits+:RequestBits] = requests[Source];
        assign fifo_refused[i]                           = refused[Source];
        assign receive_wins[Source][Group]               = winner[i];
        if (Urgent && i < Inputs) begin : g_priority_vc
          assign lanes[i*LaneBits+:LaneBits] = priority_lanes[Source];
        end else begin : g_ordinary
          assign lanes[i*LaneBits+:LaneBits] =
              receive_lanes[Source][Group%Groups*LaneBits+:LaneBits];
        end
      end

      torus_receive #(
        .LinkBytes  (LinkBytes),
        .Sources    (Count),
        .Urgent     (Urgent),
        .Group      (Urgent || Groups == 1 ? -1 : Group),
        .Reliable   (Reliable),
        .MaxChunks  (MaxChunks),
        .FifoTokens (FifoTokens),
        .Pipeline   (Pipeline),
        .Arbitration(Arbitration)
      ) u_receive (
        .clk_i,
        .rst_i,
        .open_o    (receive_open[r]),
        .requests_i(fifo_requests),
        .winner_o  (winner),
        .refused_i (fifo_refused),
        .lanes_i   (lanes),
        .valid_o   (receive_valid_o[r]),
        .last_o    (receive_last_o[r]),
        .data_o    (receive_data_o[r*DataBits+:DataBits]),
        .ready_i   (receive_ready_i[r])
      );
    end
  end

`ifdef TORUS_COVER
  `include "cover/torus_router.svh"
`endif
endmodule

`default_nettype wire
