// Puts frames on a reliable link (K1 to K5), and keeps packets to send again.
//
// Sequence numbers count chunks, so a packet's number is also its place in the resend FIFO.
`default_nettype none

module torus_link_sender #(
  parameter  int LinkBytes    = 8,
  parameter  int AckBytes     = 5,
  parameter  int AckBeats     = 1,
  parameter  int TrailerBeats = 1,
  localparam int DataBits     = 8 * LinkBytes
) (
  input  wire                   clk_i,
  input  wire                   rst_i,

  // In a frame's cycle x
  input  wire                   packet_i,
  input  wire                   resend_i,
  input  wire                   ack_i,
  input  wire                   poll_i,       // with ack_i
  input  wire  [5:0]            number_i,
  input  wire  [2:0]            size_i,

  // From cycle x + 1 to its end
  input  wire  [DataBits:0]     beat_i,       // on top, whether it is poisoned
  input  wire  [8*AckBytes-1:0] ack_bytes_i,

  output logic                  link_valid_o,
  output logic [1:0]            link_start_o,
  output logic [DataBits-1:0]   link_data_o
);
  localparam int HeaderBytes = LinkBytes < 8 ? LinkBytes : 8;  // in one beat
  localparam int HeaderBeats = 8 / HeaderBytes;
  localparam int ChunkBits   = $clog2(32 / LinkBytes);
  localparam int Depth       = torus_pkg::ReplayTokens << ChunkBits;
  localparam int AddressBits = $clog2(Depth);
  localparam int SlotBits    = AddressBits - ChunkBits;
  localparam int BeatBits    = ChunkBits + 4;
  localparam int SequenceBit = torus_pkg::SequenceBit;
  localparam int CrcBit      = torus_pkg::HeaderCrcBit;

  logic [BeatBits-1:0]    left_q;         // the beats after this one
  logic [BeatBits-1:0]    last_data_beat;
  logic [AddressBits-1:0] address_q, address_d;
  logic [HeaderBeats-1:0] header_beat_q;  // one-hot, and zero after the header
  logic [5:SlotBits]      lap_q;          // the bits of the number that the address lacks
  logic [1:0]             start_q;
  logic                   begins, active_q, is_ack_q, is_resend_q, poisoned_q, in_packet;

  assign last_data_beat = BeatBits'(torus_pkg::last_beat(size_i, $clog2(LinkBytes)));

  assign begins    = packet_i || resend_i || ack_i;
  assign in_packet = active_q && !is_ack_q && left_q >= BeatBits'(TrailerBeats);
  assign address_d = begins ? AddressBits'(number_i) << ChunkBits : address_q + 1'b1;

  always_ff @(posedge clk_i) begin
    if (begins) begin
      {is_ack_q, is_resend_q, lap_q} <= {ack_i, resend_i, number_i[5:SlotBits]};
      left_q <= ack_i ? BeatBits'(AckBeats - 1) : last_data_beat + BeatBits'(TrailerBeats);
    end else begin
      left_q <= left_q - 1'b1;
    end
    header_beat_q <= packet_i ? HeaderBeats'(1) : header_beat_q << 1;
    address_q     <= address_d;
    active_q      <= !rst_i && (begins || (active_q && left_q != '0));
    start_q       <= rst_i || !begins ? 2'd0 : ack_i ? {1'b1, poll_i} : 2'd1;
  end

  // A new packet gets its number and its CRC-8 before it is stored, which keeps them off the path
  // from the RAM.

  logic [DataBits:0]        numbered, new_beat, resent_beat, packet_beat;
  logic [8*HeaderBytes-1:0] header_beat;

  always_comb begin
    numbered = beat_i;
    if (header_beat_q[SequenceBit/DataBits])
      numbered[SequenceBit%DataBits+:8] = 8'({lap_q, address_q[AddressBits-1:ChunkBits]});
    if (header_beat_q[CrcBit/DataBits]) numbered[CrcBit%DataBits+:8] = '0;
  end

  torus_crc_insert #(.Width(8), .Bytes(HeaderBytes)) u_insert_header_crc (
    .clk_i,
    .first_i (HeaderBeats == 1 || header_beat_q[0]),
    .ending_i({2'b0, header_beat_q[HeaderBeats-1]}),
    .data_i  (numbered[8*HeaderBytes-1:0]),
    .data_o  (header_beat)
  );

  assign new_beat = {numbered[DataBits:8*HeaderBytes], header_beat};

  torus_ram #(.Width(DataBits + 1), .Depth(Depth)) u_resend_fifo (
    .clk_i,
    .write_i        (in_packet && !is_resend_q),
    .write_address_i(address_q),
    .write_data_i   (new_beat),
    .read_i         (resend_i || (in_packet && is_resend_q)),
    .read_address_i (address_d),
    .read_data_o    (resent_beat)
  );

  assign packet_beat = (in_packet && !is_resend_q ? new_beat : '0) |
                       (in_packet && is_resend_q ? resent_beat : '0);
  always_ff @(posedge clk_i) poisoned_q <= packet_beat[DataBits];

  logic [AckBeats*DataBits-1:0] ack_beats;
  logic [DataBits-1:0]          frame_beat, with_frame_crc;

  assign ack_beats = (AckBeats * DataBits)'(ack_bytes_i);

  always_comb begin
    frame_beat = packet_beat[DataBits-1:0];
    if (!is_ack_q && left_q == BeatBits'(TrailerBeats - 1)) frame_beat[0] = !poisoned_q;
    for (int i = 0; i < AckBeats; i++) begin
      if (is_ack_q && left_q == BeatBits'(AckBeats - 1 - i))
        frame_beat = frame_beat | ack_beats[i*DataBits+:DataBits];
    end
  end

  torus_crc_insert #(.Width(24), .Bytes(LinkBytes)) u_insert_frame_crc (
    .clk_i,
    .first_i (start_q != '0),
    .ending_i({left_q == BeatBits'(2), left_q == BeatBits'(1), left_q == '0}),
    .data_i  (frame_beat),
    .data_o  (with_frame_crc)
  );

  always_ff @(posedge clk_i) begin
    {link_valid_o, link_start_o, link_data_o} <=
        !rst_i && active_q ? {1'b1, start_q, with_frame_crc} : '0;
  end

`ifdef TORUS_COVER
  `include "cover/torus_link_sender.svh"
`endif
endmodule

`default_nettype wire
