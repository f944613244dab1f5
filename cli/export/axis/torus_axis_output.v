// Hands the payloads of packets to the host as frames (F6). It runs on the host's clock.
`default_nettype none

module torus_axis_output #(
  parameter integer LinkBytes   = 8,
  parameter integer HeaderBeats = 2,
  parameter integer BeatBits    = 5,
  parameter integer Interleave  = 0
) (
  input  wire                   aclk,
  input  wire                   rst_i,     // the network's
  input  wire                   aresetn,
  output wire [8*LinkBytes-1:0] tdata_o,
  output reg  [LinkBytes-1:0]   tkeep_o,
  output reg                    tlast_o,
  output reg                    tuser_o,   // with tlast_o: the sender aborted the frame
  output reg  [23:0]            tid_o,
  output wire                   tvalid_o,
  input  wire                   tready_i,

  // From the buffer
  input  wire                   valid_i,
  input  wire [23:0]            place_i,
  input  wire [1:0]             kind_i,
  input  wire [7:0]             last_byte_i,
  output wire                   read_o,
  output reg  [BeatBits-1:0]    beat_o,
  input  wire [8*LinkBytes-1:0] data_i,
  output wire                   pop_o
);
  localparam [1:0]   More = 2'd0, Aborted = 2'd2;
  localparam integer ByteBits = $clog2(LinkBytes);

  reg valid_q;
  reg awake_q;     // AXI4-Stream wants an edge with aresetn high before tvalid
  reg in_frame_q;  // a beat of the frame has left, and not its last
  reg skipping_q;  // the host was reset in mid-frame, and does not get the rest

  wire [7:0] first_byte = beat_o * LinkBytes[7:0];
  wire       ends       = last_byte_i >> ByteBits <= first_byte >> ByteBits;
  wire       offers     = valid_q && aresetn && awake_q;
  wire       leaves     = offers && (tready_i || skipping_q);
  wire       moves      = !valid_q || leaves;

  assign read_o   = valid_i && moves;
  assign pop_o    = read_o && ends;
  assign tvalid_o = offers && !skipping_q && !rst_i;
  assign tdata_o  = tkeep_o[0] ? data_i : {8 * LinkBytes{1'b0}};  // the RAM may hold X

  integer i;

  always @(posedge aclk) begin
    if (rst_i || pop_o) beat_o <= HeaderBeats[BeatBits-1:0];
    else if (read_o)    beat_o <= beat_o + 1'b1;

    awake_q <= aresetn;
    if (rst_i)      valid_q <= 1'b0;
    else if (moves) valid_q <= valid_i;

    if (rst_i)         {in_frame_q, skipping_q} <= 2'b00;
    else if (leaves)   {in_frame_q, skipping_q} <= {!tlast_o, skipping_q && !tlast_o};
    else if (!aresetn) skipping_q <= in_frame_q && Interleave == 0;

    if (rst_i) begin
      {tkeep_o, tlast_o, tuser_o, tid_o} <= {LinkBytes + 26{1'b0}};
    end else if (read_o) begin
      for (i = 0; i < LinkBytes; i = i + 1) tkeep_o[i] <= (first_byte | i[7:0]) <= last_byte_i;
      tlast_o <= ends && kind_i != More;
      tuser_o <= kind_i == Aborted;
      tid_o   <= place_i;
    end
  end
endmodule

`default_nettype wire
