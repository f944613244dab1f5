// One input port: sorts arriving packets into VCs, and makes one request a cycle for them (A4).
`default_nettype none

module torus_input #(
  parameter  int LinkBytes    = 8,
  parameter  int DynamicVcs   = 2,
  parameter  int BufferTokens = 32,
  parameter  int Transfers    = 2,
  parameter  int Groups       = 1,                    // of reception FIFOs
  parameter  int Reliable     = 0,
  parameter  int Deposit      = 1,
  parameter  int Zones        = 1,
  parameter  int Guard        = 1,
  parameter  int VcPolicy     = 0,
  parameter  int VcGroups     = 1,
  parameter  int Dimensions   = 3,
  parameter  int MaxChunks    = 8,
  parameter  int Priority     = 1,
  parameter  int Pipeline     = 0,
  parameter  int Arbitration  = 0,
  localparam int DataBits     = 8 * LinkBytes,
  localparam int LaneBits     = DataBits + Reliable,  // a beat, and on top whether it is poisoned
  localparam int ClassBits    = torus_pkg::ClassBits
) (
  input  wire                            clk_i,
  input  wire                            rst_i,
  input  wire torus_pkg::setup_t         setup_i,
  input  wire  [5:0]                     port_i,         // its own, one-hot and constant
  input  wire                            link_valid_i,
  input  wire  [DataBits-1:0]            link_data_i,
  input  wire torus_pkg::verdict_t       verdict_i,
  output logic [7:0]                     refund_o,       // in cycle x, laid out as on the pins
  output logic [7:0]                     late_refund_o,  // with a verdict (K10)
  output logic [torus_pkg::FlagBits-1:0] flags_o,

  input  wire torus_pkg::offer_t         offer_i,
  input  wire  [ClassBits-1:0]           class_levels_i,
  input  wire  [5:0]                     merging_i,
  input  wire  [1:0]                     receive_open_i,
  input  wire                            priority_receive_open_i,
  output logic [5:0]                     starved_rings_o,
  output torus_pkg::request_t            request_o,
  output logic [Transfers-1:0]           next_transfer_o,
  input  wire                            link_grant_i,
  input  wire                            receive_win_i,  // a deposit needs its port too (C3)

  output logic [Transfers*LaneBits-1:0]  transfer_data_o,
  output logic [Groups*LaneBits-1:0]     receive_data_o,
  output logic [LaneBits-1:0]            priority_data_o,
  output logic [7:0]                     trace_grant_o
);
  localparam int Vcs           = torus_pkg::vc_count(DynamicVcs, Priority);
  localparam int PriorityIndex = torus_pkg::vc_index(DynamicVcs, torus_pkg::PriorityVc);
  localparam int RequestBits   = torus_pkg::RequestBits;
  localparam int RankBits      = torus_pkg::RankBits;
  localparam logic [Vcs-1:0] PriorityMask = Vcs'(Priority << PriorityIndex);
  localparam logic [3:0]     Slot         = 4'(MaxChunks);  // a bubble VC's charge (T3)

  logic                store, header_end;
  logic [DataBits-1:0] stored_beat;
  logic [3:0]          storing_vc;
  torus_pkg::head_t    arriving;

  torus_arrival #(
    .LinkBytes (LinkBytes),
    .DynamicVcs(DynamicVcs),
    .VcPolicy  (VcPolicy),
    .VcGroups  (VcGroups),
    .MaxChunks (MaxChunks),
    .Priority  (Priority)
  ) u_arrival (
    .clk_i,
    .rst_i,
    .setup_i,
    .port_i,
    .link_valid_i,
    .link_data_i,
    .verdict_i,
    .flags_o,
    .header_end_o(header_end),
    .head_o      (arriving),
    .store_o     (store),
    .beat_o      (stored_beat),
    .vc_o        (storing_vc)
  );

  // The VCs

  logic [Vcs-1:0]             picked, chosen, requested, starved, refunds_now, refunds_late;
  logic [Vcs*RankBits-1:0]    ranks;
  logic [Vcs*RequestBits-1:0] picks;
  logic [Vcs*LaneBits-1:0]    vc_data;
  logic [Vcs*8-1:0]           refunds, late_refunds;
  logic [Vcs*4-1:0]           numbers;
  logic [Vcs*6-1:0]           starved_rings;
  logic [2:0]                 newest_size_q;
  logic                       granted, transfer_free;

  assign granted = link_grant_i || (receive_win_i && request_o.to_ports == '0) ||
                   request_o.to_discard;
  always_ff @(posedge clk_i) if (header_end) newest_size_q <= arriving.size;

  for (genvar i = 0; i < Vcs; i++) begin : g_vc
    localparam int   Vc     = torus_pkg::vc_number(DynamicVcs, Priority, i);
    localparam int   Index  = torus_pkg::dynamic_index(Vc);
    localparam logic Urgent = Vc == torus_pkg::PriorityVc;
    localparam logic Bubble = Index < 0 || torus_pkg::in_order(VcPolicy);
    localparam logic [torus_pkg::HeadBits-1:0] Kept = torus_pkg::head_mask(
        Dimensions, MaxChunks, Arbitration, Urgent ? 0 : VcPolicy, Urgent ? 1 : Groups, Deposit,
        Urgent ? 0 : Zones);

    logic [torus_pkg::HeadBits-1:0] head;
    logic [DataBits-1:0]            beat;
    logic [2:0]                     backlog, size;
    logic                           storing, settled, unsettled_q, all_started;
    logic                           present, ready, started, poisoned;

    assign storing = storing_vc == 4'(Vc);
    assign settled = storing && verdict_i.settled;

    torus_queue #(
      .LinkBytes(LinkBytes),
      .Tokens   (BufferTokens),
      .Packets  (Bubble ? BufferTokens / MaxChunks : BufferTokens),
      .Erases   (Reliable),
      .Kept     (Kept),
      .MaxChunks(MaxChunks),
      .Pipeline (Pipeline)
    ) u_queue (
      .clk_i,
      .rst_i,
      .write_i      (storing && store),
      .data_i       (stored_beat),
      .write_head_i (storing && header_end),
      .head_i       (arriving),
      .commit_i     (storing && header_end),
      .bad_i        (storing && verdict_i.bad),
      .settled_i    (settled),
      .all_started_o(all_started),
      .present_o    (present),
      .ready_o      (ready),
      .head_o       (head),
      .backlog_o    (backlog),
      .requested_i  (requested[i]),
      .grant_i      (requested[i] && granted),
      .started_o    (started),
      .size_o       (size),
      .data_o       (beat),
      .poisoned_o   (poisoned)
    );

    torus_route #(
      .Urgent     (Urgent),
      .OwnIndex   (Bubble ? Index : -1),
      .Guard      (Guard),
      .VcPolicy   (VcPolicy),
      .Bubble     (Bubble),
      .Pipeline   (Pipeline),
      .Arbitration(Arbitration)
    ) u_route (
      .clk_i,
      .rst_i,
      .straight_i     (torus_pkg::opposite(port_i)),
      .present_i      (present),
      .started_i      (started),
      .ready_i        (ready),
      .head_i         (head),
      .backlog_i      (backlog),
      .transfer_free_i(transfer_free),
      .merging_i,
      .receive_open_i (Urgent ? {2{priority_receive_open_i}} : receive_open_i),
      .offer_i,
      .class_levels_i,
      .picked_o       (picked[i]),
      .request_o      (picks[i*RequestBits+:RequestBits]),
      .starved_o      (starved[i]),
      .starved_ring_o (starved_rings[6*i+:6])
    );

    assign ranks[i*RankBits+:RankBits]   = picks[i*RequestBits+torus_pkg::RankBit+:RankBits];
    assign vc_data[i*LaneBits+:LaneBits] = LaneBits'({poisoned, beat});
    assign numbers[4*i+:4]               = 4'(Vc);

    // T6, K10. A packet that starts before its verdict is refunded with that.
    always_ff @(posedge clk_i) begin
      unsettled_q <= !rst_i && ((storing && header_end) || (unsettled_q && !settled));
    end
    assign refunds_now[i]       = started && !(Reliable != 0 && unsettled_q && all_started);
    assign refunds_late[i]      = settled && !verdict_i.damaged && (verdict_i.bad || all_started);
    assign refunds[8*i+:8]      = {4'(Vc), Bubble ? Slot : 4'(size) + 4'd1};
    assign late_refunds[8*i+:8] = {4'(Vc), Bubble ? Slot : 4'(newest_size_q) + 4'd1};
  end

  torus_select #(.Count(Vcs), .Width(8)) u_refund (
    .select_i(refunds_now), .words_i(refunds), .word_o(refund_o)
  );
  torus_select #(.Count(Vcs), .Width(8)) u_late_refund (
    .select_i(refunds_late), .words_i(late_refunds), .word_o(late_refund_o)
  );
  torus_select #(.Count(Vcs), .Width(6)) u_rings (
    .select_i({Vcs{1'b1}}), .words_i(starved_rings), .word_o(starved_rings_o)
  );

  // The request

  logic [RequestBits-1:0] request_d;
  logic [3:0]             requested_number;

  torus_arbiter #(.Count(Vcs), .Ranking(Arbitration)) u_arbiter (
    .clk_i,
    .rst_i,
    .request_i(picked),
    .urgent_i (PriorityMask | starved),
    .ranks_i  (ranks),
    .winner_o (chosen),
    .advance_i(granted),
    .granted_i(requested)
  );

  torus_select #(.Count(Vcs), .Width(RequestBits)) u_request (
    .select_i(chosen), .words_i(picks), .word_o(request_d)
  );
  torus_select #(.Count(Vcs), .Width(4)) u_number (
    .select_i(requested), .words_i(numbers), .word_o(requested_number)
  );

  torus_stage_register #(
    .Width   (Vcs + RequestBits),
    .Pipeline(Pipeline),
    .Resets  ({{Vcs{1'b1}}, torus_pkg::RequestTargets})
  ) u_stage (
    .clk_i, .rst_i, .load_i(1'b1), .value_i({chosen, request_d}), .value_o({requested, request_o})
  );

  always_ff @(posedge clk_i) begin
    trace_grant_o <= rst_i || !granted ? '0 : {requested_number, torus_pkg::target_code(
        request_o.to_ports, request_o.to_receive, request_o.to_discard)};
  end

  // The ways out

  torus_transfers #(
    .LinkBytes(LinkBytes),
    .LaneBits (LaneBits),
    .Vcs      (Vcs),
    .Transfers(Transfers),
    .MaxChunks(MaxChunks),
    .Pipeline (Pipeline)
  ) u_transfers (
    .clk_i,
    .rst_i,
    .vc_data_i       (vc_data),
    .requested_vc_i  (requested),
    .size_i          (request_o.size),
    .grant_i         (link_grant_i),
    .free_to_choose_o(transfer_free),
    .next_o          (next_transfer_o),
    .data_o          (transfer_data_o)
  );

  // All ordinary VCs share one reception FIFO in each group (R2), so one path serves them.
  for (genvar g = 0; g < Groups; g++) begin : g_group
    logic [Vcs-1:0] receiving;

    torus_stage_register #(.Width(Vcs), .Pipeline(Pipeline)) u_receiving (
      .clk_i,
      .rst_i  (1'b0),
      .load_i (receive_win_i && !request_o.urgent && (Groups == 1 || request_o.group == 1'(g))),
      .value_i(requested),
      .value_o(receiving)
    );

    torus_select #(.Count(Vcs), .Width(LaneBits)) u_receive (
      .select_i(receiving & ~PriorityMask),
      .words_i (vc_data),
      .word_o  (receive_data_o[g*LaneBits+:LaneBits])
    );
  end

  assign priority_data_o = Priority != 0 ? vc_data[Priority*PriorityIndex*LaneBits+:LaneBits] : '0;

`ifdef TORUS_COVER
  `include "cover/torus_input.svh"
`endif
endmodule

`default_nettype wire
