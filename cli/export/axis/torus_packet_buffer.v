// Carries whole packets from one clock to the other. A packet's beats go into a slot of a RAM, at
// their places in the packet, and the packet shows on the other side once it is pushed.
`default_nettype none

module torus_packet_buffer #(
  parameter integer DataBits = 64,
  parameter integer BeatBits = 5,
  parameter integer SlotBits = 2,
  parameter integer OneClock = 0
) (
  input  wire                write_clk_i,
  input  wire                write_rst_i,
  output wire [SlotBits:0]   free_o,
  input  wire                write_i,      // these and push_i only with a free slot
  input  wire [BeatBits-1:0] write_beat_i,
  input  wire [DataBits-1:0] write_data_i,
  input  wire                push_i,
  input  wire [23:0]         place_i,      // of the other node
  input  wire [1:0]          kind_i,       // F2
  input  wire [7:0]          last_byte_i,

  input  wire                read_clk_i,
  input  wire                read_rst_i,
  output wire                valid_o,
  output wire [23:0]         place_o,
  output wire [1:0]          kind_o,
  output wire [7:0]          last_byte_o,
  input  wire                read_i,
  input  wire [BeatBits-1:0] read_beat_i,
  output wire [DataBits-1:0] read_data_o,  // from the cycle after read_i
  input  wire                pop_i
);
  wire [SlotBits-1:0] write_slot, read_slot;

  torus_async_fifo #(.Width(34), .SlotBits(SlotBits), .OneClock(OneClock)) u_packets (
    .write_clk_i (write_clk_i),
    .write_rst_i (write_rst_i),
    .free_o      (free_o),
    .write_slot_o(write_slot),
    .push_i      (push_i),
    .data_i      ({place_i, kind_i, last_byte_i}),
    .read_clk_i  (read_clk_i),
    .read_rst_i  (read_rst_i),
    .valid_o     (valid_o),
    .read_slot_o (read_slot),
    .data_o      ({place_o, kind_o, last_byte_o}),
    .pop_i       (pop_i)
  );

  torus_dual_clock_ram #(.Width(DataBits), .AddressBits(SlotBits + BeatBits)) u_beats (
    .write_clk_i    (write_clk_i),
    .write_i        (write_i),
    .write_address_i({write_slot, write_beat_i}),
    .write_data_i   (write_data_i),
    .read_clk_i     (read_clk_i),
    .read_i         (read_i),
    .read_address_i ({read_slot, read_beat_i}),
    .read_data_o    (read_data_o)
  );
endmodule

`default_nettype wire
