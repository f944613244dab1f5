// A longest-queue-first arbiter (A9), a round-robin one (A10) or an oldest-first one (E3).
//
// Who beats whom is worked out for every pair from registers alone. Requests come late in the
// cycle, and so pass through only two levels of logic.
`default_nettype none

module torus_arbiter #(
  parameter  int Count    = 4,
  parameter  int Ranking  = torus_pkg::Backlog,
  localparam int RankBits = torus_pkg::RankBits
) (
  input  wire                       clk_i,
  input  wire                       rst_i,
  input  wire  [Count-1:0]          request_i,
  input  wire  [Count-1:0]          urgent_i,
  input  wire  [Count*RankBits-1:0] ranks_i,
  output logic [Count-1:0]          winner_o,
  input  wire                       advance_i,  // a winner, of this cycle or the last, is granted
  input  wire  [Count-1:0]          granted_i   // that winner
);
  logic [Count-1:0]    from_pointer_q, unbeaten;
  logic [RankBits-1:0] rank, other;
  logic [1:0]          turn_q;
  logic                round_robin, one_urgent, ranks_differ, ranks_higher, later_wins;

  assign round_robin = Ranking == torus_pkg::Backlog ? turn_q == 2'd3
                                                     : Ranking == torus_pkg::RoundRobin;
  assign winner_o    = request_i & unbeaten;

  always_comb begin
    {unbeaten, rank, other, one_urgent, ranks_differ, ranks_higher, later_wins} = 'x;
    if (request_i != '0) begin
      unbeaten = '1;
      for (int i = 0; i < Count; i++) begin
        for (int j = i + 1; j < Count; j++) begin
          rank  = ranks_i[i*RankBits+:RankBits];
          other = ranks_i[j*RankBits+:RankBits];

          // These do not depend on the arbiter's state, so the output ports can share them.
          one_urgent   = urgent_i[i] != urgent_i[j];
          ranks_higher = !urgent_i[i] && (urgent_i[j] || torus_pkg::outranks(Ranking, other, rank));
          ranks_differ = ranks_higher || one_urgent ||
                         (!urgent_i[j] && torus_pkg::outranks(Ranking, rank, other));

          later_wins  = round_robin && one_urgent    ? urgent_i[j] :
                        !round_robin && ranks_differ ? ranks_higher
                                                     : from_pointer_q[j] && !from_pointer_q[i];
          unbeaten[i] = unbeaten[i] && !(request_i[j] && later_wins);
          unbeaten[j] = unbeaten[j] && !(request_i[i] && !later_wins);
        end
      end
    end
  end
  wire unused_alone = ^{urgent_i, ranks_i, from_pointer_q, round_robin};  // with Count 1

  function automatic logic [Count-1:0] after(input logic [Count-1:0] one);
    for (int i = 0; i < Count; i++) after[i] = (one & Count'((1 << i) - 1)) != '0;
  endfunction

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      from_pointer_q <= '0;  // nobody at or above the pointer picks as a pointer of 0 does
      turn_q         <= '0;
    end else if (advance_i) begin
      if (round_robin || Ranking == torus_pkg::Oldest) from_pointer_q <= after(granted_i);
      turn_q <= turn_q + 1'b1;
    end
  end

`ifdef TORUS_COVER
  `include "cover/torus_arbiter.svh"
`endif
endmodule

`default_nettype wire
