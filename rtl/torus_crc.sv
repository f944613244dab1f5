// Takes a CRC on by some bytes at once (K4). Each bit of the result is the parity of a fixed set of
// input bits, which synthesizes to a tree where a loop over the bits would give a chain.
//
// A CRC is the remainder of a message with Width zeros after it. The user may send Padding of those
// zeros as data, and the rest are implied. A message with its own CRC there leaves zero.
`default_nettype none

module torus_crc #(
  parameter  int Width   = 24,  // or 8
  parameter  int Bytes   = 8,
  parameter  int Padding = 0,
  localparam int Bits    = 8 * Bytes
) (
  input  wire              first_i,  // start anew, not from crc_i
  input  wire  [Width-1:0] crc_i,
  input  wire  [Bits-1:0]  data_i,
  output logic [Width-1:0] crc_o
);
  localparam logic [Width-1:0] Polynomial = Width'(Width == 8 ? 'h2f : 'h864cfb);
  localparam logic [Width-1:0] Initial    = Width'(Width == 8 ? 'hff : 'hb704ce);

  // Bit j tells whether x^j, modulo the polynomial, has the term x^term.
  function automatic logic [Bits+Width-1:0] taps_of(input int term);
    logic [Width-1:0] power;
    power = Width'(1);
    for (int j = 0; j < Bits + Width; j++) begin
      taps_of[j] = 1'(power >> term);
      power      = (power << 1) ^ (power[Width-1] ? Polynomial : Width'(0));
    end
  endfunction

  // K4's initial value over x^Padding, since the padding multiplies it by as much.
  function automatic logic [Width-1:0] divided(input logic [Width-1:0] value);
    divided = value;
    for (int j = 0; j < Padding; j++)
      divided = divided[0] ? {1'b1, divided[Width-1:1] ^ Polynomial[Width-1:1]} : divided >> 1;
  endfunction

  localparam logic [Width-1:0] Start = divided(Initial);

  logic [Bits-1:0]       message;
  logic [Bits+Width-1:0] dividend;

  for (genvar i = 0; i < Bytes; i++) begin : g_byte
    assign message[8*(Bytes-1-i)+:8] = data_i[8*i+:8];
  end
  assign dividend = {first_i ? Start : crc_i, Bits'(0)} ^ ({message, Width'(0)} >> Padding);

  for (genvar term = 0; term < Width; term++) begin : g_term
    localparam logic [Bits+Width-1:0] Taps = taps_of(term);
    assign crc_o[term] = ^(dividend & Taps);
  end
endmodule

`default_nettype wire
