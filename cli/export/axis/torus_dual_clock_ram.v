// The interface's storage: as torus_ram, but each port has a clock of its own.
//
// Replace this module to use a RAM macro. The interface never uses a word that it reads while it is
// being written, and needs no initial contents.
`default_nettype none

module torus_dual_clock_ram #(
  parameter integer Width       = 64,
  parameter integer AddressBits = 7
) (
  input  wire                   write_clk_i,
  input  wire                   write_i,
  input  wire [AddressBits-1:0] write_address_i,
  input  wire [Width-1:0]       write_data_i,
  input  wire                   read_clk_i,
  input  wire                   read_i,
  input  wire [AddressBits-1:0] read_address_i,
  output reg  [Width-1:0]       read_data_o
);
  (* no_rw_check *) reg [Width-1:0] words_q[0:(1<<AddressBits)-1];

  always @(posedge write_clk_i) if (write_i) words_q[write_address_i] <= write_data_i;
  always @(posedge read_clk_i) if (read_i) read_data_o <= words_q[read_address_i];
endmodule

`default_nettype wire
