// A ring of heads that stores only the bits in use. The others read as zero.
//
// Routing and arbitration take the rest of a cycle, so the oldest head comes from flip-flops.
`default_nettype none

module torus_heads #(
  parameter  int          Depth    = 32,
  parameter  logic [32:0] Kept     = {33{1'b1}},
  parameter  int          Erases   = 0,
  localparam int          HeadBits = torus_pkg::HeadBits
) (
  input  wire                 clk_i,
  input  wire                 rst_i,
  input  wire                 push_i,
  input  wire  [HeadBits-1:0] head_i,
  input  wire                 replace_i,
  input  wire                 pop_i,
  output logic [HeadBits-1:0] head_o      // from the cycle after its push, or after a pop
);
  function automatic int place_of(input int head_bit);
    place_of = 0;
    for (int i = 0; i < head_bit; i++) if (Kept[i]) place_of = place_of + 1;
  endfunction

  localparam int Width = place_of(HeadBits);

  logic [Width-1:0] stored, fetched;

  wire unused_bits = ^head_i;

  for (genvar i = 0; i < HeadBits; i++) begin : g_bit
    localparam int Place = place_of(i);

    if (Kept[i]) begin : g_kept
      assign stored[Place] = head_i[i];
      assign head_o[i]     = fetched[Place];
    end else begin : g_left_out
      assign head_o[i] = 1'b0;
    end
  end

  torus_ring #(
    .Width     (Width),
    .Words     (Depth),
    .Erases    (Erases),
    .Bypass    (1'b1),
    .Registered(1'b1)
  ) u_ring (
    .clk_i,
    .rst_i,
    .push_i,
    .data_i (stored),
    .first_i(push_i),
    .replace_i,
    .pop_i,
    .read_i (push_i || pop_i),
    .data_o (fetched)
  );
endmodule

`default_nettype wire
