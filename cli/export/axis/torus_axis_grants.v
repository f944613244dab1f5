// Lets the nodes that have asked send their frames in turn, each with credits for the free slots of
// the receive buffer (F7).
`default_nettype none

module torus_axis_grants #(
  parameter integer Nodes    = 4,
  parameter integer SlotBits = 3
) (
  input  wire              clk_i,
  input  wire              rst_i,
  input  wire              request_i,
  input  wire [23:0]       requester_i,
  input  wire [SlotBits:0] free_i,
  input  wire              packet_i,     // a packet takes a slot,
  input  wire              frame_end_i,  // and is its frame's last

  output wire              offer_o,
  output wire              is_grant_o,   // or a further credit
  output wire [23:0]       place_o,
  output wire [4:0]        count_o,
  input  wire              taken_i
);
  // A node has one request out at most, so the queue never fills.
  localparam integer AddressBits = Nodes < 2 ? 1 : $clog2(Nodes);

  // Credits go out in batches, as each batch costs a packet.
  localparam integer Batch = 1 << SlotBits - 1;

  reg  [AddressBits:0] write_q, readable_q, read_q;
  wire [AddressBits:0] read_d = frame_end_i ? read_q + 1'b1 : read_q;

  torus_dual_clock_ram #(.Width(24), .AddressBits(AddressBits)) u_requests (
    .write_clk_i    (clk_i),
    .write_i        (request_i),
    .write_address_i(write_q[AddressBits-1:0]),
    .write_data_i   (requester_i),
    .read_clk_i     (clk_i),
    .read_i         (write_q != read_d),
    .read_address_i (read_d[AddressBits-1:0]),
    .read_data_o    (place_o)
  );

  reg  [SlotBits:0] credits_q;  // that the sender has been given, and has not used
  reg               granted_q;
  wire [SlotBits:0] spare = free_i - credits_q;

  assign offer_o    = readable_q != read_q && spare >= Batch[SlotBits:0];
  assign is_grant_o = !granted_q;
  assign count_o    = {{4 - SlotBits{1'b0}}, spare};

  always @(posedge clk_i) begin
    if (rst_i) begin
      {write_q, readable_q, read_q} <= {3 * AddressBits + 3{1'b0}};
    end else begin
      if (request_i) write_q <= write_q + 1'b1;
      readable_q <= write_q;
      read_q     <= read_d;
    end
    if (rst_i || frame_end_i) begin
      credits_q <= {SlotBits + 1{1'b0}};
      granted_q <= 1'b0;
    end else begin
      credits_q <= (taken_i ? free_i : credits_q) - {{SlotBits{1'b0}}, packet_i};
      granted_q <= granted_q || taken_i;
    end
  end
endmodule

`default_nettype wire
