// A RAM used first in, first out. It does not know how full it is: tokens see to that.
`default_nettype none

module torus_ring #(
  parameter  int Width       = 64,
  parameter  int Depth       = 128,
  parameter  int Erases      = 0,
  localparam int AddressBits = $clog2(Depth)
) (
  input  wire              clk_i,
  input  wire              rst_i,
  input  wire              push_i,
  input  wire  [Width-1:0] data_i,
  input  wire              first_i,    // with Erases: the word begins a packet,
  input  wire              replace_i,  // which takes the place of the one before it
  input  wire              pop_i,
  input  wire              read_i,     // data_o is then the oldest word after any pop
  output logic [Width-1:0] data_o
);
  localparam logic                   WrapsByItself = Depth == 2 ** AddressBits;
  localparam logic [AddressBits-1:0] Last          = AddressBits'(Depth - 1);

  logic [AddressBits-1:0] write_q, read_q, read_d, place;

  if (Erases != 0) begin : g_erases
    logic [AddressBits-1:0] first_q;
    assign place = first_i && replace_i ? first_q : write_q;
    always_ff @(posedge clk_i) if (first_i) first_q <= place;
  end else begin : g_keeps
    assign place = write_q;
    wire unused_erasing = ^{first_i, replace_i};
  end

  assign read_d = !WrapsByItself && pop_i && read_q == Last ? '0 : read_q + AddressBits'(pop_i);

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      write_q <= '0;
      read_q  <= '0;
    end else begin
      if (push_i) write_q <= !WrapsByItself && place == Last ? '0 : place + 1'b1;
      read_q <= read_d;
    end
  end

  torus_ram #(.Width(Width), .Depth(Depth)) u_ram (
    .clk_i,
    .write_i        (push_i),
    .write_address_i(place),
    .write_data_i   (data_i),
    .read_i,
    .read_address_i (read_d),
    .read_data_o    (data_o)
  );
endmodule

`default_nettype wire
