// Not a router: the ports of one, around a body.svh that a test writes.
module torus_node #(
  parameter  int LinkBytes = 0, DynamicVcs = 0, BufferTokens = 0, InjectFifos = 0,
                 ReceiveFifos = 0, Transfers = 0, Counters = 0, Reliable = 0, Deposit = 0,
                 Zones = 0, Guard = 0, VcPolicy = 0, VcGroups = 0,
  localparam int DataBits  = 8 * LinkBytes,
  localparam int VcNumbers = DynamicVcs < 2 ? 4 : DynamicVcs + 2
) (
  input  wire                                 clk_i,
  input  wire                                 rst_i,
  input  wire [5:0]                           link_valid_i,
  input  wire [6*DataBits-1:0]                link_data_i,
  input  wire [6*8-1:0]                       link_refund_i,
  input  wire [6*2-1:0]                       link_guard_i,
  input  wire [6*2-1:0]                       link_start_i,
  output wire [5:0]                           link_valid_o,
  output wire [6*DataBits-1:0]                link_data_o,
  output wire [6*8-1:0]                       link_refund_o,
  output wire [6*2-1:0]                       link_guard_o,
  output wire [6*2-1:0]                       link_start_o,
  input  wire [InjectFifos:0]                 inject_valid_i,
  input  wire [(InjectFifos+1)*DataBits-1:0]  inject_data_i,
  output wire [InjectFifos:0]                 inject_ready_o,
  output wire [ReceiveFifos:0]                receive_valid_o,
  output wire [ReceiveFifos:0]                receive_last_o,
  output wire [(ReceiveFifos+1)*DataBits-1:0] receive_data_o,
  input  wire [ReceiveFifos:0]                receive_ready_i,
  input  wire                                 reg_read_i,
  input  wire                                 reg_write_i,
  input  wire [7:0]                           reg_address_i,
  input  wire [31:0]                          reg_data_i,
  output wire [31:0]                          reg_data_o,
  output wire                                 error_o,
  output wire [(InjectFifos+7)*8-1:0]         trace_grant_o,
  output wire [6*VcNumbers*8-1:0]             trace_tokens_o
);
  // With links of 4 bytes there are this many bits. The lowest outputs are reg_data_o.
  wire [509:0] inputs;
  wire [843:0] outputs;

  assign inputs = {link_valid_i, link_data_i, link_refund_i, link_guard_i, link_start_i,
                   inject_valid_i, inject_data_i, receive_ready_i, reg_read_i, reg_write_i};
  assign {link_valid_o, link_data_o, link_refund_o, link_guard_o, link_start_o, inject_ready_o,
          receive_valid_o, receive_last_o, receive_data_o, error_o, trace_grant_o, trace_tokens_o,
          reg_data_o} = outputs;

  `include "body.svh"
endmodule
