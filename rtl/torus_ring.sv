// A memory used first in, first out. It does not know how full it is: tokens see to that.
`default_nettype none

module torus_ring #(
  parameter  int   Width       = 64,
  parameter  int   Words       = 128,
  parameter  int   Erases      = 0,
  parameter  logic Bypass      = 1'b0,  // read_i may come with the push of the word that it reads
  parameter  int   Ahead       = 0,     // data_o is this many words behind the oldest, up to 2
  localparam int   Depth       = Words < 2 ? 2 : Words,
  localparam int   AddressBits = $clog2(Depth)
) (
  input  wire              clk_i,
  input  wire              rst_i,
  input  wire              push_i,
  input  wire  [Width-1:0] data_i,
  output logic [1:0]       arrives_o,  // the pushed word is the oldest, or the next, after any pop
  input  wire              first_i,    // with Erases: the word begins a packet,
  input  wire              replace_i,  // which takes the place of the one before it
  input  wire              pop_i,
  input  wire              read_i,     // data_o is then the oldest word after any pop
  output logic [Width-1:0] data_o
);
  function automatic logic [AddressBits-1:0] next(input logic [AddressBits-1:0] address);
    next = Depth != 2 ** AddressBits && address == AddressBits'(Depth - 1) ? '0 : address + 1'b1;
  endfunction

  logic [AddressBits-1:0] write_q, read_q, read_d, place, read_address;

  if (Erases != 0) begin : g_erases
    logic [AddressBits-1:0] first_q;
    assign place = first_i && replace_i ? first_q : write_q;
    always_ff @(posedge clk_i) if (first_i) first_q <= place;
  end else begin : g_keeps
    assign place = write_q;
    wire unused_erasing = ^{first_i, replace_i};
  end

  assign read_d       = pop_i ? next(read_q) : read_q;
  assign read_address = Ahead == 0 ? read_d : Ahead == 1 ? next(read_d) : next(next(read_d));
  assign arrives_o    = push_i ? {place == next(read_d), place == read_d} : '0;

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      write_q <= '0;
      read_q  <= '0;
    end else begin
      if (push_i) write_q <= next(place);
      read_q <= read_d;
    end
  end

  torus_memory #(.Width(Width), .Depth(Depth), .Bypass(Bypass)) u_memory (
    .clk_i,
    .write_i        (push_i),
    .write_address_i(place),
    .write_data_i   (data_i),
    .read_i,
    .read_address_i (read_address),
    .read_data_o    (data_o)
  );
endmodule

`default_nettype wire
