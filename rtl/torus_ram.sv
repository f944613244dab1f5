// All packet storage: one write port, and one read port whose data comes a cycle later and stays.
//
// Replace this module to use a RAM macro. The router never uses a word that it reads in the cycle
// in which it is written, and needs no initial contents.
`default_nettype none

module torus_ram #(
  parameter  int Width       = 64,
  parameter  int Depth       = 128,
  localparam int AddressBits = $clog2(Depth)
) (
  input  wire                    clk_i,
  input  wire                    write_i,
  input  wire  [AddressBits-1:0] write_address_i,
  input  wire  [Width-1:0]       write_data_i,
  input  wire                    read_i,
  input  wire  [AddressBits-1:0] read_address_i,
  output logic [Width-1:0]       read_data_o
);
  (* no_rw_check *) logic [Width-1:0] words_q[Depth];

  always_ff @(posedge clk_i) begin
    if (write_i) words_q[write_address_i] <= write_data_i;
    if (read_i) read_data_o <= words_q[read_address_i];
  end
endmodule

`default_nettype wire
