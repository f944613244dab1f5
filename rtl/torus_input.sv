// One input port: sorts arriving packets into VCs, and makes one request a cycle for them (A4).
`default_nettype none

module torus_input #(
  parameter  int Port         = 0,
  parameter  int LinkBytes    = 8,
  parameter  int DynamicVcs   = 2,
  parameter  int BufferTokens = 32,
  parameter  int Transfers    = 2,
  localparam int DataBits     = 8 * LinkBytes
) (
  input  wire                            clk_i,
  input  wire                            rst_i,
  input  wire torus_pkg::setup_t         setup_i,
  input  wire                            link_valid_i,
  input  wire  [DataBits-1:0]            link_data_i,
  output logic [7:0]                     link_refund_o,
  output logic [torus_pkg::FlagBits-1:0] flags_o,

  input  wire torus_pkg::offer_t         offer_i,
  input  wire                            receive_open_i,
  input  wire                            priority_receive_open_i,
  output torus_pkg::request_t            request_o,
  output logic [Transfers-1:0]           next_transfer_o,
  input  wire                            link_grant_i,
  input  wire                            receive_grant_i,

  output logic [Transfers*DataBits-1:0]  transfer_data_o,
  output logic [DataBits-1:0]            receive_data_o,
  output logic [DataBits-1:0]            priority_data_o,
  output logic [7:0]                     trace_grant_o
);
  localparam int Vcs           = DynamicVcs + 2;
  localparam int HeaderBeats   = LinkBytes < 8 ? 8 / LinkBytes : 1;
  localparam int PriorityIndex = DynamicVcs < 2 ? DynamicVcs + 1 : torus_pkg::PriorityVc;
  localparam int RequestBits   = torus_pkg::RequestBits;
  localparam logic [Vcs-1:0] PriorityMask = Vcs'(1 << PriorityIndex);

  // Arrival

  logic             partway, take, header_end, unused_packet_end;
  logic [2:0]       unused_size;
  logic [63:0]      header;
  logic [3:0]       header_vc;
  torus_pkg::head_t arriving;

  assign take       = link_valid_i || partway;
  assign flags_o[5] = partway && !link_valid_i;  // L2

  torus_framer #(.LinkBytes(LinkBytes)) u_framer (
    .clk_i,
    .rst_i,
    .take_i      (take),
    .shift_i     (1'b1),
    .data_i      (link_data_i),
    .partway_o   (partway),
    .header_end_o(header_end),
    .header_o    (header),
    .packet_end_o(unused_packet_end),
    .size_o      (unused_size)
  );

  torus_header_check #(.DynamicVcs(DynamicVcs), .BackHint(6'(1 << Port))) u_check (
    .setup_i,
    .valid_i (header_end),
    .header_i(header),
    .head_o  (arriving),
    .vc_o    (header_vc),
    .flags_o (flags_o[4:0])
  );

  logic                store;
  logic [DataBits-1:0] stored_beat;
  logic [3:0]          storing_vc, storing_vc_q;

  // On a narrow link the first beat has to wait for the rest of the header, which names its VC.
  if (HeaderBeats > 1) begin : g_narrow
    logic [HeaderBeats-2:0] taken_q;
    always_ff @(posedge clk_i) taken_q <= rst_i ? '0 : (HeaderBeats - 1)'({taken_q, take});
    assign store       = taken_q[HeaderBeats-2];
    assign stored_beat = header[DataBits-1:0];
  end else begin : g_wide
    assign store       = take;
    assign stored_beat = link_data_i;
  end

  assign storing_vc = header_end ? header_vc : storing_vc_q;
  always_ff @(posedge clk_i) storing_vc_q <= storing_vc;

  // The VCs

  logic [Vcs-1:0]             picked, chosen, requested_q, started;
  logic [3*Vcs-1:0]           backlogs;
  logic [Vcs*RequestBits-1:0] picks;
  logic [Vcs*DataBits-1:0]    vc_data;
  logic [Vcs*8-1:0]           refunds;
  logic [Vcs*4-1:0]           numbers;
  logic                       granted, transfer_free;

  assign granted = link_grant_i || receive_grant_i || request_o.to_discard;

  for (genvar i = 0; i < Vcs; i++) begin : g_vc
    localparam int   Vc     = torus_pkg::vc_number(DynamicVcs, i);
    localparam logic Urgent = Vc == torus_pkg::PriorityVc;
    localparam logic Bubble = Vc == torus_pkg::EscapeVc || Urgent;

    logic [torus_pkg::HeadBits-1:0] head;
    logic [2:0]                     backlog;
    logic                           ready, arrives;

    assign arrives = header_end && header_vc == 4'(Vc);

    torus_queue #(
      .LinkBytes(LinkBytes),
      .Tokens   (BufferTokens),
      .Packets  (Bubble ? BufferTokens / 8 : BufferTokens)
    ) u_queue (
      .clk_i,
      .rst_i,
      .write_i     (store && storing_vc == 4'(Vc)),
      .data_i      (stored_beat),
      .write_head_i(arrives),
      .head_i      (arriving),
      .commit_i    (arrives),
      .ready_o     (ready),
      .head_o      (head),
      .backlog_o   (backlog),
      .requested_i (requested_q[i]),
      .grant_i     (requested_q[i] && granted),
      .started_o   (started[i]),
      .data_o      (vc_data[i*DataBits+:DataBits])
    );

    torus_route #(.Urgent(Urgent), .Continues(Bubble ? 6'(1 << (Port ^ 1)) : 6'b0)) u_route (
      .ready_i        (ready),
      .head_i         (head),
      .backlog_i      (backlog),
      .transfer_free_i(transfer_free),
      .receive_open_i (Urgent ? priority_receive_open_i : receive_open_i),
      .offer_i,
      .picked_o       (picked[i]),
      .request_o      (picks[i*RequestBits+:RequestBits])
    );

    assign {backlogs[2*Vcs+i], backlogs[Vcs+i], backlogs[i]} = backlog;
    assign numbers[4*i+:4] = 4'(Vc);
    assign refunds[8*i+:8] = {4'(Vc), Bubble ? 4'd8 : 4'(head[2:0]) + 4'd1};  // its size (T6)
  end

  // The request

  logic [RequestBits-1:0] request_d;
  logic [7:0]             refund_d;
  logic [3:0]             requested_number;

  torus_arbiter #(.Count(Vcs)) u_arbiter (
    .clk_i,
    .rst_i,
    .request_i(picked),
    .urgent_i (PriorityMask),
    .backlog_i(backlogs),
    .winner_o (chosen),
    .advance_i(granted),
    .granted_i(requested_q)
  );

  torus_select #(.Count(Vcs), .Width(RequestBits)) u_request (
    .select_i(chosen), .words_i(picks), .word_o(request_d)
  );
  torus_select #(.Count(Vcs), .Width(8)) u_refund (
    .select_i(started), .words_i(refunds), .word_o(refund_d)
  );
  torus_select #(.Count(Vcs), .Width(4)) u_number (
    .select_i(requested_q), .words_i(numbers), .word_o(requested_number)
  );

  always_ff @(posedge clk_i) begin
    request_o     <= request_d;
    requested_q   <= chosen;
    link_refund_o <= refund_d;
    trace_grant_o <= !granted ? '0 : {requested_number, torus_pkg::target_code(
        request_o.to_ports, request_o.to_receive, request_o.to_discard)};
    if (rst_i) begin
      request_o.to_ports   <= '0;
      request_o.to_receive <= 1'b0;
      request_o.to_discard <= 1'b0;
      requested_q          <= '0;
      link_refund_o        <= '0;
      trace_grant_o        <= '0;
    end
  end

  // The ways out

  torus_transfers #(.LinkBytes(LinkBytes), .Vcs(Vcs), .Transfers(Transfers)) u_transfers (
    .clk_i,
    .rst_i,
    .vc_data_i       (vc_data),
    .requested_vc_i  (requested_q),
    .size_i          (request_o.size),
    .grant_i         (link_grant_i),
    .free_to_choose_o(transfer_free),
    .next_o          (next_transfer_o),
    .data_o          (transfer_data_o)
  );

  // All ordinary VCs share one reception FIFO (R2), so one path serves them.
  logic [Vcs-1:0] receiving_q;
  always_ff @(posedge clk_i) if (receive_grant_i && !request_o.urgent) receiving_q <= requested_q;

  torus_select #(.Count(Vcs), .Width(DataBits)) u_receive (
    .select_i(receiving_q & ~PriorityMask), .words_i(vc_data), .word_o(receive_data_o)
  );

  assign priority_data_o = vc_data[PriorityIndex*DataBits+:DataBits];
endmodule

`default_nettype wire
