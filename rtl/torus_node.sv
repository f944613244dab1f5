// One node of the torus: the router and its registers. docs/spec.md defines every pin.
`default_nettype none

module torus_node #(
  parameter  int LinkBytes    = 8,
  parameter  int DynamicVcs   = 2,
  parameter  int BufferTokens = 32,
  parameter  int InjectFifos  = 6,
  parameter  int ReceiveFifos = 6,
  parameter  int Transfers    = 2,
  parameter  int Counters     = 1,
  localparam int DataBits     = 8 * LinkBytes,
  localparam int VcNumbers    = DynamicVcs < 2 ? 4 : DynamicVcs + 2
) (
  input  wire                                  clk_i,
  input  wire                                  rst_i,

  input  wire  [5:0]                           link_valid_i,
  input  wire  [6*DataBits-1:0]                link_data_i,
  input  wire  [6*8-1:0]                       link_refund_i,
  output logic [5:0]                           link_valid_o,
  output logic [6*DataBits-1:0]                link_data_o,
  output logic [6*8-1:0]                       link_refund_o,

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
  if (BufferTokens < 16 || BufferTokens > 128) begin : g_bad_buffers
    $error("BufferTokens must be 16 to 128: a bubble needs two full packets");
  end
  if (InjectFifos < 1 || InjectFifos > 8 || ReceiveFifos < 1 || ReceiveFifos > 6) begin : g_bad_fifos
    $error("InjectFifos must be 1 to 8, and ReceiveFifos 1 to 6");
  end
  if (Transfers < 1 || Transfers > 4) begin : g_bad_transfers
    $error("Transfers must be 1 to 4");
  end

  torus_pkg::setup_t              setup;
  logic [torus_pkg::FlagBits-1:0] flags;
  logic [5:0]                     started;
  logic [6*4-1:0]                 started_vcs;
  logic [6*3-1:0]                 started_sizes;
  logic [31:0]                    count;

  torus_regs u_regs (
    .clk_i,
    .rst_i,
    .read_i   (reg_read_i),
    .write_i  (reg_write_i),
    .address_i(reg_address_i),
    .data_i   (reg_data_i),
    .data_o   (reg_data_o),
    .setup_o  (setup),
    .flags_i  (flags),
    .error_o,
    .count_i  (count)
  );

  if (Counters != 0) begin : g_counters
    torus_counters #(.DynamicVcs(DynamicVcs)) u_counters (
      .clk_i,
      .rst_i,
      .started_i(started),
      .vcs_i    (started_vcs),
      .sizes_i  (started_sizes),
      .address_i(reg_address_i[6:0]),
      .count_o  (count)
    );
  end else begin : g_no_counters
    assign count = '0;
    wire unused_started = ^{started, started_vcs, started_sizes};
  end

  torus_router #(
    .LinkBytes   (LinkBytes),
    .DynamicVcs  (DynamicVcs),
    .BufferTokens(BufferTokens),
    .InjectFifos (InjectFifos),
    .ReceiveFifos(ReceiveFifos),
    .Transfers   (Transfers)
  ) u_router (
    .clk_i,
    .rst_i,
    .setup_i        (setup),
    .link_valid_i,
    .link_data_i,
    .link_refund_i,
    .link_valid_o,
    .link_data_o,
    .link_refund_o,
    .inject_valid_i,
    .inject_data_i,
    .inject_ready_o,
    .receive_valid_o,
    .receive_last_o,
    .receive_data_o,
    .receive_ready_i,
    .flags_o        (flags),
    .started_o      (started),
    .started_vcs_o  (started_vcs),
    .started_sizes_o(started_sizes),
    .trace_grant_o,
    .trace_tokens_o
  );
endmodule

`default_nettype wire
