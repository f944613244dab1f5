// An output port keeps the link's rules, and each of its tokens is in its counter, on the way to
// the pins or owed by the neighbour (L2, N3, T3 to T6). Its sources ask for anything, at any time.
//
// The short pipeline checks tokens only as it routes (Q2), so each source there routes any head.
//
// depth: 3
// with: LinkBytes=32 DynamicVcs=1 BufferTokens=17 VcPolicy=0
// with: LinkBytes=8 DynamicVcs=2 BufferTokens=32 VcPolicy=0
// with: LinkBytes=1 DynamicVcs=1 BufferTokens=16 VcPolicy=2
// with: LinkBytes=4 DynamicVcs=1 BufferTokens=2 Dimensions=2 MaxChunks=1 Priority=0 Pipeline=1
// with: LinkBytes=32 DynamicVcs=1 BufferTokens=4 Dimensions=1 MaxChunks=2 Priority=0
// with: LinkBytes=32 DynamicVcs=1 BufferTokens=8 Dimensions=1 MaxChunks=4 Pipeline=1
// with: LinkBytes=8 DynamicVcs=2 BufferTokens=32 Dimensions=1 Pipeline=1 Arbitration=1
// bug: torus_recheck.sv offer_i.dynamic_open & (more ? more_credit : some_credit)
// becomes: offer_i.dynamic_open
// breaks: u_rules.n3_has_tokens
`default_nettype none

module link_sender #(
  parameter  int LinkBytes    = 8,
  parameter  int DynamicVcs   = 2,
  parameter  int BufferTokens = 32,
  parameter  int VcPolicy     = 0,
  parameter  int Dimensions   = 3,
  parameter  int MaxChunks    = 8,
  parameter  int Priority     = 1,
  parameter  int Pipeline     = 0,
  parameter  int Arbitration  = 0,
  localparam int Inputs       = 2 * Dimensions - 1,
  localparam int Sources      = Inputs + 1 + Priority,
  localparam int DataBits     = 8 * LinkBytes,
  localparam int RequestBits  = torus_pkg::RequestBits
) (
  input wire                           clk_i,
  input wire                           rst_i,
  input wire [Sources*RequestBits-1:0] requests_i,  // or heads
  input wire [6:0]                     inject_share_i,
  input wire [23:0]                    lane_i,      // the bytes that the rules look at
  input wire [7:0]                     link_refund_i
);
  localparam int VcNumbers   = torus_pkg::vc_number_count(DynamicVcs);
  localparam int Classes     = torus_pkg::MaxClasses;
  localparam int HeaderBeats = LinkBytes < 8 ? 8 / LinkBytes : 1;
  localparam int SizeBeat    = torus_pkg::SizeBit / DataBits;

  localparam logic IsShort = Pipeline == torus_pkg::Short;

  torus_pkg::offer_t               choose_offer, offer;
  logic [Sources*RequestBits-1:0]  requests;
  logic [torus_pkg::ClassBits-1:0] class_levels;
  logic [Classes*4-1:0]            port_class_levels;
  logic [VcNumbers*8-1:0]          refunds, tokens;
  logic [DataBits-1:0]             lane, link_data;
  logic [Sources-1:0]              asks, well_formed;
  logic [3:0]                      level, vc, link_vc_q;
  logic [2:0]                      size, link_size_q;
  logic [1:0]                      escape_level, priority_level;
  logic                            free, started, link_valid;

  assign lane = DataBits'(lane_i);
  wire unused_if_deep = ^choose_offer;

  /* verilator lint_off PINMISSING */
  torus_offer #(.DynamicVcs(DynamicVcs), .VcPolicy(VcPolicy)) u_offer (
    .free_to_choose_i (6'(free)),
    .free_to_grant_i  (6'(free)),
    .levels_i         (24'(level)),
    .class_levels_i   ((6 * Classes * 4)'(port_class_levels)),
    .escape_levels_i  (12'(escape_level)),
    .priority_levels_i(12'(priority_level)),
    .age_clock_i      (8'b0),
    .tick_i           (1'b0),
    .frozen_i         (1'b0),
    .raised_i         (6'b0),
    .flagged_i        (6'b0),
    .choose_o         (choose_offer),
    .grant_o          (offer),
    .class_levels_o   (class_levels)
  );

  for (genvar s = 0; s < Sources; s++) begin : g_source
    logic [5:0] ports;

    if (IsShort) begin : g_routed
      logic [RequestBits-1:0] given, pick;
      logic                   picked;

      assign given = requests_i[s*RequestBits+:RequestBits];

      torus_route #(
        .Urgent     (s > Inputs),
        .Guard      (0),
        .VcPolicy   (VcPolicy),
        .Pipeline   (Pipeline),
        .Arbitration(Arbitration)
      ) u_route (
        .clk_i,
        .rst_i,
        .straight_i     (6'(given[RequestBits-1])),
        .present_i      (1'b1),
        .started_i      (1'b0),
        .ready_i        (1'b1),
        .head_i         (given[torus_pkg::HeadBits-1:0]),
        .backlog_i      (~(3'b111 << given[26:25])),
        .transfer_free_i(1'b1),
        .merging_i      (6'b0),
        .receive_open_i (2'b11),
        .offer_i        (choose_offer),
        .class_levels_i (class_levels),
        .picked_o       (picked),
        .request_o      (pick)
      );
      assign requests[s*RequestBits+:RequestBits] = picked ? pick : '0;
    end else begin : g_given
      assign requests[s*RequestBits+:RequestBits] = requests_i[s*RequestBits+:RequestBits];
    end

    torus_recheck #(.VcPolicy(VcPolicy), .Pipeline(Pipeline)) u_recheck (
      .request_i      (requests[s*RequestBits+:RequestBits]),
      .transfer_free_i(1'b1),
      .fifo_won_i     (1'b1),
      .merging_i      (6'b0),
      .offer_i        (offer),
      .class_levels_i (class_levels),
      .ports_o        (ports)
    );
    assign asks[s] = ports != '0;
  end

  torus_output #(
    .LinkBytes   (LinkBytes),
    .DynamicVcs  (DynamicVcs),
    .BufferTokens(BufferTokens),
    .Inputs      (Inputs),
    .Fifos       (Sources - Inputs),
    .Transfers   (1),
    .VcPolicy    (VcPolicy),
    .LaneBits    (DataBits),
    .MaxChunks   (MaxChunks),
    .Priority    (Priority),
    .Pipeline    (Pipeline),
    .Arbitration (Arbitration)
  ) u_output (
    .clk_i,
    .rst_i,
    .port_i          (6'b1),
    .inject_share_i,
    .free_to_grant_o (free),
    .credit_level_o  (level),
    .class_levels_o  (port_class_levels),
    .escape_level_o  (escape_level),
    .priority_level_o(priority_level),
    .asks_i          (asks),
    .requests_i      (requests),
    .next_transfers_i({Inputs{1'b1}}),
    .lanes_i         ({Sources{lane}}),
    .link_valid_o    (link_valid),
    .link_data_o     (link_data),
    .refunds_i       (refunds),
    .started_o       (started),
    .vc_o            (vc),
    .size_o          (size),
    .trace_tokens_o  (tokens)
  );

  torus_direct_link #(.VcNumbers(VcNumbers)) u_link (
    .clk_i, .rst_i, .link_refund_i, .link_guard_i(2'b0), .refund_i(8'b0), .refunds_o(refunds)
  );
  /* verilator lint_on PINMISSING */

  torus_link_properties #(
    .LinkBytes     (LinkBytes),
    .DynamicVcs    (DynamicVcs),
    .BufferTokens  (BufferTokens),
    .VcPolicy      (VcPolicy),
    .MaxChunks     (MaxChunks),
    .Priority      (Priority),
    .AssumeReceiver(1)
  ) u_rules (
    .clk_i, .rst_i, .valid_i(link_valid), .data_i(link_data), .refund_i(link_refund_i)
  );

  localparam int BeatBits = torus_pkg::beat_bits(LinkBytes, MaxChunks);

  wire [BeatBits-1:0] later_beats = u_output.u_timer.later_beats_q;
  wire                crossing    = u_output.is_crossing;
  wire [127:0]        owed        = u_rules.owed;
  wire [7:0]          link_beat   = u_rules.beat_q;
  wire [3:0]          seen_vc     = u_rules.vc;
  wire [2:0]          seen_size   = u_rules.size;

  logic [8:0] beat, last_beat, link_last_beat;
  logic       in_header;

  assign last_beat      = torus_pkg::last_beat(size, $clog2(LinkBytes));
  assign link_last_beat = torus_pkg::last_beat(link_size_q, $clog2(LinkBytes));
  assign beat           = free ? (IsShort ? '0 : last_beat)
                               : last_beat - 9'(later_beats) + 9'(IsShort);
  assign in_header      = link_valid && link_beat < 8'(HeaderBeats);

  always_ff @(posedge clk_i) {link_vc_q, link_size_q} <= {vc, size};

  logic [15:0]          exists;
  logic [VcNumbers-1:0] conserved;

  assign exists[15:VcNumbers] = '0;

  for (genvar v = 0; v < VcNumbers; v++) begin : g_vc
    localparam int   Index  = torus_pkg::dynamic_index(v);
    localparam logic Bubble = Index < 0 || torus_pkg::in_order(VcPolicy);

    logic [9:0] in_switch, on_pins;

    assign exists[v]    = Index < DynamicVcs && (v != torus_pkg::PriorityVc || Priority != 0);
    assign in_switch    = IsShort || !started || vc != 4'(v) ? '0 :
                          Bubble ? 10'(MaxChunks) : 10'(size) + 10'd1;
    assign on_pins      = !in_header || link_vc_q != 4'(v) ? '0 :
                          Bubble ? 10'(MaxChunks) : 10'(link_size_q) + 10'd1;
    assign conserved[v] = !exists[v] || 10'(tokens[8*v+:8]) + in_switch + on_pins +
                                        10'(owed[8*v+:8]) == 10'(BufferTokens);
  end

  torus_pkg::request_t request;

  always_comb begin
    for (int s = 0; s < Sources; s++) begin
      request        = requests_i[s*RequestBits+:RequestBits];
      well_formed[s] = 4'(request.size) < 4'(MaxChunks) &&  // a head has it in the same bits
                       (IsShort || (!(request.urgent && (request.on_dynamic || Priority == 0)) &&
                                    (request.rank[2:1] & ~request.rank[1:0]) == '0));
    end
  end
  wire unused_fields = ^request;

  initial assume (rst_i);
  always_comb begin
    if (!rst_i) begin
      assume (well_formed == '1);
      if (crossing && beat == 9'(SizeBeat)) assume (lane[torus_pkg::SizeBit%DataBits+:3] == size);

      t5_tokens_are_conserved: assert (conserved == '1);

      timer_is_in_packet:  assert (free || (crossing && later_beats != '0 &&
                                            9'(later_beats) <= last_beat));
      start_is_first_beat: assert (started == (crossing && beat == '0));
      if (crossing) vc_exists: assert (exists[vc]);
      if (crossing) size_fits: assert (4'(size) < 4'(MaxChunks));
      pins_follow_switch: assert (crossing && !started
          ? link_valid && 9'(link_beat) + 9'd1 == beat && {link_vc_q, link_size_q} == {vc, size}
          : 9'(link_beat) == (link_valid ? link_last_beat : '0));
      if (link_valid) begin
        rules_see_the_header: assert (seen_vc[3:2] == link_vc_q[3:2] &&
            (9'(link_beat) + 9'd1 <= 9'(SizeBeat) ||
             {seen_vc, seen_size} == {link_vc_q, link_size_q}));
      end
      if (in_header) begin
        header_is_paid_for: assert (owed[8*link_vc_q+:8] <= 8'(BufferTokens - MaxChunks));
      end

      refund_meets_a_start: cover (started && link_refund_i[7:4] == vc && link_refund_i[3:0] != '0);
      back_to_back:         cover (started && link_valid);
      tokens_run_out:       cover (tokens[7:0] == '0 || BufferTokens > LinkBytes);
    end
  end
endmodule

`default_nettype wire
