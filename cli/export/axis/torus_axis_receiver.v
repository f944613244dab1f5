// Takes one channel's packets from the router, and sorts them by their kind (F1, F2).
`default_nettype none

module torus_axis_receiver #(
  parameter integer LinkBytes  = 8,
  parameter integer BeatBits   = 5,
  parameter integer Interleave = 0
) (
  input  wire                   clk_i,
  input  wire                   rst_i,
  input  wire                   receive_valid_i,
  input  wire                   receive_last_i,
  input  wire [8*LinkBytes-1:0] receive_data_i,
  output wire                   receive_ready_o,

  // To the buffer
  input  wire                   has_slot_i,
  output wire                   write_o,
  output reg  [BeatBits-1:0]    beat_o,
  output wire                   push_o,
  output wire [1:0]             kind_o,
  output wire [7:0]             last_byte_o,  // for a grant or credit, its count
  output wire [23:0]            place_o,      // the sender

  output wire                   request_o,
  output wire                   grant_o,
  output wire                   credit_o
);
  localparam [2:0]   Request = 3'd4, Grant = 3'd5, Credit = 3'd6;
  localparam integer SizeByte = 2, SourceByte = 8, KindByte = 11;
  localparam integer KindBeat = KindByte / LinkBytes;

  // Without Interleave, data comes only if it has a slot, so nothing ever waits here (F8).
  assign receive_ready_o = Interleave == 0 || has_slot_i;

  wire take = receive_valid_i && receive_ready_o;

  always @(posedge clk_i) begin
    if (rst_i)     beat_o <= {BeatBits{1'b0}};
    else if (take) beat_o <= receive_last_i ? {BeatBits{1'b0}} : beat_o + 1'b1;
  end

  // Each byte of the headers, from the beat that brings it on
  wire [8*KindByte+7:0] header;

  genvar i;
  generate
    for (i = 0; i <= KindByte; i = i + 1) begin : g_byte
      localparam integer Beat = i / LinkBytes;

      reg [7:0] byte_q;

      assign header[8*i+:8] = beat_o == Beat[BeatBits-1:0] ? receive_data_i[8*(i%LinkBytes)+:8]
                                                           : byte_q;
      always @(posedge clk_i) byte_q <= header[8*i+:8];
    end
  endgenerate
  wire unused_bytes = ^{header, receive_data_i};

  wire [2:0] kind        = header[8*KindByte+5+:3];
  wire       knows_kind  = take && (KindBeat == 0 || beat_o >= KindBeat[BeatBits-1:0]);
  wire       header_ends = take && beat_o == KindBeat[BeatBits-1:0];
  wire [7:0] last_beat   = last_byte_o >> $clog2(LinkBytes);
  wire unused_high_bits = ^last_beat;

  assign place_o     = header[8*SourceByte+:24];
  assign kind_o      = kind[1:0];
  assign last_byte_o = {header[8*SizeByte+5+:3], header[8*KindByte+:5]};

  // The padding after the last byte needs no slot, and finds one only by chance.
  assign write_o   = knows_kind && !kind[2] && beat_o <= last_beat[BeatBits-1:0];
  assign push_o    = write_o && beat_o == last_beat[BeatBits-1:0];
  assign request_o = header_ends && kind == Request;
  assign grant_o   = header_ends && kind == Grant;
  assign credit_o  = header_ends && kind == Credit;
endmodule

`default_nettype wire
