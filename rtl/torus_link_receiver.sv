// Takes frames off a reliable link, checks them, and hands packets on two cycles later (K8).
//
// The CRCs have the first of these cycles to themselves, and the sequence number has the second.
`default_nettype none

module torus_link_receiver #(
  parameter  int LinkBytes    = 8,
  parameter  int AckBytes     = 5,  // those that carry something
  parameter  int AckBeats     = 1,
  parameter  int TrailerBeats = 1,
  localparam int DataBits     = 8 * LinkBytes
) (
  input  wire                   clk_i,
  input  wire                   rst_i,
  input  wire                   link_valid_i,
  input  wire  [1:0]            link_start_i,
  input  wire  [DataBits-1:0]   link_data_i,

  output logic                  valid_o,
  output logic [DataBits-1:0]   data_o,
  output torus_pkg::verdict_t   verdict_o,
  output logic [5:0]            expected_o,
  output logic                  packet_o,    // a packet ended two cycles ago, accepted or not

  output logic                  ack_o,       // an intact one ended in the last cycle
  output logic                  poll_o,      // with ack_o
  output logic [8*AckBytes-1:0] ack_bytes_o
);
  localparam int HeaderBytes = LinkBytes < 8 ? LinkBytes : 8;  // in one beat
  localparam int HeaderBeats = 8 / HeaderBytes;
  localparam int BeatBits    = $clog2(256 / LinkBytes) + 1;
  localparam int SizeBit     = torus_pkg::SizeBit;
  localparam int SequenceBit = torus_pkg::SequenceBit;
  localparam int CrcBit      = torus_pkg::HeaderCrcBit;

  // On the wire

  logic [BeatBits-1:0] beat_q, last_data_beat;
  logic [7:0]          header_crc_q, header_crc;
  logic [23:0]         frame_crc_q, frame_crc;
  logic [2:0]          size_q;
  logic                partway_q, is_ack_q;
  logic                take, is_ack, in_header, header_end, frame_end;

  assign take           = partway_q || (link_valid_i && link_start_i != '0);
  assign is_ack         = partway_q ? is_ack_q : link_start_i[1];
  assign last_data_beat = BeatBits'(torus_pkg::last_beat(size_q, $clog2(LinkBytes)));
  assign in_header      = take && !is_ack && beat_q < BeatBits'(HeaderBeats);
  assign header_end     = in_header && beat_q == BeatBits'(HeaderBeats - 1);
  assign frame_end      = take && beat_q == (is_ack ? BeatBits'(AckBeats - 1)
                                                    : last_data_beat + BeatBits'(TrailerBeats));

  torus_crc #(.Width(8), .Bytes(HeaderBytes), .Padding(8)) u_header_crc (
    .first_i(HeaderBeats == 1 || !partway_q),
    .crc_i  (header_crc_q),
    .data_i (link_data_i[8*HeaderBytes-1:0]),
    .crc_o  (header_crc)
  );
  torus_crc #(.Width(24), .Bytes(LinkBytes), .Padding(24)) u_frame_crc (
    .first_i(!partway_q), .crc_i(frame_crc_q), .data_i(link_data_i), .crc_o(frame_crc)
  );

  always_ff @(posedge clk_i) begin
    if (rst_i || frame_end || (header_end && header_crc != '0)) begin
      partway_q <= 1'b0;
      beat_q    <= '0;
    end else if (take) begin
      partway_q <= 1'b1;
      beat_q    <= beat_q + 1'b1;
    end
    header_crc_q <= header_crc;
    frame_crc_q  <= frame_crc;
    is_ack_q     <= is_ack;
    if (!partway_q) poll_o <= link_start_i[0];
    if (take && beat_q == BeatBits'(SizeBit / DataBits))  // an X here would reach frame_end
      size_q <= link_data_i[SizeBit%DataBits+:3];
    if (rst_i) size_q <= '0;
  end

  // A cycle later

  logic [DataBits-1:0] data_q;
  logic                in_header_q, header_end_q, in_body_q, packet_end_q, missing_beat_q;
  logic                header_intact_q, frame_intact_q, accepted_q, accept, ends, bad;

  always_ff @(posedge clk_i) begin
    data_q          <= link_data_i;
    header_intact_q <= header_crc == '0;
    frame_intact_q  <= frame_crc == '0;
    in_header_q     <= !rst_i && in_header;
    header_end_q    <= !rst_i && header_end;
    in_body_q       <= !rst_i && partway_q && !is_ack_q && beat_q <= last_data_beat;
    packet_end_q    <= !rst_i && frame_end && !is_ack;
    ack_o           <= !rst_i && frame_end && is_ack && frame_crc == '0;
    missing_beat_q  <= !rst_i && partway_q && !link_valid_i;
  end

  // A frame's beats come in consecutive cycles, so at its end the last ones are in the pipeline.
  logic [AckBeats*DataBits-1:0] last_beats;
  logic                         valid_byte;

  for (genvar age = 0; age < AckBeats; age++) begin : g_age
    logic [DataBits-1:0] beat;

    if (age < 2) begin : g_in_pipeline
      assign beat = age == 0 ? data_q : data_o;
    end else begin : g_older
      always_ff @(posedge clk_i) beat <= g_age[age-1].beat;
    end
    assign last_beats[(AckBeats-1-age)*DataBits+:DataBits] = beat;
  end

  assign ack_bytes_o = last_beats[8*AckBytes-1:0];
  assign valid_byte  = g_age[TrailerBeats-1].beat[0];
  wire unused_crc = ^last_beats;

  logic [5:0] number;      // with header_end_q
  logic       has_number;  // in data_q

  if (LinkBytes > 1) begin : g_number_with_crc
    assign has_number = header_end_q;
    assign number     = data_q[SequenceBit%DataBits+:6];
  end else begin : g_number_before_crc
    assign has_number = header_end;
    always_ff @(posedge clk_i) number <= data_q[5:0];
  end

  assign accept = header_intact_q && number == expected_o;
  assign ends   = packet_end_q && accepted_q;
  assign bad    = ends && !(frame_intact_q && valid_byte);

  // Two cycles later

  logic rejected_q, settled_q, bad_q, damaged_q, framing_q;

  always_ff @(posedge clk_i) begin
    data_o <= data_q;
    if (has_number)   data_o[SequenceBit%DataBits+:8] <= '0;
    if (header_end_q) data_o[CrcBit%DataBits+:8] <= '0;
    damaged_q <= !frame_intact_q;
    if (header_end_q) accepted_q <= accept;
    if (ends && frame_intact_q) expected_o <= expected_o + 6'(size_q) + 6'd1;
    {valid_o, rejected_q} <= {in_header_q || (in_body_q && accepted_q), header_end_q && !accept};
    {packet_o, settled_q, bad_q, framing_q} <= {packet_end_q, ends, bad, missing_beat_q};
    if (rst_i) {expected_o, valid_o, rejected_q, packet_o, settled_q, bad_q, framing_q} <= '0;
  end

  assign verdict_o.rejected     = rejected_q;
  assign verdict_o.bad          = bad || bad_q;
  assign verdict_o.settled      = settled_q;
  assign verdict_o.damaged      = damaged_q;
  assign verdict_o.missing_beat = framing_q;

`ifdef TORUS_COVER
  `include "cover/torus_link_receiver.svh"
`endif
endmodule

`default_nettype wire
