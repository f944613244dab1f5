// A torus of SizeX x SizeY x SizeZ nodes, which sets itself up after reset.
//
// Each port but the first three is that of torus_node, once for each node. The node at (x, y, z)
// has element x + SizeX * (y + SizeY * z). Until booted_o, no beat is taken and the register bus is
// ignored. If TORUS_CHECK is defined, a torus_checker stands beside each node.
`default_nettype none

module torus_network #(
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
  parameter integer Arbitration  = 0,
  parameter integer Promises     = 0   // a bit for each FIFO whose sender never pauses (Q4)
) (
  input  wire                                                      clk_i,
  input  wire                                                      rst_i,
  output wire                                                      booted_o,

  input  wire [SizeX*SizeY*SizeZ*(InjectFifos+1)-1:0]              inject_valid_i,
  input  wire [SizeX*SizeY*SizeZ*(InjectFifos+1)*8*LinkBytes-1:0]  inject_data_i,
  output wire [SizeX*SizeY*SizeZ*(InjectFifos+1)-1:0]              inject_ready_o,

  output wire [SizeX*SizeY*SizeZ*(ReceiveFifos+1)-1:0]             receive_valid_o,
  output wire [SizeX*SizeY*SizeZ*(ReceiveFifos+1)-1:0]             receive_last_o,
  output wire [SizeX*SizeY*SizeZ*(ReceiveFifos+1)*8*LinkBytes-1:0] receive_data_o,
  input  wire [SizeX*SizeY*SizeZ*(ReceiveFifos+1)-1:0]             receive_ready_i,

  input  wire [SizeX*SizeY*SizeZ-1:0]                              reg_read_i,
  input  wire [SizeX*SizeY*SizeZ-1:0]                              reg_write_i,
  input  wire [SizeX*SizeY*SizeZ*8-1:0]                            reg_address_i,
  input  wire [SizeX*SizeY*SizeZ*32-1:0]                           reg_data_i,
  output wire [SizeX*SizeY*SizeZ*32-1:0]                           reg_data_o,
  output wire [SizeX*SizeY*SizeZ-1:0]                              error_o
);
  localparam integer Nodes    = SizeX * SizeY * SizeZ;
  localparam integer DataBits = 8 * LinkBytes;
  localparam integer LinkBits = 1 + DataBits + 8 + 2 + 2;
  localparam integer Injects  = InjectFifos + 1;
  localparam integer Receives = ReceiveFifos + 1;

  wire [LinkBits-1:0] sent[0:6*Nodes-1];  // all link outputs of port p of node n, at 6n + p
  wire [Nodes-1:0]    booted;

  assign booted_o = &booted;

  genvar n, p;
  generate
    // Verilog-2005 has no $error, so the name of a module that does not exist is the message.
    if (SizeX < 1 || SizeX > 256 || SizeY < 1 || SizeY > 256 || SizeZ < 1 || SizeZ > 256)
    begin : g_bad_size
      SizeX_SizeY_and_SizeZ_must_be_1_to_256 u_error ();
    end
    if ((Dimensions < 2 && SizeY > 1) || (Dimensions < 3 && SizeZ > 1)) begin : g_bad_shape
      a_Size_above_1_needs_more_Dimensions u_error ();
    end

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

      wire        boot_write;
      wire [7:0]  boot_address;
      wire [31:0] boot_data;

      torus_boot #(
        .SizeX     (SizeX),
        .SizeY     (SizeY),
        .SizeZ     (SizeZ),
        .MeshX     (MeshX),
        .MeshY     (MeshY),
        .MeshZ     (MeshZ),
        .LinkDelay (1),
        .LinkBytes (LinkBytes),
        .DynamicVcs(DynamicVcs),
        .Reliable  (Reliable),
        .MaxChunks (MaxChunks),
        .Promises  (Promises),
        .VcPolicy  (VcPolicy),
        .VcGroups  (VcGroups)
      ) u_boot (
        .clk_i        (clk_i),
        .rst_i        (rst_i),
        .place_i      ({Z[7:0], Y[7:0], X[7:0]}),
        .reg_write_o  (boot_write),
        .reg_address_o(boot_address),
        .reg_data_o   (boot_data),
        .booted_o     (booted[n])
      );

      wire [Injects-1:0] inject_ready;

      assign inject_ready_o[n*Injects+:Injects] = inject_ready & {Injects{booted[n]}};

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
        .link_valid_i   (valid_in),
        .link_data_i    (data_in),
        .link_refund_i  (refund_in),
        .link_guard_i   (guard_in),
        .link_start_i   (start_in),
        .link_valid_o   (valid_out),
        .link_data_o    (data_out),
        .link_refund_o  (refund_out),
        .link_guard_o   (guard_out),
        .link_start_o   (start_out),
        .inject_valid_i (inject_valid_i[n*Injects+:Injects] & {Injects{booted[n]}}),
        .inject_data_i  (inject_data_i[n*Injects*DataBits+:Injects*DataBits]),
        .inject_ready_o (inject_ready),
        .receive_valid_o(receive_valid_o[n*Receives+:Receives]),
        .receive_last_o (receive_last_o[n*Receives+:Receives]),
        .receive_data_o (receive_data_o[n*Receives*DataBits+:Receives*DataBits]),
        .receive_ready_i(receive_ready_i[n*Receives+:Receives]),
        .reg_read_i     (booted[n] && reg_read_i[n]),
        .reg_write_i    (booted[n] ? reg_write_i[n] : boot_write),
        .reg_address_i  (booted[n] ? reg_address_i[8*n+:8] : boot_address),
        .reg_data_i     (booted[n] ? reg_data_i[32*n+:32] : boot_data),
        .reg_data_o     (reg_data_o[32*n+:32]),
        .error_o        (error_o[n]),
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
    end
  endgenerate
endmodule

`default_nettype wire
