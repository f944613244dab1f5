// Puts a CRC into the last bytes of a run of beats (K2, K4).
//
// Where beats are narrow, the last PureBeats hold nothing but the CRC. The beat before those ends
// in what is left of it.
`default_nettype none

module torus_crc_insert #(
  parameter  int Width     = 24,
  parameter  int Bytes     = 8,
  localparam int Bits      = 8 * Bytes,
  localparam int PureBeats = Width / Bits,
  localparam int TailBits  = Width % Bits
) (
  input  wire             clk_i,
  input  wire             first_i,
  input  wire  [2:0]      ending_i,  // bit n: n beats follow this one
  input  wire  [Bits-1:0] data_i,
  output logic [Bits-1:0] data_o
);
  logic [Width-1:0] crc_q, crc_d;
  logic [Bits-1:0]  with_tail;

  if (TailBits > 0) begin : g_tail
    logic [Width-1:0]    crc;
    logic [TailBits-1:0] tail;

    torus_crc #(.Width(Width), .Bytes(Bytes - TailBits / 8)) u_crc (
      .first_i, .crc_i(crc_q), .data_i(data_i[Bits-TailBits-1:0]), .crc_o(crc)
    );
    for (genvar i = 0; i < TailBits; i += 8) begin : g_byte
      assign tail[i+:8] = crc[Width-8-i+:8];
    end
    assign with_tail = ending_i[PureBeats] ? {tail, data_i[Bits-TailBits-1:0]} : data_i;
    wire unused_low_bytes = ^crc;
  end else begin : g_no_tail
    assign with_tail = data_i;
  end

  // Taking in its own highest byte moves a CRC up by a byte.
  if (PureBeats > 0) begin : g_pure
    logic [Bits-1:0] highest;

    for (genvar i = 0; i < Bits; i += 8) begin : g_byte
      assign highest[i+:8] = crc_q[Width-8-i+:8];
    end
    assign data_o = ending_i[PureBeats-1:0] != '0 ? highest : with_tail;
  end else begin : g_no_pure
    assign data_o = with_tail;
  end
  wire unused_ending = ^ending_i;

  torus_crc #(.Width(Width), .Bytes(Bytes)) u_crc (
    .first_i, .crc_i(crc_q), .data_i(PureBeats > 0 ? data_o : data_i), .crc_o(crc_d)
  );
  always_ff @(posedge clk_i) crc_q <= crc_d;
endmodule

`default_nettype wire
