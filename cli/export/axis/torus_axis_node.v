// A router with its boot logic, AXI4-Stream for frames and APB for the registers. The rules F are in
// docs/spec/frames.md. The stream ports have an element for each channel.
`default_nettype none

module torus_axis_node #(
  parameter integer Channels     = 1,  // the second rides the priority VC
  parameter integer Interleave   = 0,  // 1: frames of different senders may alternate
  parameter integer OneClock     = 0,  // 1: aclk is clk_i, so nothing is synchronized
  parameter integer SelfBoot     = 1,  // 0: the host writes the set-up registers
  parameter integer SizeX        = 2,
  parameter integer SizeY        = 2,
  parameter integer SizeZ        = 1,
  parameter integer MeshX        = 0,
  parameter integer MeshY        = 0,
  parameter integer MeshZ        = 0,
  parameter integer LinkDelay    = 1,  // 1 plus the registers on a link
  parameter integer LinkBytes    = 8,
  parameter integer DynamicVcs   = 2,
  parameter integer BufferTokens = 32,
  parameter integer InjectFifos  = 6,
  parameter integer ReceiveFifos = 6,
  parameter integer Transfers    = 2,
  parameter integer Counters     = 1,
  parameter integer Reliable     = 0,
  parameter integer Deposit      = 1,
  parameter integer Zones        = 1,
  parameter integer Guard        = 1,
  parameter integer VcPolicy     = 0,
  parameter integer VcGroups     = 1,
  parameter integer Dimensions   = 3,
  parameter integer MaxChunks    = 8,
  parameter integer FifoTokens   = 32,
  parameter integer Priority     = 1,
  parameter integer Pipeline     = 0,
  parameter integer Arbitration  = 0
) (
  input  wire                            clk_i,
  input  wire                            rst_i,
  input  wire [23:0]                     place_i,
  input  wire [5:0]                      link_valid_i,
  input  wire [6*8*LinkBytes-1:0]        link_data_i,
  input  wire [6*8-1:0]                  link_refund_i,
  input  wire [6*2-1:0]                  link_guard_i,
  input  wire [6*2-1:0]                  link_start_i,
  output wire [5:0]                      link_valid_o,
  output wire [6*8*LinkBytes-1:0]        link_data_o,
  output wire [6*8-1:0]                  link_refund_o,
  output wire [6*2-1:0]                  link_guard_o,
  output wire [6*2-1:0]                  link_start_o,

  input  wire                            aclk,
  input  wire                            aresetn,

  input  wire [Channels*8*LinkBytes-1:0] s_axis_tdata,
  input  wire [Channels*LinkBytes-1:0]   s_axis_tkeep,
  input  wire [Channels-1:0]             s_axis_tlast,
  input  wire [Channels*24-1:0]          s_axis_tdest,
  input  wire [Channels-1:0]             s_axis_tvalid,
  output wire [Channels-1:0]             s_axis_tready,

  output wire [Channels*8*LinkBytes-1:0] m_axis_tdata,
  output wire [Channels*LinkBytes-1:0]   m_axis_tkeep,
  output wire [Channels-1:0]             m_axis_tlast,
  output wire [Channels-1:0]             m_axis_tuser,
  output wire [Channels*24-1:0]          m_axis_tid,
  output wire [Channels-1:0]             m_axis_tvalid,
  input  wire [Channels-1:0]             m_axis_tready,

  input  wire                            s_apb_psel,
  input  wire                            s_apb_penable,
  input  wire                            s_apb_pwrite,
  input  wire [11:0]                     s_apb_paddr,
  input  wire [31:0]                     s_apb_pwdata,
  output wire [31:0]                     s_apb_prdata,
  output wire                            s_apb_pready,
  output wire                            s_apb_pslverr,
  output wire                            irq_o
);
  localparam integer DataBits = 8 * LinkBytes;
  localparam integer Oodet    = 1;

  // Verilog-2005 has no $error, so the name of a module that does not exist is the message.
  generate
    if (Channels < 1 || Channels > 1 + Priority) begin : g_bad_channels
      Channels_must_be_1_or_with_Priority_2 u_error ();
    end
    if (VcPolicy == Oodet) begin : g_bad_policy
      frames_need_a_VcPolicy_that_keeps_packets_in_order_and_oodet_does_not u_error ();
    end
    if (LinkBytes == 32 && MaxChunks == 1) begin : g_bad_packets
      a_packet_of_one_beat_has_no_room_for_a_frame_so_raise_MaxChunks u_error ();
    end
    if (SizeX < 1 || SizeX > 256 || SizeY < 1 || SizeY > 256 || SizeZ < 1 || SizeZ > 256)
    begin : g_bad_size
      SizeX_SizeY_and_SizeZ_must_be_1_to_256 u_error ();
    end
    if ((Dimensions < 2 && SizeY > 1) || (Dimensions < 3 && SizeZ > 1)) begin : g_bad_shape
      a_Size_above_1_needs_more_Dimensions u_error ();
    end
  endgenerate

  // The registers

  wire                crossing_rst, host_rst, running, host_running;
  wire                boot_write, unused_booted, reg_read, reg_write, router_error, frame_error;
  wire                access, access_writes, access_refused;
  wire [7:0]          boot_address, reg_address;
  wire [11:0]         access_address;
  wire [23:0]         place, limits;
  wire [31:0]         boot_data, access_data, answer, reg_write_data, reg_read_data;
  wire [Channels-1:0] bad_dest, bad_frame;
  reg                 irq_q;

  torus_host_reset u_host_reset (
    .clk_i         (clk_i),
    .rst_i         (rst_i),
    .crossing_rst_o(crossing_rst),
    .aclk          (aclk),
    .host_rst_o    (host_rst)
  );

  torus_boot #(
    .SizeX     (SizeX),
    .SizeY     (SizeY),
    .SizeZ     (SizeZ),
    .MeshX     (MeshX),
    .MeshY     (MeshY),
    .MeshZ     (MeshZ),
    .LinkDelay (LinkDelay),
    .LinkBytes (LinkBytes),
    .DynamicVcs(DynamicVcs),
    .Reliable  (Reliable),
    .MaxChunks (MaxChunks),
    .VcPolicy  (VcPolicy),
    .VcGroups  (VcGroups)
  ) u_boot (
    .clk_i        (clk_i),
    .rst_i        (rst_i),
    .place_i      (place_i),
    .reg_write_o  (boot_write),
    .reg_address_o(boot_address),
    .reg_data_o   (boot_data),
    .booted_o     (unused_booted)
  );

  torus_apb_bridge #(.OneClock(OneClock)) u_apb (
    .aclk          (aclk),
    .aresetn       (aresetn),
    .host_rst_i    (host_rst),
    .s_apb_psel    (s_apb_psel),
    .s_apb_penable (s_apb_penable),
    .s_apb_pwrite  (s_apb_pwrite),
    .s_apb_paddr   (s_apb_paddr),
    .s_apb_pwdata  (s_apb_pwdata),
    .s_apb_prdata  (s_apb_prdata),
    .s_apb_pready  (s_apb_pready),
    .s_apb_pslverr (s_apb_pslverr),
    .clk_i         (clk_i),
    .crossing_rst_i(crossing_rst),
    .open_i        (SelfBoot == 0 || running),
    .access_o      (access),
    .write_o       (access_writes),
    .address_o     (access_address),
    .data_o        (access_data),
    .refused_i     (access_refused),
    .data_i        (answer)
  );

  torus_axis_regs #(.SizeX(SizeX), .SizeY(SizeY), .SizeZ(SizeZ), .SelfBoot(SelfBoot)) u_regs (
    .clk_i         (clk_i),
    .rst_i         (rst_i),
    .boot_write_i  (SelfBoot != 0 && boot_write),
    .boot_address_i(boot_address),
    .boot_data_i   (boot_data),
    .access_i      (access),
    .write_i       (access_writes),
    .address_i     (access_address),
    .data_i        (access_data),
    .refused_o     (access_refused),
    .data_o        (answer),
    .reg_read_o    (reg_read),
    .reg_write_o   (reg_write),
    .reg_address_o (reg_address),
    .reg_data_o    (reg_write_data),
    .reg_data_i    (reg_read_data),
    .place_o       (place),
    .limits_o      (limits),
    .running_o     (running),
    .flags_i       ({|bad_frame, |bad_dest}),
    .error_o       (frame_error)
  );

  always @(posedge clk_i) irq_q <= !rst_i && (router_error || frame_error);

  torus_synchronizer #(.OneClock(OneClock)) u_running (
    .clk_i(aclk), .rst_i(host_rst), .value_i(running), .value_o(host_running)
  );
  torus_synchronizer #(.OneClock(OneClock)) u_irq (
    .clk_i(aclk), .rst_i(host_rst), .value_i(irq_q), .value_o(irq_o)
  );

  // The streams. A channel injects into one FIFO, which keeps its packets in order (F3).

  wire [InjectFifos:0]                 inject_valid, inject_ready;
  wire [(InjectFifos+1)*DataBits-1:0]  inject_data;
  wire [ReceiveFifos:0]                receive_valid, receive_last, receive_ready;
  wire [(ReceiveFifos+1)*DataBits-1:0] receive_data;

  wire unused_fifos = ^{inject_ready, receive_valid, receive_last, receive_data};

  genvar c, f;
  generate
    for (f = 1; f < InjectFifos + 2 - Channels; f = f + 1) begin : g_idle_fifo
      assign {inject_valid[f], inject_data[f*DataBits+:DataBits]} = {DataBits + 1{1'b0}};
    end
    if (Channels == 1) begin : g_no_priority
      assign receive_ready[ReceiveFifos] = 1'b1;
    end

    for (c = 0; c < Channels; c = c + 1) begin : g_channel
      localparam integer Inject = c * InjectFifos;
      localparam integer First  = c * ReceiveFifos;
      localparam integer Fifos  = c == 0 ? ReceiveFifos : 1;

      wire                valid, last, ready;
      wire [DataBits-1:0] data;

      torus_packet_merge #(.Fifos(Fifos), .DataBits(DataBits)) u_merge (
        .clk_i  (clk_i),
        .rst_i  (rst_i),
        .valid_i(receive_valid[First+:Fifos]),
        .last_i (receive_last[First+:Fifos]),
        .data_i (receive_data[First*DataBits+:Fifos*DataBits]),
        .ready_o(receive_ready[First+:Fifos]),
        .valid_o(valid),
        .last_o (last),
        .data_o (data),
        .ready_i(ready)
      );

      torus_axis_channel #(
        .LinkBytes (LinkBytes),
        .MaxChunks (MaxChunks),
        .Nodes     (SizeX * SizeY * SizeZ),
        .Interleave(Interleave),
        .OneClock  (OneClock),
        .Vc        (2 + c)
      ) u_channel (
        .aclk           (aclk),
        .aresetn        (aresetn),
        .host_rst_i     (host_rst),
        .host_running_i (host_running),
        .s_axis_tdata   (s_axis_tdata[c*DataBits+:DataBits]),
        .s_axis_tkeep   (s_axis_tkeep[c*LinkBytes+:LinkBytes]),
        .s_axis_tlast   (s_axis_tlast[c]),
        .s_axis_tdest   (s_axis_tdest[c*24+:24]),
        .s_axis_tvalid  (s_axis_tvalid[c]),
        .s_axis_tready  (s_axis_tready[c]),
        .m_axis_tdata   (m_axis_tdata[c*DataBits+:DataBits]),
        .m_axis_tkeep   (m_axis_tkeep[c*LinkBytes+:LinkBytes]),
        .m_axis_tlast   (m_axis_tlast[c]),
        .m_axis_tuser   (m_axis_tuser[c]),
        .m_axis_tid     (m_axis_tid[c*24+:24]),
        .m_axis_tvalid  (m_axis_tvalid[c]),
        .m_axis_tready  (m_axis_tready[c]),
        .clk_i          (clk_i),
        .rst_i          (rst_i),
        .crossing_rst_i (crossing_rst),
        .place_i        (place),
        .limits_i       (limits),
        .bad_dest_o     (bad_dest[c]),
        .bad_frame_o    (bad_frame[c]),
        .inject_valid_o (inject_valid[Inject]),
        .inject_ready_i (inject_ready[Inject]),
        .inject_data_o  (inject_data[Inject*DataBits+:DataBits]),
        .receive_valid_i(valid),
        .receive_last_i (last),
        .receive_data_i (data),
        .receive_ready_o(ready)
      );
    end
  endgenerate

  torus_node #(
    .LinkBytes   (LinkBytes),
    .DynamicVcs  (DynamicVcs),
    .BufferTokens(BufferTokens),
    .InjectFifos (InjectFifos),
    .ReceiveFifos(ReceiveFifos),
    .Transfers   (Transfers),
    .Counters    (Counters),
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
  ) u_node (
    .clk_i          (clk_i),
    .rst_i          (rst_i),
    .link_valid_i   (link_valid_i),
    .link_data_i    (link_data_i),
    .link_refund_i  (link_refund_i),
    .link_guard_i   (link_guard_i),
    .link_start_i   (link_start_i),
    .link_valid_o   (link_valid_o),
    .link_data_o    (link_data_o),
    .link_refund_o  (link_refund_o),
    .link_guard_o   (link_guard_o),
    .link_start_o   (link_start_o),
    .inject_valid_i (inject_valid),
    .inject_data_i  (inject_data),
    .inject_ready_o (inject_ready),
    .receive_valid_o(receive_valid),
    .receive_last_o (receive_last),
    .receive_data_o (receive_data),
    .receive_ready_i(receive_ready),
    .reg_read_i     (reg_read),
    .reg_write_i    (reg_write),
    .reg_address_i  (reg_address),
    .reg_data_i     (reg_write_data),
    .reg_data_o     (reg_read_data),
    .error_o        (router_error),
    // verilator lint_off PINCONNECTEMPTY
    .trace_grant_o  (),
    .trace_tokens_o ()
    // verilator lint_on PINCONNECTEMPTY
  );

`ifdef TORUS_CHECK
  torus_checker #(
    .LinkBytes   (LinkBytes),
    .DynamicVcs  (DynamicVcs),
    .BufferTokens(BufferTokens),
    .InjectFifos (InjectFifos),
    .ReceiveFifos(ReceiveFifos),
    .Transfers   (Transfers),
    .Counters    (Counters),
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
  ) u_checker (
    .clk_i          (u_node.clk_i),
    .rst_i          (u_node.rst_i),
    .link_valid_i   (u_node.link_valid_i),
    .link_data_i    (u_node.link_data_i),
    .link_refund_i  (u_node.link_refund_i),
    .link_guard_i   (u_node.link_guard_i),
    .link_start_i   (u_node.link_start_i),
    .link_valid_o   (u_node.link_valid_o),
    .link_data_o    (u_node.link_data_o),
    .link_refund_o  (u_node.link_refund_o),
    .link_guard_o   (u_node.link_guard_o),
    .link_start_o   (u_node.link_start_o),
    .inject_valid_i (u_node.inject_valid_i),
    .inject_data_i  (u_node.inject_data_i),
    .inject_ready_o (u_node.inject_ready_o),
    .receive_valid_o(u_node.receive_valid_o),
    .receive_last_o (u_node.receive_last_o),
    .receive_data_o (u_node.receive_data_o),
    .receive_ready_i(u_node.receive_ready_i),
    .reg_read_i     (u_node.reg_read_i),
    .reg_write_i    (u_node.reg_write_i),
    .reg_address_i  (u_node.reg_address_i),
    .reg_data_i     (u_node.reg_data_i),
    .reg_data_o     (u_node.reg_data_o),
    .error_o        (u_node.error_o),
    .trace_grant_o  (u_node.trace_grant_o),
    .trace_tokens_o (u_node.trace_tokens_o)
  );
`endif
endmodule

`default_nettype wire
