// A FIFO of a few words between two clocks, with pointers in Gray code. The word's slot is given
// out too, so that a RAM beside the FIFO can hold a packet for each word.
//
// Each side must be held in reset until the other has been reset.
`default_nettype none

module torus_async_fifo #(
  parameter integer Width    = 8,
  parameter integer SlotBits = 2,
  parameter integer OneClock = 0
) (
  input  wire                write_clk_i,
  input  wire                write_rst_i,
  output wire [SlotBits:0]   free_o,        // slots; the reader may have freed more
  output wire [SlotBits-1:0] write_slot_o,
  input  wire                push_i,        // only with a free slot
  input  wire [Width-1:0]    data_i,

  input  wire                read_clk_i,
  input  wire                read_rst_i,
  output wire                valid_o,
  output wire [SlotBits-1:0] read_slot_o,
  output wire [Width-1:0]    data_o,
  input  wire                pop_i          // only with valid_o
);
  localparam integer      Slots = 1 << SlotBits;
  localparam [SlotBits:0] Zero  = 0;

  function [SlotBits:0] to_gray(input [SlotBits:0] count);
    to_gray = count ^ (count >> 1);
  endfunction

  function [SlotBits:0] from_gray(input [SlotBits:0] code);
    integer i;
    for (i = 0; i <= SlotBits; i = i + 1) from_gray[i] = ^(code >> i);
  endfunction

  reg  [SlotBits:0] pushed_q, popped_q;  // counts, in Gray code
  wire [SlotBits:0] pushed_seen, popped_seen;
  wire [SlotBits:0] pushed = from_gray(pushed_q);
  wire [SlotBits:0] popped = from_gray(popped_q);

  always @(posedge write_clk_i) begin
    if (write_rst_i) pushed_q <= Zero;
    else if (push_i) pushed_q <= to_gray(pushed + 1'b1);
  end

  always @(posedge read_clk_i) begin
    if (read_rst_i) popped_q <= Zero;
    else if (pop_i) popped_q <= to_gray(popped + 1'b1);
  end

  torus_synchronizer #(.Width(SlotBits + 1), .OneClock(OneClock)) u_pushed (
    .clk_i(read_clk_i), .rst_i(read_rst_i), .value_i(pushed_q), .value_o(pushed_seen)
  );
  torus_synchronizer #(.Width(SlotBits + 1), .OneClock(OneClock)) u_popped (
    .clk_i(write_clk_i), .rst_i(write_rst_i), .value_i(popped_q), .value_o(popped_seen)
  );

  assign write_slot_o = pushed[SlotBits-1:0];
  assign read_slot_o  = popped[SlotBits-1:0];
  assign free_o       = write_rst_i ? Zero : Slots[SlotBits:0] + from_gray(popped_seen) - pushed;
  assign valid_o      = !read_rst_i && pushed_seen != popped_q;

  wire [Slots*Width-1:0] words;

  genvar slot;
  generate
    for (slot = 0; slot < Slots; slot = slot + 1) begin : g_slot
      reg [Width-1:0] word_q;

      always @(posedge write_clk_i) if (push_i && write_slot_o == slot) word_q <= data_i;
      assign words[slot*Width+:Width] = word_q;
    end
  endgenerate

  assign data_o = words[read_slot_o*Width+:Width];
endmodule

`default_nettype wire
