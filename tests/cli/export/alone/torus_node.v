// Stands in for the router, and hands its pins to interface_bench.
module torus_node #(
  parameter LinkBytes = 8, DynamicVcs = 0, BufferTokens = 0, InjectFifos = 1, ReceiveFifos = 1,
            Transfers = 0, Counters = 0, Reliable = 0, Deposit = 0, Zones = 0, Guard = 0,
            VcPolicy = 0, VcGroups = 0, Dimensions = 0, MaxChunks = 0, FifoTokens = 0, Priority = 0,
            Pipeline = 0, Arbitration = 0
) (
  input                                     clk_i, rst_i, reg_read_i, reg_write_i,
  input  [5:0]                              link_valid_i,
  input  [6*8*LinkBytes-1:0]                link_data_i,
  input  [6*8-1:0]                          link_refund_i,
  input  [6*2-1:0]                          link_guard_i, link_start_i,
  output [5:0]                              link_valid_o,
  output [6*8*LinkBytes-1:0]                link_data_o,
  output [6*8-1:0]                          link_refund_o,
  output [6*2-1:0]                          link_guard_o, link_start_o,
  input  [InjectFifos:0]                    inject_valid_i,
  input  [(InjectFifos+1)*8*LinkBytes-1:0]  inject_data_i,
  output [InjectFifos:0]                    inject_ready_o,
  output [ReceiveFifos:0]                   receive_valid_o, receive_last_o,
  output [(ReceiveFifos+1)*8*LinkBytes-1:0] receive_data_o,
  input  [ReceiveFifos:0]                   receive_ready_i,
  input  [7:0]                              reg_address_i,
  input  [31:0]                             reg_data_i,
  output [31:0]                             reg_data_o,
  output                                    error_o, trace_grant_o, trace_tokens_o
);
`ifndef SYNTHESIS
  assign interface_bench.from_interface = {inject_valid_i, inject_data_i, receive_ready_i, reg_read_i,
                                           reg_write_i, reg_address_i, reg_data_i};
  assign {inject_ready_o, receive_valid_o, receive_last_o, receive_data_o, reg_data_o, error_o} =
      interface_bench.to_interface;
`endif
endmodule
