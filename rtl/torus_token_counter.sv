// The free tokens of one VC in the next router, or of a reception FIFO.
`default_nettype none

module torus_token_counter #(
  parameter  int   Capacity  = 32,
  parameter  logic Bubble    = 1'b0,
  parameter  int   MaxChunks = 8,
  localparam int   CountBits = $clog2(Capacity + 1)
) (
  input  wire        clk_i,
  input  wire        rst_i,
  input  wire        grant_i,
  input  wire  [2:0] size_i,
  input  wire  [7:0] refund_i,
  output logic [3:0] credit_level_o,  // a thermometer: all tokens, and 3, 2, 1 full packets (T7)
  output logic [7:0] tokens_o
);
  logic [CountBits-1:0] tokens_q, refunded, charge_less_one;

  // Charging true sizes on a bubble VC would let a ring split its free space into gaps that no
  // packet may take, which is a deadlock (T3).
  assign charge_less_one = Bubble ? CountBits'(MaxChunks - 1) : CountBits'(size_i);
  assign refunded        = tokens_q + CountBits'(refund_i);

  // In two's complement, ~n is -(n + 1).
  always_ff @(posedge clk_i) begin
    if (rst_i) tokens_q <= CountBits'(Capacity);
    else       tokens_q <= grant_i ? refunded + ~charge_less_one : refunded;
  end

  logic [7:0] slots;  // the full packets that fit
  logic       full;

  // A count never passes Capacity, so its set bits are enough to tell.
  assign full           = (tokens_q & CountBits'(Capacity)) == CountBits'(Capacity);
  assign tokens_o       = 8'(tokens_q);
  assign slots          = tokens_o >> $clog2(MaxChunks);
  assign credit_level_o = {full, {3{full || slots[7:2] != '0}} |
                                 {slots[1:0] == 2'd3, slots[1], slots[1:0] != '0}};
  wire unused_high_bits = ^{size_i, refund_i};

`ifdef TORUS_ASSERT
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      if (grant_i)        t4_no_overdraft: assert (tokens_q > charge_less_one);
      if (refund_i != '0) t6_refund_owed:  assert (9'(tokens_q) + 9'(refund_i) <= 9'(Capacity));
    end
  end
`endif

`ifdef TORUS_COVER
  `include "cover/torus_token_counter.svh"
`endif
endmodule

`default_nettype wire
