// Puts a CRC into the last bytes of a run of beats, which must come as zeros (K2, K4).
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
  logic [Bits-1:0]  tail, pure_beat;

  // The zeros that the tail replaces are padding, so that beat too is taken in whole.
  torus_crc #(.Width(Width), .Bytes(Bytes), .Padding(TailBits)) u_crc (
    .first_i, .crc_i(crc_q), .data_i(data_i | pure_beat), .crc_o(crc_d)
  );
  always_ff @(posedge clk_i) crc_q <= crc_d;

  if (TailBits > 0) begin : g_tail
    always_comb begin
      tail = '0;
      for (int i = 0; i < TailBits; i += 8)
        if (ending_i[PureBeats]) tail[Bits-TailBits+i+:8] = crc_d[Width-8-i+:8];
    end
  end else begin : g_no_tail
    assign tail = '0;
  end

  // Taking in its own highest byte moves a CRC up by a byte, for the next pure beat.
  if (PureBeats > 0) begin : g_pure
    for (genvar i = 0; i < Bits; i += 8) begin : g_byte
      assign pure_beat[i+:8] = ending_i[PureBeats-1:0] != '0 ? crc_q[Width-TailBits-8-i+:8] : '0;
    end
  end else begin : g_no_pure
    assign pure_beat = '0;
  end

  assign data_o = data_i | tail | pure_beat;
  wire unused_ending = ^ending_i;
endmodule

`default_nettype wire
