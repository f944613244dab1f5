// Cuts the host's frames into the payloads of packets (F4, F5). It runs on the host's clock.
`default_nettype none

module torus_axis_input #(
  parameter integer LinkBytes   = 8,
  parameter integer HeaderBeats = 2,
  parameter integer FullBeats   = 32,
  parameter integer BeatBits    = 5
) (
  input  wire                   aclk,
  input  wire                   rst_i,     // the network's
  input  wire                   aresetn,
  input  wire [8*LinkBytes-1:0] tdata_i,
  input  wire [LinkBytes-1:0]   tkeep_i,
  input  wire                   tlast_i,
  input  wire [23:0]            tdest_i,
  input  wire                   tvalid_i,
  output wire                   tready_o,

  // To the buffer
  input  wire                   has_slot_i,
  output wire                   write_o,
  output reg  [BeatBits-1:0]    beat_o,
  output reg  [8*LinkBytes-1:0] data_o,
  output wire                   push_o,
  output wire [23:0]            place_o,
  output wire [1:0]             kind_o,
  output wire [7:0]             last_byte_o
);
  localparam [1:0]   More = 2'd0, Last = 2'd1, Aborted = 2'd2;
  localparam integer LastBeat = FullBeats - 1;

  reg [23:0] place_q;
  reg        in_frame_q;  // a beat of the frame has been taken
  reg        aborting_q;  // the frame still needs its packet of the kind Aborted
  reg        dropping_q;  // and its other beats go nowhere

  reg [7:0] bytes;
  integer   i;

  // A byte that is not kept may be X, and must not reach a CRC.
  always @* begin
    bytes = 8'd0;
    for (i = 0; i < LinkBytes; i = i + 1) begin
      data_o[8*i+:8] = tkeep_i[i] ? tdata_i[8*i+:8] : 8'd0;
      if (tkeep_i[i]) bytes = i[7:0] + 8'd1;
    end
  end

  wire has_gap  = |((tkeep_i >> 1) & ~tkeep_i) || !(tlast_i || &tkeep_i);
  wire is_empty = !in_frame_q && !tkeep_i[0];
  wire take     = tvalid_i && tready_o;
  wire refused  = take && !dropping_q && (has_gap || is_empty);
  wire host_cut = !aresetn && in_frame_q && !dropping_q;

  assign tready_o    = aresetn && has_slot_i && !aborting_q;
  assign write_o     = take && !dropping_q && !refused;
  assign push_o      = aborting_q ? has_slot_i
                                  : write_o && (tlast_i || beat_o == LastBeat[BeatBits-1:0]);
  assign place_o     = in_frame_q || aborting_q ? place_q : tdest_i;
  assign kind_o      = aborting_q ? Aborted : tlast_i ? Last : More;
  assign last_byte_o = beat_o * LinkBytes[7:0] + (aborting_q ? 8'd0 : bytes) - 8'd1;

  always @(posedge aclk) begin
    if (take) place_q <= place_o;
    if (rst_i || push_o || refused || host_cut) beat_o <= HeaderBeats[BeatBits-1:0];
    else if (write_o)                           beat_o <= beat_o + 1'b1;

    aborting_q <= !rst_i && (refused || host_cut || (aborting_q && !has_slot_i));
    if (rst_i || !aresetn) begin
      in_frame_q <= 1'b0;
      dropping_q <= 1'b0;
    end else if (take) begin
      in_frame_q <= !tlast_i;
      dropping_q <= !tlast_i && (dropping_q || refused);
    end
  end
endmodule

`default_nettype wire
