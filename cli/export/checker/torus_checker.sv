// Compares a torus_node with the golden model at every rising clock edge, and stops the simulation
// at the first fault of the router or of its bench. Give it the node's parameters and all its pins.
//
// Icarus Verilog loads the model from torus_checker.vpi, and any other simulator from
// libtorus_checker.so by DPI-C. docs/guide/own-bench.md has the commands.
`default_nettype none

module torus_checker #(
  parameter integer LinkBytes         = 8,
  parameter integer DynamicVcs        = 2,
  parameter integer BufferTokens      = 32,
  parameter integer InjectFifos       = 6,
  parameter integer ReceiveFifos      = 6,
  parameter integer Transfers         = 2,
  parameter integer Counters          = 1,
  parameter integer Reliable          = 0,
  parameter integer Deposit           = 1,
  parameter integer Zones             = 1,
  parameter integer Guard             = 1,
  parameter integer VcPolicy          = 0,
  parameter integer VcGroups          = 1,
  parameter integer Dimensions        = 3,
  parameter integer MaxChunks         = 8,
  parameter integer FifoTokens        = 32,
  parameter integer Priority          = 1,
  parameter integer Pipeline          = 0,
  parameter integer Arbitration       = 0,
  parameter integer CheckTrace        = 1,  // 0 if the two trace pins are left open
  parameter integer AllowMissingBeats = 0   // 1 for a bench that raises FRAMING on purpose
) (
  input wire                                               clk_i,
  input wire                                               rst_i,
  input wire [5:0]                                         link_valid_i,
  input wire [6*8*LinkBytes-1:0]                           link_data_i,
  input wire [6*8-1:0]                                     link_refund_i,
  input wire [6*2-1:0]                                     link_guard_i,
  input wire [6*2-1:0]                                     link_start_i,
  input wire [5:0]                                         link_valid_o,
  input wire [6*8*LinkBytes-1:0]                           link_data_o,
  input wire [6*8-1:0]                                     link_refund_o,
  input wire [6*2-1:0]                                     link_guard_o,
  input wire [6*2-1:0]                                     link_start_o,
  input wire [InjectFifos:0]                               inject_valid_i,
  input wire [(InjectFifos+1)*8*LinkBytes-1:0]             inject_data_i,
  input wire [InjectFifos:0]                               inject_ready_o,
  input wire [ReceiveFifos:0]                              receive_valid_o,
  input wire [ReceiveFifos:0]                              receive_last_o,
  input wire [(ReceiveFifos+1)*8*LinkBytes-1:0]            receive_data_o,
  input wire [ReceiveFifos:0]                              receive_ready_i,
  input wire                                               reg_read_i,
  input wire                                               reg_write_i,
  input wire [7:0]                                         reg_address_i,
  input wire [31:0]                                        reg_data_i,
  input wire [31:0]                                        reg_data_o,
  input wire                                               error_o,
  input wire [(InjectFifos+7)*8-1:0]                       trace_grant_o,
  input wire [6*(DynamicVcs < 2 ? 4 : DynamicVcs+2)*8-1:0] trace_tokens_o
);
  function [31:0] word(input integer value);
    word = value;
  endfunction

  // The model reads both vectors from their lowest bits up.
  localparam [21*32-1:0] Parameters = {
    word(AllowMissingBeats), word(CheckTrace), word(Arbitration), word(Pipeline), word(Priority),
    word(FifoTokens), word(MaxChunks), word(Dimensions), word(VcGroups), word(VcPolicy),
    word(Guard), word(Zones), word(Deposit), word(Counters), word(Transfers), word(ReceiveFifos),
    word(InjectFifos), word(BufferTokens), word(DynamicVcs), word(Reliable), word(LinkBytes)
  };

  // No wire, since that would take the simulator's time at every change of a pin.
`define TORUS_CHECKER_PINS { \
    32'b0, error_o, reg_data_o, receive_data_o, receive_last_o, receive_valid_o, inject_ready_o, \
    link_refund_o, link_data_o, link_valid_o, link_start_o, link_guard_o, trace_tokens_o, \
    trace_grant_o, reg_data_i, reg_address_i, reg_write_i, reg_read_i, receive_ready_i, \
    inject_data_i, inject_valid_i, link_start_i, link_guard_i, link_refund_i, link_data_i, \
    link_valid_i, rst_i}

  // In a dump, this tells a checker from a router.
  wire unused_torus_checker = rst_i;

  // The report waits until every checker has taken the edge, so that it can name the first cause.
  reg has_failed = 1'b0;

`ifdef __ICARUS__
  always @(posedge clk_i) has_failed <= $torus_checker_clock(Parameters, `TORUS_CHECKER_PINS) != 0;

  always @(posedge has_failed) begin
    $torus_checker_report;
    $fatal(1, "torus_checker has found a fault");
  end
`else
  // All instances must import the same widths, so this has room for the pins of any router.
  localparam int PinBits = 10240;

  import "DPI-C" function chandle torus_checker_new(logic [21*32-1:0] parameters, string scope);
  import "DPI-C" function int torus_checker_clock(chandle handle, logic [PinBits-1:0] pins);
  import "DPI-C" function string torus_checker_report(string now);
  import "DPI-C" function string torus_checker_summary(chandle handle);
  import "DPI-C" function int torus_checker_has_passed(chandle handle);

  chandle handle = torus_checker_new(Parameters, $sformatf("%m"));

  always @(posedge clk_i)
    has_failed <= torus_checker_clock(handle, PinBits'(`TORUS_CHECKER_PINS)) != 0;

  always @(posedge has_failed) begin
    $write("%s", torus_checker_report($sformatf("%0t", $realtime)));
    $fatal(1, "torus_checker has found a fault");
  end

  final begin
    $write("%s", torus_checker_summary(handle));
    if (torus_checker_has_passed(handle) == 0) $error("torus_checker has not passed");
  end
`endif

`undef TORUS_CHECKER_PINS
endmodule

`default_nettype wire
