// Injects one channel's packets: grants and credits first, then its own requests and data (F1 to
// F3, F7). It never pauses inside a packet.
`default_nettype none

module torus_axis_sender #(
  parameter integer LinkBytes   = 8,
  parameter integer HeaderBeats = (12 + LinkBytes - 1) / LinkBytes,
  parameter integer BeatBits    = 5,
  parameter integer Interleave  = 0,
  parameter integer Vc          = 2
) (
  input  wire                   clk_i,
  input  wire                   rst_i,
  input  wire [23:0]            own_place_i,
  input  wire [23:0]            limits_i,
  output wire                   bad_dest_o,
  output wire                   bad_frame_o,

  // The oldest packet in the buffer
  input  wire                   valid_i,
  input  wire [23:0]            place_i,
  input  wire [1:0]             kind_i,
  input  wire [7:0]             last_byte_i,
  output wire                   read_o,
  output wire [BeatBits-1:0]    beat_o,
  input  wire [8*LinkBytes-1:0] data_i,
  output wire                   pop_o,

  // A grant or credit to be sent
  input  wire                   offer_i,
  input  wire                   offer_is_grant_i,
  input  wire [23:0]            offer_place_i,
  input  wire [4:0]             offer_count_i,
  output wire                   offer_taken_o,

  // One that has come
  input  wire                   got_grant_i,
  input  wire                   got_credit_i,
  input  wire [23:0]            got_place_i,
  input  wire [4:0]             got_count_i,

  output wire                   inject_valid_o,
  input  wire                   inject_ready_i,
  output wire [8*LinkBytes-1:0] inject_data_o
);
  localparam [1:0]   More = 2'd0, Aborted = 2'd2;
  localparam [2:0]   Request = 3'd4, Grant = 3'd5, Credit = 3'd6;
  localparam integer DataBits = 8 * LinkBytes;
  localparam integer ByteBits = $clog2(LinkBytes);

  // What to send next

  reg [23:0] peer_q;
  reg [4:0]  credits_q;
  reg        asked_q;  // for the frame whose first packet is the oldest
  reg        open_q;   // the frame has been granted or, with Interleave, has begun

  reg  [7:0] byte_q;  // the first of the beat that is on the pins
  wire       between = byte_q == 8'd0;

  wire in_range = place_i[7:0] <= limits_i[7:0] && place_i[15:8] <= limits_i[15:8] &&
                  place_i[23:16] <= limits_i[23:16];
  wire drops    = between && valid_i && (!in_range || (kind_i == Aborted && !open_q));
  wire asks     = Interleave == 0 && valid_i && !drops && !asked_q && !open_q;
  wire has_data = valid_i && !drops && (Interleave != 0 || (open_q && credits_q != 5'd0));
  wire begins   = between && inject_valid_o && inject_ready_i;

  assign inject_valid_o = !between || offer_i || asks || has_data;
  assign offer_taken_o  = begins && offer_i;

  // The destination, the kind, and the last byte or a count, which stay for the whole packet
  reg  [34:0] fields_q;
  wire [34:0] fields =
      !between ? fields_q :
      offer_i  ? {offer_place_i, offer_is_grant_i ? Grant : Credit, 3'd0, offer_count_i} :
      asks     ? {place_i, Request, 8'd0} : {place_i, 1'b0, kind_i, last_byte_i};

  wire [23:0] destination = fields[34:11];
  wire [2:0]  kind        = fields[10:8];
  wire [2:0]  size        = fields[7:5];
  wire        is_data     = !kind[2];

  // The packet. A FIFO that has taken a packet's first beat takes all the others (I2).

  wire [7:0] next_byte = byte_q + LinkBytes[7:0];
  wire       moves     = begins || !between;
  wire       ends      = moves && next_byte == {size + 3'd1, 5'd0};
  wire       sent      = ends && is_data;

  reg  [HeaderBeats*DataBits-1:0] header;
  wire [7:0]                      beat = byte_q >> ByteBits;

  always @* begin
    header       = {HeaderBeats * DataBits{1'b0}};
    header[95:0] = {kind, fields[4:0], own_place_i, 16'd0, destination, size, 3'd0, Vc[1:0], 16'd0};
  end

  assign inject_data_o = beat < HeaderBeats[7:0]          ? header[beat*DataBits+:DataBits] :
                         is_data && byte_q <= fields[7:0] ? data_i : {DataBits{1'b0}};

  assign read_o      = moves && is_data;
  assign beat_o      = beat[BeatBits-1:0] + 1'b1;
  assign pop_o       = drops || sent;
  assign bad_dest_o  = drops && !in_range;
  assign bad_frame_o = pop_o && kind_i == Aborted;

  // A credit for an earlier frame comes before this frame's grant, or from another node (F7).
  wire       credited = got_grant_i || (got_credit_i && open_q && got_place_i == peer_q);
  wire [4:0] kept     = got_grant_i ? 5'd0 : credits_q - {4'd0, sent};

  always @(posedge clk_i) begin
    fields_q  <= fields;
    credits_q <= rst_i ? 5'd0 : credited ? kept + got_count_i : kept;
    if (got_grant_i) peer_q <= got_place_i;

    if (rst_i || ends) byte_q <= 8'd0;
    else if (moves)    byte_q <= next_byte;

    if (rst_i || got_grant_i)           asked_q <= 1'b0;
    else if (begins && kind == Request) asked_q <= 1'b1;

    if (rst_i)            open_q <= 1'b0;
    else if (sent)        open_q <= kind_i == More;
    else if (got_grant_i) open_q <= 1'b1;
  end
endmodule

`default_nettype wire
