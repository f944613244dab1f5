// A torus of SizeX x SizeY x SizeZ nodes that carries frames.
//
// Each port but the clocks and resets is that of torus_axis_node, once for each node. The node at
// (x, y, z) has element x + SizeX * (y + SizeY * z).
`default_nettype none

module torus_axis_network #(
  parameter integer Channels     = 1,
  parameter integer Interleave   = 0,
  parameter integer OneClock     = 0,
  parameter integer SelfBoot     = 1,
  parameter integer SizeX        = 2,
  parameter integer SizeY        = 2,
  parameter integer SizeZ        = 1,
  parameter integer MeshX        = 0,
  parameter integer MeshY        = 0,
  parameter integer MeshZ        = 0,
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
  input  wire                                              clk_i,
  input  wire                                              rst_i,
  input  wire                                              aclk,
  input  wire                                              aresetn,

  input  wire [SizeX*SizeY*SizeZ*Channels*8*LinkBytes-1:0] s_axis_tdata,
  input  wire [SizeX*SizeY*SizeZ*Channels*LinkBytes-1:0]   s_axis_tkeep,
  input  wire [SizeX*SizeY*SizeZ*Channels-1:0]             s_axis_tlast,
  input  wire [SizeX*SizeY*SizeZ*Channels*24-1:0]          s_axis_tdest,
  input  wire [SizeX*SizeY*SizeZ*Channels-1:0]             s_axis_tvalid,
  output wire [SizeX*SizeY*SizeZ*Channels-1:0]             s_axis_tready,

  output wire [SizeX*SizeY*SizeZ*Channels*8*LinkBytes-1:0] m_axis_tdata,
  output wire [SizeX*SizeY*SizeZ*Channels*LinkBytes-1:0]   m_axis_tkeep,
  output wire [SizeX*SizeY*SizeZ*Channels-1:0]             m_axis_tlast,
  output wire [SizeX*SizeY*SizeZ*Channels-1:0]             m_axis_tuser,
  output wire [SizeX*SizeY*SizeZ*Channels*24-1:0]          m_axis_tid,
  output wire [SizeX*SizeY*SizeZ*Channels-1:0]             m_axis_tvalid,
  input  wire [SizeX*SizeY*SizeZ*Channels-1:0]             m_axis_tready,

  input  wire [SizeX*SizeY*SizeZ-1:0]                      s_apb_psel,
  input  wire [SizeX*SizeY*SizeZ-1:0]                      s_apb_penable,
  input  wire [SizeX*SizeY*SizeZ-1:0]                      s_apb_pwrite,
  input  wire [SizeX*SizeY*SizeZ*12-1:0]                   s_apb_paddr,
  input  wire [SizeX*SizeY*SizeZ*32-1:0]                   s_apb_pwdata,
  output wire [SizeX*SizeY*SizeZ*32-1:0]                   s_apb_prdata,
  output wire [SizeX*SizeY*SizeZ-1:0]                      s_apb_pready,
  output wire [SizeX*SizeY*SizeZ-1:0]                      s_apb_pslverr,
  output wire [SizeX*SizeY*SizeZ-1:0]                      irq_o
);
  localparam integer Nodes    = SizeX * SizeY * SizeZ;
  localparam integer DataBits = 8 * LinkBytes;
  localparam integer LinkBits = 1 + DataBits + 8 + 2 + 2;

  wire [LinkBits-1:0] sent[0:6*Nodes-1];  // all link outputs of port p of node n, at 6n + p

  genvar n, p;
  generate
    for (n = 0; n < Nodes; n = n + 1) begin : g_node
      localparam integer X = n % SizeX;
      localparam integer Y = n / SizeX % SizeY;
      localparam integer Z = n / SizeX / SizeY;

      wire [5:0]            valid_in, valid_out;
      wire [6*DataBits-1:0] data_in, data_out;
      wire [6*8-1:0]        refund_in, refund_out;
      wire [6*2-1:0]        guard_in, guard_out, start_in, start_out;

      // L1, with a link delay of 1
      for (p = 0; p < 6; p = p + 1) begin : g_port
        localparam integer Size     = p < 2 ? SizeX : p < 4 ? SizeY : SizeZ;
        localparam integer Mesh     = p < 2 ? MeshX : p < 4 ? MeshY : MeshZ;
        localparam integer Stride   = p < 2 ? 1 : p < 4 ? SizeX : SizeX * SizeY;
        localparam integer Own      = p < 2 ? X : p < 4 ? Y : Z;
        localparam integer Next     = p % 2 == 0 ? Own + 1 : Own - 1;
        localparam integer Neighbor = n + ((Next + Size) % Size - Own) * Stride;
        localparam         Wired    = Size > 1 && (Mesh == 0 || (Next >= 0 && Next < Size));

        assign sent[6*n+p] = {valid_out[p], data_out[p*DataBits+:DataBits], refund_out[8*p+:8],
                              guard_out[2*p+:2], start_out[2*p+:2]};
        assign {valid_in[p], data_in[p*DataBits+:DataBits], refund_in[8*p+:8], guard_in[2*p+:2],
                start_in[2*p+:2]} = Wired ? sent[6*Neighbor+(p^1)] : {LinkBits{1'b0}};
      end

      torus_axis_node #(
        .Channels    (Channels),
        .Interleave  (Interleave),
        .OneClock    (OneClock),
        .SelfBoot    (SelfBoot),
        .SizeX       (SizeX),
        .SizeY       (SizeY),
        .SizeZ       (SizeZ),
        .MeshX       (MeshX),
        .MeshY       (MeshY),
        .MeshZ       (MeshZ),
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
        .clk_i        (clk_i),
        .rst_i        (rst_i),
        .place_i      ({Z[7:0], Y[7:0], X[7:0]}),
        .link_valid_i (valid_in),
        .link_data_i  (data_in),
        .link_refund_i(refund_in),
        .link_guard_i (guard_in),
        .link_start_i (start_in),
        .link_valid_o (valid_out),
        .link_data_o  (data_out),
        .link_refund_o(refund_out),
        .link_guard_o (guard_out),
        .link_start_o (start_out),
        .aclk         (aclk),
        .aresetn      (aresetn),
        .s_axis_tdata (s_axis_tdata[n*Channels*DataBits+:Channels*DataBits]),
        .s_axis_tkeep (s_axis_tkeep[n*Channels*LinkBytes+:Channels*LinkBytes]),
        .s_axis_tlast (s_axis_tlast[n*Channels+:Channels]),
        .s_axis_tdest (s_axis_tdest[n*Channels*24+:Channels*24]),
        .s_axis_tvalid(s_axis_tvalid[n*Channels+:Channels]),
        .s_axis_tready(s_axis_tready[n*Channels+:Channels]),
        .m_axis_tdata (m_axis_tdata[n*Channels*DataBits+:Channels*DataBits]),
        .m_axis_tkeep (m_axis_tkeep[n*Channels*LinkBytes+:Channels*LinkBytes]),
        .m_axis_tlast (m_axis_tlast[n*Channels+:Channels]),
        .m_axis_tuser (m_axis_tuser[n*Channels+:Channels]),
        .m_axis_tid   (m_axis_tid[n*Channels*24+:Channels*24]),
        .m_axis_tvalid(m_axis_tvalid[n*Channels+:Channels]),
        .m_axis_tready(m_axis_tready[n*Channels+:Channels]),
        .s_apb_psel   (s_apb_psel[n]),
        .s_apb_penable(s_apb_penable[n]),
        .s_apb_pwrite (s_apb_pwrite[n]),
        .s_apb_paddr  (s_apb_paddr[n*12+:12]),
        .s_apb_pwdata (s_apb_pwdata[n*32+:32]),
        .s_apb_prdata (s_apb_prdata[n*32+:32]),
        .s_apb_pready (s_apb_pready[n]),
        .s_apb_pslverr(s_apb_pslverr[n]),
        .irq_o        (irq_o[n])
      );
    end
  endgenerate
endmodule

`default_nettype wire
