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
  logic [Count-1:0] from_pointer_q;
  logic [1:0]       turn_q;
  logic             going_round;

  assign going_round = !Ranked || turn_q == 2'd3;

  // Those with a rank above 0, 1, 2 and 3.
  logic [Count-1:0] above_0, above_1, above_2, above_3;

  assign {above_2, above_1, above_0} = {3{urgent_i}} | (going_round ? '0 : backlog_i);
  assign above_3                     = urgent_i;

  for (genvar i = 0; i < Count; i++) begin : g_candidate
    localparam logic [Count-1:0] Below = Count'((1 << i) - 1);

    logic [Count-1:0] higher, not_lower, earlier;

    assign higher    = above_3[i] ? '0 : above_2[i] ? above_3 : above_1[i] ? above_2 :
                       above_0[i] ? above_1 : above_0;
    assign not_lower = above_3[i] ? above_3 : above_2[i] ? above_2 : above_1[i] ? above_1 :
                       above_0[i] ? above_0 : '1;
    assign earlier   = from_pointer_q[i] ? Below & from_pointer_q : Below | from_pointer_q;

    assign winner_o[i] = request_i[i] && (request_i & (higher | (not_lower & earlier))) == '0;
  end

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      from_pointer_q <= '0;  // nobody at or above the pointer picks as a pointer of 0 does
      turn_q         <= '0;
    end else if (advance_i) begin
      if (going_round) from_pointer_q <= ~(granted_i | (granted_i - 1'b1));
      turn_q <= turn_q + 1'b1;
    end
  end
endmodule

`default_nettype wire
