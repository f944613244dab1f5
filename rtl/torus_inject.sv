// One injection FIFO. It stores a whole packet before it asks for a target, so that a slow sender
// never holds up a link (I1 to I3), unless the sender has promised not to pause (Q4).
`default_nettype none

module torus_inject #(
  parameter  int   LinkBytes   = 8,
  parameter  int   DynamicVcs  = 2,
  parameter  int   Groups      = 1,
  parameter  int   Zones       = 1,
  parameter  int   Guard       = 1,
  parameter  int   VcPolicy    = 0,
  parameter  int   VcGroups    = 1,
  parameter  logic Urgent      = 1'b0,
  parameter  int   Dimensions  = 3,
  parameter  int   MaxChunks   = 8,
  parameter  int   FifoTokens  = 32,
  parameter  int   Priority    = 1,
  parameter  int   Pipeline    = 0,
  parameter  int   Arbitration = 0,
  localparam int   DataBits    = 8 * LinkBytes,
  localparam int   ClassBits   = torus_pkg::ClassBits
) (
  input  wire                            clk_i,
  input  wire                            rst_i,
  input  wire torus_pkg::setup_t         setup_i,
  input  wire                            promised_i,
  input  wire                            valid_i,
  input  wire  [DataBits-1:0]            data_i,
  output logic                           ready_o,
  output logic [torus_pkg::FlagBits-1:0] flags_o,

  input  wire torus_pkg::offer_t         offer_i,
  input  wire  [ClassBits-1:0]           class_levels_i,
  input  wire  [1:0]                     receive_open_i,
  output logic [5:0]                     starved_ring_o,
  output torus_pkg::request_t            request_o,
  input  wire                            grant_i,

  output logic [DataBits-1:0]            data_o,
  output logic [7:0]                     trace_grant_o
);
  localparam int RequestBits = torus_pkg::RequestBits;
  localparam int HeldBits    = $clog2(FifoTokens + 1);
  localparam logic [torus_pkg::HeadBits-1:0] Kept = torus_pkg::head_mask(
      Dimensions, MaxChunks, Arbitration, Urgent ? 0 : VcPolicy, Urgent ? 1 : Groups, 0,
      Urgent ? 0 : Zones);

  logic             take, partway, header_end, packet_end, in_full_packet, store, commit, framing;
  logic [63:0]      header;
  logic [3:0]       unused_vc;
  logic [12:0]      header_flags;
  torus_pkg::head_t arriving;

  assign take    = valid_i && ready_o;
  assign flags_o = header_flags | 13'(framing) << torus_pkg::FramingBit;

  torus_framer #(.LinkBytes(LinkBytes), .MaxChunks(MaxChunks)) u_framer (
    .clk_i,
    .rst_i,
    .take_i      (take),
    .shift_i     (take),
    .data_i,
    .partway_o   (partway),
    .header_end_o(header_end),
    .header_o    (header),
    .packet_end_o(packet_end),
    .store_o     (in_full_packet)
  );

  torus_header_check #(
    .DynamicVcs(DynamicVcs),
    .VcPolicy  (VcPolicy),
    .VcGroups  (VcGroups),
    .Injected  (1'b1),
    .Urgent    (Urgent),
    .MaxChunks (MaxChunks),
    .Priority  (Priority)
  ) u_check (
    .setup_i,
    .port_i  (6'b0),
    .valid_i (header_end),
    .header_i(header),
    .head_o  (arriving),
    .vc_o    (unused_vc),
    .flags_o (header_flags)
  );

  if (Pipeline == torus_pkg::Short) begin : g_cut_through
    torus_cut_through #(.LinkBytes(LinkBytes), .MaxChunks(MaxChunks)) u_cut_through (
      .clk_i,
      .rst_i,
      .promised_i,
      .valid_i,
      .store_i     (in_full_packet),
      .header_end_i(header_end),
      .size_i      (arriving.size),
      .packet_end_i(packet_end),
      .store_o     (store),
      .commit_o    (commit),
      .broken_o    (framing)
    );
  end else begin : g_store_and_forward
    assign {store, commit, framing} = {in_full_packet, packet_end, 1'b0};
    wire unused_promise = promised_i;
  end

  torus_pkg::head_t    head;
  torus_pkg::request_t pick;
  logic [2:0]          backlog, started_size;
  logic                present, ready, picked, requested, granted, started;
  logic                unused_all_started, unused_poisoned, unused_starved;

  assign granted = grant_i || request_o.to_discard;

  torus_queue #(
    .LinkBytes(LinkBytes),
    .Tokens   (FifoTokens),
    .Packets  (FifoTokens),
    .Kept     (Kept),
    .MaxChunks(MaxChunks),
    .Pipeline (Pipeline)
  ) u_queue (
    .clk_i,
    .rst_i,
    .write_i      (store),
    .data_i,
    .write_head_i (header_end),
    .head_i       (arriving),
    .commit_i     (commit),
    .bad_i        (1'b0),
    .settled_i    (1'b0),
    .all_started_o(unused_all_started),
    .present_o    (present),
    .ready_o      (ready),
    .head_o       (head),
    .backlog_o    (backlog),
    .requested_i  (requested),
    .grant_i      (granted),
    .started_o    (started),
    .size_o       (started_size),
    .data_o,
    .poisoned_o   (unused_poisoned)
  );

  torus_route #(
    .Urgent     (Urgent),
    .Guard      (Guard),
    .VcPolicy   (VcPolicy),
    .Pipeline   (Pipeline),
    .Arbitration(Arbitration)
  ) u_route (
    .clk_i,
    .rst_i,
    .straight_i     (6'b0),
    .present_i      (present),
    .started_i      (started),
    .ready_i        (ready),
    .head_i         (head),
    .backlog_i      (backlog),
    .transfer_free_i(1'b1),
    .merging_i      (6'b0),
    .receive_open_i,
    .offer_i,
    .class_levels_i,
    .picked_o       (picked),
    .request_o      (pick),
    .starved_o      (unused_starved),
    .starved_ring_o
  );

  torus_stage_register #(
    .Width   (1 + RequestBits),
    .Pipeline(Pipeline),
    .Resets  ({1'b1, torus_pkg::RequestTargets})
  ) u_stage (
    .clk_i,
    .rst_i,
    .load_i (1'b1),
    .value_i({picked, picked ? pick : pick & ~torus_pkg::RequestTargets}),
    .value_o({requested, request_o})
  );

  // I2
  logic [HeldBits-1:0] held_q, with_newest, held_d;

  assign with_newest = header_end ? held_q + HeldBits'(arriving.size) + 1'b1 : held_q;
  assign held_d      = started ? with_newest - HeldBits'(started_size) - 1'b1 : with_newest;

  always_ff @(posedge clk_i) begin
    held_q        <= held_d;
    ready_o       <= (take ? !packet_end : partway) || held_d <= HeldBits'(FifoTokens - MaxChunks);
    trace_grant_o <= !granted ? '0 : {4'd0, torus_pkg::target_code(
        request_o.to_ports, request_o.to_receive, request_o.to_discard)};
    if (rst_i) {held_q, ready_o, trace_grant_o} <= '0;
  end
  wire unused_size_bits = ^started_size;

`ifdef TORUS_COVER
  `include "cover/torus_inject.svh"
`endif
endmodule

`default_nettype wire
