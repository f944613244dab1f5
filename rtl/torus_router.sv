// Wires sources (inputs, injection FIFOs) to targets (output ports, reception FIFOs).
`default_nettype none

module torus_router #(
  parameter  int LinkBytes    = 8,
  parameter  int DynamicVcs   = 2,
  parameter  int BufferTokens = 32,
  parameter  int InjectFifos  = 6,
  parameter  int ReceiveFifos = 6,
  parameter  int Transfers    = 2,
  localparam int DataBits     = 8 * LinkBytes,
  localparam int VcNumbers    = DynamicVcs < 2 ? 4 : DynamicVcs + 2,
  localparam int Ports        = torus_pkg::Ports,
  localparam int Sources      = Ports + InjectFifos + 1,
  localparam int FlagBits     = torus_pkg::FlagBits
) (
  input  wire                                  clk_i,
  input  wire                                  rst_i,
  input  wire torus_pkg::setup_t               setup_i,
  input  wire  [Ports-1:0]                     link_valid_i,
  input  wire  [Ports*DataBits-1:0]            link_data_i,
  input  wire  [Ports*8-1:0]                   link_refund_i,
  output logic [Ports-1:0]                     link_valid_o,
  output logic [Ports*DataBits-1:0]            link_data_o,
  output logic [Ports*8-1:0]                   link_refund_o,
  input  wire  [InjectFifos:0]                 inject_valid_i,
  input  wire  [(InjectFifos+1)*DataBits-1:0]  inject_data_i,
  output logic [InjectFifos:0]                 inject_ready_o,
  output logic [ReceiveFifos:0]                receive_valid_o,
  output logic [ReceiveFifos:0]                receive_last_o,
  output logic [(ReceiveFifos+1)*DataBits-1:0] receive_data_o,
  input  wire  [ReceiveFifos:0]                receive_ready_i,
  output logic [FlagBits-1:0]                  flags_o,
  output logic [Ports-1:0]                     started_o,        // with each packet's VC and size
  output logic [Ports*4-1:0]                   started_vcs_o,
  output logic [Ports*3-1:0]                   started_sizes_o,
  output logic [Sources*8-1:0]                 trace_grant_o,
  output logic [Ports*VcNumbers*8-1:0]         trace_tokens_o
);
  localparam int RequestBits = torus_pkg::RequestBits;
  localparam int Fifos       = InjectFifos + 1;

  torus_pkg::offer_t     offer, grant_offer;
  logic [ReceiveFifos:0] receive_open;

  // An element for each source
  wire [RequestBits-1:0]      requests[Sources];
  wire [Ports-1:0]            link_asks[Sources];
  wire [Ports-1:0]            link_grants[Sources];
  wire [1:0]                  receive_grants[Sources];  // by the priority FIFO, by an ordinary one
  wire [DataBits-1:0]         receive_lanes[Sources];
  wire [Sources*FlagBits-1:0] flags;

  // An element for each input
  wire [Transfers-1:0]          next_transfers[Ports];
  wire [Transfers*DataBits-1:0] transfer_lanes[Ports];
  wire [DataBits-1:0]           priority_lanes[Ports];

  torus_select #(.Count(Sources), .Width(FlagBits)) u_any_flag (
    .select_i({Sources{1'b1}}), .words_i(flags), .word_o(flags_o)
  );

  for (genvar p = 0; p < Ports; p++) begin : g_input
    torus_input #(
      .Port        (p),
      .LinkBytes   (LinkBytes),
      .DynamicVcs  (DynamicVcs),
      .BufferTokens(BufferTokens),
      .Transfers   (Transfers)
    ) u_input (
      .clk_i,
      .rst_i,
      .setup_i,
      .link_valid_i           (link_valid_i[p]),
      .link_data_i            (link_data_i[p*DataBits+:DataBits]),
      .link_refund_o          (link_refund_o[8*p+:8]),
      .flags_o                (flags[p*FlagBits+:FlagBits]),
      .offer_i                (offer),
      .receive_open_i         (receive_open[p%ReceiveFifos]),
      .priority_receive_open_i(receive_open[ReceiveFifos]),
      .request_o              (requests[p]),
      .next_transfer_o        (next_transfers[p]),
      .link_grant_i           (link_grants[p] != '0),
      .receive_grant_i        (receive_grants[p] != '0),
      .transfer_data_o        (transfer_lanes[p]),
      .receive_data_o         (receive_lanes[p]),
      .priority_data_o        (priority_lanes[p]),
      .trace_grant_o          (trace_grant_o[8*p+:8])
    );
  end

  for (genvar f = 0; f < Fifos; f++) begin : g_inject
    localparam int   Source = Ports + f;
    localparam logic Urgent = f == InjectFifos;

    torus_inject #(.LinkBytes(LinkBytes), .DynamicVcs(DynamicVcs), .Urgent(Urgent)) u_inject (
      .clk_i,
      .rst_i,
      .setup_i,
      .valid_i       (inject_valid_i[f]),
      .data_i        (inject_data_i[f*DataBits+:DataBits]),
      .ready_o       (inject_ready_o[f]),
      .flags_o       (flags[Source*FlagBits+:FlagBits]),
      .offer_i       (offer),
      .receive_open_i(receive_open[Urgent?ReceiveFifos : f%ReceiveFifos]),
      .request_o     (requests[Source]),
      .grant_i       (link_grants[Source] != '0 || receive_grants[Source] != '0),
      .data_o        (receive_lanes[Source]),
      .trace_grant_o (trace_grant_o[8*Source+:8])
    );

    assign receive_grants[Source][Urgent?0 : 1] = 1'b0;
  end

  logic [Ports-1:0]   free_to_choose, free_to_grant;
  logic [Ports*4-1:0] rooms;
  logic [Ports*2-1:0] escape_rooms, priority_rooms;

  torus_offer u_offer (
    .free_to_choose_i(free_to_choose),
    .free_to_grant_i (free_to_grant),
    .rooms_i         (rooms),
    .escape_rooms_i  (escape_rooms),
    .priority_rooms_i(priority_rooms),
    .choose_o        (offer),
    .grant_o         (grant_offer)
  );

  for (genvar s = 0; s < Sources; s++) begin : g_recheck
    torus_recheck u_recheck (
      .request_i      (requests[s]),
      .transfer_free_i(s >= Ports || next_transfers[s%Ports] != '0),
      .offer_i        (grant_offer),
      .ports_o        (link_asks[s])
    );
  end

  for (genvar p = 0; p < Ports; p++) begin : g_output
    localparam int Inputs     = Ports - 1;  // no packet turns back (H4)
    localparam int InputLanes = Inputs * Transfers;

    logic [(Sources-1)*RequestBits-1:0]     port_requests;
    logic [Sources-2:0]                     asks, grants;
    logic [InputLanes-1:0]                  port_transfers;
    logic [(InputLanes+Fifos)*DataBits-1:0] lanes;

    assign link_grants[p][p] = 1'b0;

    for (genvar i = 0; i < Sources - 1; i++) begin : g_source
      localparam int Source = i < p ? i : i + 1;

      assign port_requests[i*RequestBits+:RequestBits] = requests[Source];
      assign asks[i]                                   = link_asks[Source][p];
      assign link_grants[Source][p]                    = grants[i];
      if (i < Inputs) begin : g_link
        assign port_transfers[i*Transfers+:Transfers]          = next_transfers[Source];
        assign lanes[i*Transfers*DataBits+:Transfers*DataBits] = transfer_lanes[Source];
      end else begin : g_fifo
        assign lanes[(InputLanes+i-Inputs)*DataBits+:DataBits] = receive_lanes[Source];
      end
    end

    torus_output #(
      .Port        (p),
      .LinkBytes   (LinkBytes),
      .DynamicVcs  (DynamicVcs),
      .BufferTokens(BufferTokens),
      .InjectFifos (InjectFifos),
      .Transfers   (Transfers)
    ) u_output (
      .clk_i,
      .rst_i,
      .inject_share_i  (setup_i.inject_share),
      .free_to_choose_o(free_to_choose[p]),
      .free_to_grant_o (free_to_grant[p]),
      .room_o          (rooms[4*p+:4]),
      .escape_room_o   (escape_rooms[2*p+:2]),
      .priority_room_o (priority_rooms[2*p+:2]),
      .asks_i          (asks),
      .requests_i      (port_requests),
      .next_transfers_i(port_transfers),
      .grant_o         (grants),
      .lanes_i         (lanes),
      .link_valid_o    (link_valid_o[p]),
      .link_data_o     (link_data_o[p*DataBits+:DataBits]),
      .link_refund_i   (link_refund_i[8*p+:8]),
      .started_o       (started_o[p]),
      .vc_o            (started_vcs_o[4*p+:4]),
      .size_o          (started_sizes_o[3*p+:3]),
      .trace_tokens_o  (trace_tokens_o[p*VcNumbers*8+:VcNumbers*8])
    );
  end

  // R2: an ordinary FIFO serves every ReceiveFifos-th input and injection FIFO. The priority FIFO
  // serves every input, and the priority injection FIFO.
  for (genvar r = 0; r <= ReceiveFifos; r++) begin : g_receive
    localparam logic Urgent = r == ReceiveFifos;
    localparam int   Stride = Urgent ? 1 : ReceiveFifos;
    localparam int   Inputs = Urgent ? Ports : (Ports - r + Stride - 1) / Stride;
    localparam int   Count  = Inputs + (Urgent ? 1 : (InjectFifos - r + Stride - 1) / Stride);

    logic [Count*RequestBits-1:0] fifo_requests;
    logic [Count-1:0]             grants;
    logic [Count*DataBits-1:0]    lanes;

    for (genvar i = 0; i < Count; i++) begin : g_source
      localparam int Source =
          i < Inputs ? (Urgent ? i : r + i * Stride)
                     : Ports + (Urgent ? InjectFifos : r + (i - Inputs) * Stride);

      assign fifo_requests[i*RequestBits+:RequestBits] = requests[Source];
      assign receive_grants[Source][Urgent?1 : 0]      = grants[i];
      if (Urgent && i < Inputs) begin : g_priority_vc
        assign lanes[i*DataBits+:DataBits] = priority_lanes[Source];
      end else begin : g_ordinary
        assign lanes[i*DataBits+:DataBits] = receive_lanes[Source];
      end
    end

    torus_receive #(.LinkBytes(LinkBytes), .Sources(Count), .Urgent(Urgent)) u_receive (
      .clk_i,
      .rst_i,
      .open_o    (receive_open[r]),
      .requests_i(fifo_requests),
      .grant_o   (grants),
      .lanes_i   (lanes),
      .valid_o   (receive_valid_o[r]),
      .last_o    (receive_last_o[r]),
      .data_o    (receive_data_o[r*DataBits+:DataBits]),
      .ready_i   (receive_ready_i[r])
    );
  end
endmodule

`default_nettype wire
