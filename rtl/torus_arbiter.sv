// The ranked arbiter of A9 or, without Ranked, the rotating one of A10.
//
// Who beats whom is worked out for every pair from registers alone. Requests come late in the
// cycle, and so pass through only two levels of logic.
`default_nettype none

module torus_arbiter #(
  parameter int   Count  = 4,
  parameter logic Ranked = 1'b1
) (
  input  wire                clk_i,
  input  wire                rst_i,
  input  wire  [Count-1:0]   request_i,
  input  wire  [Count-1:0]   urgent_i,
  input  wire  [3*Count-1:0] backlog_i,  // element k: those with a backlog above k
  output logic [Count-1:0]   winner_o,
  input  wire                advance_i,  // a winner, of this cycle or the last, is granted
  input  wire  [Count-1:0]   granted_i   // that winner
);
  logic [Count-1:0] from_pointer_q, after_granted;
  logic [1:0]       turn_q;
  logic             going_round;

  assign going_round = !Ranked || turn_q == 2'd3;

  // Element k: those with a rank above k.
  logic [4*Count-1:0] above;
  assign above = {4{urgent_i}} | {Count'(0), going_round ? (3 * Count)'(0) : backlog_i};

  function automatic logic [Count-1:0] outranking(input int i, input logic [4*Count-1:0] ranks,
                                                  input logic [Count-1:0] from_pointer);
    logic [Count-1:0] higher, lower, earlier;
    higher = '0;
    lower  = '0;
    for (int k = 0; k < 4; k++) begin
      if (ranks[k*Count+i]) lower = lower | ~ranks[k*Count+:Count];
      else                  higher = higher | ranks[k*Count+:Count];
    end
    earlier    = Count'((1 << i) - 1);
    earlier    = from_pointer[i] ? earlier & from_pointer : earlier | from_pointer;
    outranking = higher | (earlier & ~lower);
  endfunction

  always_comb begin
    winner_o = '0;
    for (int i = 0; i < Count; i++) begin
      if (request_i[i]) winner_o[i] = (request_i & outranking(i, above, from_pointer_q)) == '0;
    end
  end

  for (genvar i = 0; i < Count; i++) begin : g_after
    assign after_granted[i] = (granted_i & Count'((1 << i) - 1)) != '0;
  end

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      from_pointer_q <= '0;  // nobody at or above the pointer picks as a pointer of 0 does
      turn_q         <= '0;
    end else if (advance_i) begin
      if (going_round) from_pointer_q <= after_granted;
      turn_q <= turn_q + 1'b1;
    end
  end

`ifdef TORUS_ASSERT
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      a9_one_winner: assert ((winner_o & (winner_o - 1'b1)) == '0 &&
                             (winner_o != '0) == (request_i != '0));
    end
  end
`endif
endmodule

`default_nettype wire
