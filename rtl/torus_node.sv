// One node of the torus: the router, links and registers. docs/spec/router.md defines every pin.
`default_nettype none

module torus_node #(
  parameter  int LinkBytes    = 8,
  parameter  int DynamicVcs   = 2,
  parameter  int BufferTokens = 32,
  parameter  int InjectFifos  = 6,
  parameter  int ReceiveFifos = 6,
  parameter  int Transfers    = 2,
  parameter  int Counters     = 1,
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
  localparam int VcNumbers    = torus_pkg::vc_number_count(DynamicVcs)
) (
  input  wire                                  clk_i,
  input  wire                                  rst_i,

  input  wire  [5:0]                           link_valid_i,
  input  wire  [6*DataBits-1:0]                link_data_i,
  input  wire  [6*8-1:0]                       link_refund_i,
  input  wire  [6*2-1:0]                       link_guard_i,
  input  wire  [6*2-1:0]                       link_start_i,
  output logic [5:0]                           link_valid_o,
  output logic [6*DataBits-1:0]                link_data_o,
  output logic [6*8-1:0]                       link_refund_o,
  output logic [6*2-1:0]                       link_guard_o,
  output logic [6*2-1:0]                       link_start_o,

  input  wire  [InjectFifos:0]                 inject_valid_i,
  input  wire  [(InjectFifos+1)*DataBits-1:0]  inject_data_i,
  output logic [InjectFifos:0]                 inject_ready_o,

  output logic [ReceiveFifos:0]                receive_valid_o,
  output logic [ReceiveFifos:0]                receive_last_o,
  output logic [(ReceiveFifos+1)*DataBits-1:0] receive_data_o,
  input  wire  [ReceiveFifos:0]                receive_ready_i,

  input  wire                                  reg_read_i,
  input  wire                                  reg_write_i,
  input  wire  [7:0]                           reg_address_i,
  input  wire  [31:0]                          reg_data_i,
  output logic [31:0]                          reg_data_o,
  output logic                                 error_o,

  output logic [(InjectFifos+7)*8-1:0]         trace_grant_o,
  output logic [6*VcNumbers*8-1:0]             trace_tokens_o
);
  if (LinkBytes < 1 || LinkBytes > 32 || (LinkBytes & (LinkBytes - 1)) != 0) begin : g_bad_width
    $error("LinkBytes must be 1, 2, 4, 8, 16 or 32");
  end
  if (DynamicVcs < 0 || DynamicVcs > 8) begin : g_bad_vcs
    $error("DynamicVcs must be 0 to 8");
  end
  if (MaxChunks < 1 || MaxChunks > 8 || (MaxChunks & (MaxChunks - 1)) != 0) begin : g_bad_packets
    $error("MaxChunks must be 1, 2, 4 or 8");
  end
  if (BufferTokens < 2 * MaxChunks || BufferTokens > 128) begin : g_bad_buffers
    $error("BufferTokens must be 2 * MaxChunks to 128: a bubble needs two full packets");
  end
  if (FifoTokens < MaxChunks || FifoTokens > 128) begin : g_bad_fifos
    $error("FifoTokens must be MaxChunks to 128");
  end
  if (Dimensions < 1 || Dimensions > 3) begin : g_bad_dimensions
    $error("Dimensions must be 1 to 3");
  end
  if (InjectFifos < 1 || InjectFifos > 8) begin : g_bad_injection
    $error("InjectFifos must be 1 to 8");
  end
  if (ReceiveFifos < 1 || (ReceiveFifos > 6 && ReceiveFifos != 12)) begin : g_bad_reception
    $error("ReceiveFifos must be 1 to 6, or 12");
  end
  if (Transfers < 1 || Transfers > 4) begin : g_bad_transfers
    $error("Transfers must be 1 to 4");
  end
  if ((Reliable | Priority | Pipeline | Arbitration) >> 1 != 0) begin : g_bad_choice
    $error("Reliable, Priority, Pipeline and Arbitration must each be 0 or 1");
  end
  if (Pipeline == torus_pkg::Short && Reliable != 0) begin : g_bad_pipeline
    $error("Pipeline 1 needs direct links: set Reliable or Pipeline to 0");
  end

  localparam int Folded = VcPolicy == torus_pkg::Xordet ? DynamicVcs : VcGroups;

  if (VcPolicy < 0 || VcPolicy > torus_pkg::Voqsw ||
      DynamicVcs < (VcPolicy == torus_pkg::Voqsw ? 6 : VcPolicy != torus_pkg::AnyVc ? 1 : 0) ||
      (VcPolicy != torus_pkg::Xoradap && VcGroups != 1) || Folded < 1 ||
      (Folded & (Folded - 1)) != 0 || DynamicVcs % Folded != 0) begin : g_bad_policy
    $error("VcPolicy must be 0 to 6, and fit DynamicVcs and VcGroups: see docs/spec/options.md");
  end

  localparam int LaneBits    = DataBits + Reliable;
  localparam int VerdictBits = torus_pkg::VerdictBits;

  // The links, injection FIFOs and reception FIFOs that exist (U1, U3)
  localparam int Links   = 2 * Dimensions;
  localparam int Senders = InjectFifos + Priority;
  localparam int Readers = ReceiveFifos + Priority;

  torus_pkg::setup_t              setup;
  logic                           tick;
  logic [torus_pkg::FlagBits-1:0] flags;
  logic [31:0]                    count;

  // Between the router and the links, an element for each port
  logic [Links-1:0]             arriving, leaving, open_to_choose, open_to_grant, granted, started;
  logic [Links-1:0]             all_refunded, acks, retries, failed;
  logic [Links*DataBits-1:0]    arriving_data;
  logic [Links*LaneBits-1:0]    leaving_data;
  logic [Links*VerdictBits-1:0] verdicts;
  logic [Links*8-1:0]           refunds_due, late_refunds_due;
  logic [Links*VcNumbers*8-1:0] refunds;
  logic [Links*2-1:0]           flags_to_send, flags_held;
  logic [Links*4-1:0]           started_vcs;
  logic [Links*3-1:0]           granted_sizes, started_sizes;

  for (genvar p = Links; p < torus_pkg::Ports; p++) begin : g_no_link
    assign {link_valid_o[p], link_data_o[p*DataBits+:DataBits], link_refund_o[8*p+:8]} = '0;
    assign {link_guard_o[2*p+:2], link_start_o[2*p+:2], trace_grant_o[8*p+:8]}         = '0;
    assign trace_tokens_o[p*VcNumbers*8+:VcNumbers*8]                                  = '0;
  end
  if (Priority == 0) begin : g_no_priority
    assign {inject_ready_o[InjectFifos], trace_grant_o[8*(6+InjectFifos)+:8]} = '0;
    assign {receive_valid_o[ReceiveFifos], receive_last_o[ReceiveFifos]}      = '0;
    assign receive_data_o[ReceiveFifos*DataBits+:DataBits]                    = '0;
  end
  wire unused_left_out = ^{link_valid_i, link_data_i, link_refund_i, link_guard_i, link_start_i,
                           inject_valid_i, inject_data_i, receive_ready_i};

  torus_regs #(
    .Reliable   (Reliable),
    .Zones      (Zones),
    .Guard      (Guard),
    .VcPolicy   (VcPolicy),
    .LinkBytes  (LinkBytes),
    .InjectFifos(InjectFifos),
    .Dimensions (Dimensions),
    .MaxChunks  (MaxChunks),
    .Priority   (Priority),
    .Pipeline   (Pipeline),
    .Arbitration(Arbitration)
  ) u_regs (
    .clk_i,
    .rst_i,
    .read_i   (reg_read_i),
    .write_i  (reg_write_i),
    .address_i(reg_address_i),
    .data_i   (reg_data_i),
    .data_o   (reg_data_o),
    .setup_o  (setup),
    .tick_o   (tick),
    .flags_i  (flags | 13'(failed) << torus_pkg::LinkFailedBit),
    .error_o,
    .count_i  (count)
  );

  if (Counters != 0) begin : g_counters
    logic [Links-1:0]   counted;
    logic [Links*4-1:0] counted_vcs;
    logic [Links*3-1:0] counted_sizes;

    // The short pipeline knows of a start only late in its cycle (Q2).
    if (Pipeline == torus_pkg::Short) begin : g_later
      always_ff @(posedge clk_i) begin
        counted                      <= rst_i ? '0 : started;
        {counted_vcs, counted_sizes} <= {started_vcs, started_sizes};
      end
    end else begin : g_at_once
      assign {counted, counted_vcs, counted_sizes} = {started, started_vcs, started_sizes};
    end

    torus_counters #(
      .DynamicVcs(DynamicVcs),
      .Reliable  (Reliable),
      .Ports     (Links),
      .Priority  (Priority)
    ) u_counters (
      .clk_i,
      .rst_i,
      .started_i(counted),
      .vcs_i    (counted_vcs),
      .sizes_i  (counted_sizes),
      .acks_i   (acks),
      .retries_i(retries),
      .address_i(reg_address_i[6:0]),
      .count_o  (count)
    );
  end else begin : g_no_counters
    assign count = '0;
    wire unused_events = ^{started, started_vcs, started_sizes, acks, retries};
  end

  if (Reliable != 0) begin : g_reliable
    for (genvar p = 0; p < Links; p++) begin : g_link
      torus_reliable_link #(
        .LinkBytes(LinkBytes),
        .VcNumbers(VcNumbers),
        .Guard    (Guard),
        .MaxChunks(MaxChunks)
      ) u_link (
        .clk_i,
        .rst_i,
        .timeout_i       (setup.timeout),
        .link_valid_i    (link_valid_i[p]),
        .link_start_i    (link_start_i[2*p+:2]),
        .link_data_i     (link_data_i[p*DataBits+:DataBits]),
        .link_valid_o    (link_valid_o[p]),
        .link_start_o    (link_start_o[2*p+:2]),
        .link_data_o     (link_data_o[p*DataBits+:DataBits]),
        .arriving_o      (arriving[p]),
        .arriving_data_o (arriving_data[p*DataBits+:DataBits]),
        .verdict_o       (verdicts[p*VerdictBits+:VerdictBits]),
        .refund_i        (refunds_due[8*p+:8]),
        .late_refund_i   (late_refunds_due[8*p+:8]),
        .flags_i         (flags_to_send[2*p+:2]),
        .open_to_choose_o(open_to_choose[p]),
        .open_to_grant_o (open_to_grant[p]),
        .granted_i       (granted[p]),
        .granted_size_i  (granted_sizes[3*p+:3]),
        .started_i       (started[p]),
        .started_size_i  (started_sizes[3*p+:3]),
        .leaving_data_i  (leaving_data[p*LaneBits+:LaneBits]),
        .refunds_o       (refunds[p*VcNumbers*8+:VcNumbers*8]),
        .all_refunded_i  (all_refunded[p]),
        .flags_o         (flags_held[2*p+:2]),
        .ack_o           (acks[p]),
        .retry_o         (retries[p]),
        .failed_o        (failed[p])
      );
    end
    assign {link_refund_o[Links*8-1:0], link_guard_o[Links*2-1:0]} = '0;
    wire unused_valid = ^leaving;
  end else begin : g_direct
    for (genvar p = 0; p < Links; p++) begin : g_link
      torus_direct_link #(.VcNumbers(VcNumbers)) u_link (
        .clk_i,
        .rst_i,
        .link_refund_i(link_refund_i[8*p+:8]),
        .link_guard_i (link_guard_i[2*p+:2]),
        .link_refund_o(link_refund_o[8*p+:8]),
        .refund_i     (refunds_due[8*p+:8]),
        .refunds_o    (refunds[p*VcNumbers*8+:VcNumbers*8]),
        .flags_o      (flags_held[2*p+:2])
      );
    end
    assign arriving                        = link_valid_i[Links-1:0];
    assign arriving_data                   = link_data_i[Links*DataBits-1:0];
    assign link_valid_o[Links-1:0]         = leaving;
    assign link_data_o[Links*DataBits-1:0] = leaving_data;
    assign link_guard_o[Links*2-1:0]       = flags_to_send;
    assign {open_to_choose, open_to_grant} = '1;
    assign {link_start_o[Links*2-1:0], verdicts, acks, retries, failed} = '0;
    wire unused_in_band = ^{late_refunds_due, granted, granted_sizes, all_refunded};
  end

  torus_router #(
    .LinkBytes   (LinkBytes),
    .DynamicVcs  (DynamicVcs),
    .BufferTokens(BufferTokens),
    .InjectFifos (InjectFifos),
    .ReceiveFifos(ReceiveFifos),
    .Transfers   (Transfers),
    .Reliable    (Reliable),
    .Deposit     (Deposit),
    .Zones       (Zones),
    .Guard       (Guard),
    .VcPolicy    (VcPolicy),
    .VcGroups    (VcGroups),
    .Dimensions  (Dimensions),
    .MaxChunks   (MaxChunks),
    .FifoTokens  (FifoTokens),
    .Priority    (Priority),
    .Pipeline    (Pipeline),
    .Arbitration (Arbitration)
  ) u_router (
    .clk_i,
    .rst_i,
    .setup_i         (setup),
    .tick_i          (tick),
    .flags_o         (flags),
    .link_valid_i    (arriving),
    .link_data_i     (arriving_data),
    .verdicts_i      (verdicts),
    .refunds_o       (refunds_due),
    .late_refunds_o  (late_refunds_due),
    .guard_flags_o   (flags_to_send),
    .open_to_choose_i(open_to_choose),
    .open_to_grant_i (open_to_grant),
    .granted_o       (granted),
    .granted_sizes_o (granted_sizes),
    .started_o       (started),
    .started_vcs_o   (started_vcs),
    .started_sizes_o (started_sizes),
    .link_valid_o    (leaving),
    .link_data_o     (leaving_data),
    .refunds_i       (refunds),
    .all_refunded_o  (all_refunded),
    .guard_flags_i   (flags_held),
    .inject_valid_i  (inject_valid_i[Senders-1:0]),
    .inject_data_i   (inject_data_i[Senders*DataBits-1:0]),
    .inject_ready_o  (inject_ready_o[Senders-1:0]),
    .receive_valid_o (receive_valid_o[Readers-1:0]),
    .receive_last_o  (receive_last_o[Readers-1:0]),
    .receive_data_o  (receive_data_o[Readers*DataBits-1:0]),
    .receive_ready_i (receive_ready_i[Readers-1:0]),
    .trace_grant_o   ({trace_grant_o[8*6+:8*Senders], trace_grant_o[8*Links-1:0]}),
    .trace_tokens_o  (trace_tokens_o[Links*VcNumbers*8-1:0])
  );
endmodule

`default_nettype wire
