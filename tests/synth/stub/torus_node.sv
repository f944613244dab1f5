// Not a router: a torus_node that synthesizes in a second, with figures that can be counted by eye.
//
// Flip-flops: word_q and reg_data_o have Width each, address_q has 4. grants_q feeds trace pins only.
// RAM: two of Width x BufferTokens, one of 2 x 16.
// The longest path is the sum, from a RAM to reg_data_o.
`default_nettype none

module torus_node #(
  parameter  int LinkBytes    = 8,
  parameter  int DynamicVcs   = 2,
  parameter  int BufferTokens = 32,
  parameter  int InjectFifos  = 6,
  parameter  int ReceiveFifos = 6,
  parameter  int Transfers    = 2,
  parameter  int Counters     = 1,
  parameter  int Reliable     = 0,
  parameter  int Deposit      = 1,
  parameter  int Zones        = 1,
  parameter  int Guard        = 1,
  parameter  int VcPolicy     = 0,
  parameter  int VcGroups     = 1,
  localparam int Width        = 8 * LinkBytes
) (
  input  wire              clk_i,
  input  wire  [Width-1:0] reg_data_i,
  output logic [Width-1:0] reg_data_o,
  output logic [1:0]       flags_o,
  output logic [7:0]       trace_grant_o,
  output logic [7:0]       trace_tokens_o
);
  logic [Width-1:0]   word_q, first, second, sum;
  logic [2*Width-1:0] written, read;
  logic [3:0]         address_q;
  logic [7:0]         grants_q;

  assign written         = {~word_q, word_q};
  assign {second, first} = read;

  for (genvar i = 0; i < 2; i++) begin : g_bank
    torus_ram #(.Width(Width), .Depth(BufferTokens)) u_ram (
      .clk_i, .address_i(address_q), .data_i(written[i*Width +: Width]),
      .data_o(read[i*Width +: Width]));
  end
  combine #(.Width(Width)) u_combine (.first, .second, .sum);
  torus_ram u_flags (.clk_i, .address_i(address_q), .data_i(word_q[1:0]), .data_o(flags_o));

  always_ff @(posedge clk_i) begin
    word_q     <= reg_data_i;
    address_q  <= address_q + 1'b1;
    grants_q   <= grants_q + word_q[7:0];
    reg_data_o <= sum;
  end

  assign trace_grant_o  = grants_q;
  assign trace_tokens_o = grants_q * word_q[7:0];
endmodule

module combine #(
  parameter int Width = 1
) (
  input  wire  [Width-1:0] first, second,
  output logic [Width-1:0] sum
);
  assign sum = first + second;
endmodule

module torus_ram #(
  parameter int Width = 2,
  parameter int Depth = 16
) (
  input  wire              clk_i,
  input  wire  [3:0]       address_i,
  input  wire  [Width-1:0] data_i,
  output logic [Width-1:0] data_o
);
  (* no_rw_check *) logic [Width-1:0] words_q[Depth];

  always_ff @(posedge clk_i) begin
    words_q[address_i] <= data_i;
    data_o             <= words_q[address_i];
  end
endmodule

`default_nettype wire
