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

  logic [Count*Count-1:0] beaten_by;  // element i: those who beat i

  for (genvar i = 0; i < Count; i++) begin : g_candidate
    assign beaten_by[i*Count+i] = 1'b0;

    for (genvar j = i + 1; j < Count; j++) begin : g_later
      logic [2:0] backlog, other;
      logic       one_urgent, ranks_differ, ranks_higher, later_wins;

      assign backlog = {backlog_i[2*Count+i], backlog_i[Count+i], backlog_i[i]};
      assign other   = {backlog_i[2*Count+j], backlog_i[Count+j], backlog_i[j]};

      // These do not depend on the arbiter's state, so the output ports can share them.
      assign one_urgent   = urgent_i[i] != urgent_i[j];
      assign ranks_higher = !urgent_i[i] && (urgent_i[j] || (other & ~backlog) != '0);
      assign ranks_differ = ranks_higher || one_urgent ||
                            (!urgent_i[j] && (backlog & ~other) != '0);

      assign later_wins = (going_round ? one_urgent : ranks_differ)
                          ? ranks_higher : from_pointer_q[j] && !from_pointer_q[i];
      assign beaten_by[i*Count+j] = later_wins;
      assign beaten_by[j*Count+i] = !later_wins;
    end

    assign winner_o[i]      = request_i[i] && (request_i & beaten_by[i*Count+:Count]) == '0;
    assign after_granted[i] = (granted_i & Count'((1 << i) - 1)) != '0;
  end
  wire unused_alone = ^{urgent_i, backlog_i, from_pointer_q, going_round};  // with Count 1

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      from_pointer_q <= '0;  // nobody at or above the pointer picks as a pointer of 0 does
      turn_q         <= '0;
    end else if (advance_i) begin
      if (going_round) from_pointer_q <= after_granted;
      turn_q <= turn_q + 1'b1;
    end
  end

`ifdef TORUS_COVER
  if (Ranked) begin : g_cover_ranked
    always_ff @(posedge clk_i) begin
      if (!rst_i) begin
        a9_longer_queue_wins:
          cover (!going_round && (winner_o & ~urgent_i & backlog_i[0+:Count]) != '0 &&
                 (request_i & ~backlog_i[0+:Count]) != '0);
        a9_shorter_queue_has_its_turn:
          cover ((winner_o & ~urgent_i & ~backlog_i[0+:Count]) != '0 &&
                 (request_i & backlog_i[0+:Count]) != '0);
      end
    end
  end

  if (Count > 1) begin : g_cover_pointer
    always_ff @(posedge clk_i) begin
      if (!rst_i) begin
        a10_pointer_passes_over_a_lower: cover (going_round && request_i[0] && !winner_o[0]);
        a10_pointer_wraps:
          cover (going_round && from_pointer_q != '0 && (winner_o & ~from_pointer_q) != '0);
      end
    end
  end
`endif
endmodule

`default_nettype wire
