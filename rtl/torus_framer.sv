// Finds packets in a stream of beats by their size field, and gathers each header (P1, L2).
`default_nettype none

module torus_framer #(
  parameter  int LinkBytes = 8,
  parameter  int MaxChunks = 8,
  localparam int DataBits  = 8 * LinkBytes
) (
  input  wire                 clk_i,
  input  wire                 rst_i,
  input  wire                 take_i,        // data_i is the stream's next beat
  input  wire                 shift_i,       // high with take_i; between packets, as the user likes
  input  wire  [DataBits-1:0] data_i,
  output logic                partway_o,     // some of a packet's beats have been taken
  output logic                header_end_o,
  output torus_pkg::header_t  header_o,      // the last 8 bytes; at header_end_o, the header
  output logic                packet_end_o,
  output logic                store_o        // the beat is taken, and within a full packet (U2)
);
  localparam int BeatBits    = $clog2(256 / LinkBytes);
  localparam int HeaderBeats = LinkBytes < 8 ? 8 / LinkBytes : 1;

  if (HeaderBeats > 1) begin : g_narrow
    logic [63-DataBits:0] earlier_q;
    always_ff @(posedge clk_i) if (shift_i) earlier_q <= header_o[63:DataBits];
    assign header_o = {data_i, earlier_q};
  end else begin : g_wide
    assign header_o = data_i[63:0];
    wire unused_wide = ^{shift_i, data_i};
  end

  logic [BeatBits-1:0] beat_q;
  logic [2:0]          size, size_q, header_size;

  assign header_size  = header_o.size;
  assign partway_o    = beat_q != '0;
  assign store_o      = take_i && beat_q >> $clog2(MaxChunks * 32 / LinkBytes) == '0;
  assign header_end_o = take_i && beat_q == BeatBits'(HeaderBeats - 1);

  // Only at 32 bytes can a header's beat end the packet. At other widths, a stale size matches no
  // beat of the header.
  assign size         = LinkBytes == 32 && !partway_o ? header_size : size_q;
  assign packet_end_o = take_i &&
                        beat_q == BeatBits'(torus_pkg::last_beat(size, $clog2(LinkBytes)));

  always_ff @(posedge clk_i) begin
    if (rst_i || packet_end_o) beat_q <= '0;
    else if (take_i)           beat_q <= beat_q + 1'b1;
    if (header_end_o) size_q <= header_size;
  end
endmodule

`default_nettype wire
