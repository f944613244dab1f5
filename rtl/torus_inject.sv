// One injection FIFO. It stores a whole packet before it asks for a target, so that a slow sender
// never holds up a link (I1 to I3).
`default_nettype none

module torus_inject #(
  parameter  int   LinkBytes  = 8,
  parameter  int   DynamicVcs = 2,
  parameter  int   Groups     = 1,
  parameter  int   Zones      = 1,
  parameter  int   Guard      = 1,
  parameter  int   VcPolicy   = 0,
  parameter  int   VcGroups   = 1,
  parameter  logic Urgent     = 1'b0,
  localparam int   DataBits   = 8 * LinkBytes,
  localparam int   ClassBits  = torus_pkg::ClassBits
) (
  input  wire                            clk_i,
  input  wire                            rst_i,
  input  wire torus_pkg::setup_t         setup_i,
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
  localparam int Tokens = torus_pkg::FifoTokens;

  logic             take, unused_partway, header_end, packet_end;
  logic [2:0]       size;
  logic [63:0]      header;
  logic [3:0]       unused_vc;
  logic [4:0]       header_flags;
  torus_pkg::head_t arriving;

  assign take    = valid_i && ready_o;
  assign flags_o = {1'b0, header_flags};  // never FRAMING, since a sender may pause

  torus_framer #(.LinkBytes(LinkBytes)) u_framer (
    .clk_i,
    .rst_i,
    .take_i      (take),
    .shift_i     (take),
    .data_i,
    .partway_o   (unused_partway),
    .header_end_o(header_end),
    .header_o    (header),
    .packet_end_o(packet_end),
    .size_o      (size)
  );

  torus_header_check #(
    .DynamicVcs(DynamicVcs),
    .VcPolicy  (VcPolicy),
    .VcGroups  (VcGroups),
    .Injected  (1'b1),
    .Urgent    (Urgent)
  ) u_check (
    .setup_i,
    .port_i  (6'b0),
    .valid_i (header_end),
    .header_i(header),
    .head_o  (arriving),
    .vc_o    (unused_vc),
    .flags_o (header_flags)
  );

  torus_pkg::head_t    head;
  torus_pkg::request_t pick;
  logic [2:0]          backlog, started_size;
  logic                waiting, ready, picked, requested_q, granted, started;
  logic                unused_all_started, unused_poisoned, unused_starved;

  assign granted = grant_i || request_o.to_discard;

  torus_queue #(
    .LinkBytes(LinkBytes),
    .Tokens   (Tokens),
    .Packets  (Tokens),
    .Options  (Urgent ? 8'h0 : torus_pkg::head_options(VcPolicy, Groups, 0, Zones))
  ) u_queue (
    .clk_i,
    .rst_i,
    .write_i      (take),
    .data_i,
    .write_head_i (header_end),
    .head_i       (arriving),
    .commit_i     (packet_end),
    .bad_i        (1'b0),
    .settled_i    (1'b0),
    .all_started_o(unused_all_started),
    .waiting_o    (waiting),
    .ready_o      (ready),
    .head_o       (head),
    .backlog_o    (backlog),
    .requested_i  (requested_q),
    .grant_i      (granted),
    .started_o    (started),
    .size_o       (started_size),
    .data_o,
    .poisoned_o   (unused_poisoned)
  );

  torus_route #(.Urgent(Urgent), .Guard(Guard), .VcPolicy(VcPolicy)) u_route (
    .clk_i,
    .rst_i,
    .straight_i     (6'b0),
    .waiting_i      (waiting),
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

  logic [5:0] held_q, held_d;

  assign held_d = held_q - (started ? 6'(started_size) + 6'd1 : '0) +
                  (packet_end ? 6'(size) + 6'd1 : '0);

  always_ff @(posedge clk_i) begin
    held_q        <= held_d;
    ready_o       <= held_d <= 6'(Tokens - 8);  // I2; nothing is added partway through a packet
    request_o     <= pick;
    requested_q   <= picked && !rst_i;
    trace_grant_o <= !granted ? '0 : {4'd0, torus_pkg::target_code(
        request_o.to_ports, request_o.to_receive, request_o.to_discard)};
    if (rst_i || !picked) begin
      request_o.to_ports   <= '0;
      request_o.to_receive <= 1'b0;
      request_o.to_discard <= 1'b0;
    end
    if (rst_i) begin
      held_q        <= '0;
      ready_o       <= 1'b0;
      trace_grant_o <= '0;
    end
  end

`ifdef TORUS_COVER
  `include "cover/torus_inject.svh"
`endif
endmodule

`default_nettype wire
