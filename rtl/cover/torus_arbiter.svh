if (Count > 1 && Ranking != torus_pkg::RoundRobin) begin : g_cover_ranks
  logic [Count-1:0] ranked;

  for (genvar i = 0; i < Count; i++) begin : g_candidate
    assign ranked[i] = ranks_i[i*RankBits+:RankBits] != '0;
  end

  wire higher_wins = (winner_o & ~urgent_i & ranked) != '0 && (request_i & ~ranked) != '0;

  if (Ranking == torus_pkg::Oldest) begin : g_oldest
    `COVER(e3_older_wins, higher_wins)
  end else begin : g_backlog
    `COVER(a9_longer_queue_wins, !round_robin && higher_wins)
    `COVER(a9_shorter_queue_has_its_turn,
           (winner_o & ~urgent_i & ~ranked) != '0 && (request_i & ranked) != '0)
  end
end

if (Count > 1 && Ranking != torus_pkg::Oldest) begin : g_cover_pointer
  `COVER(a10_pointer_passes_over_a_lower, round_robin && request_i[0] && !winner_o[0])
  `COVER(a10_pointer_wraps,
         round_robin && from_pointer_q != '0 && (winner_o & ~from_pointer_q) != '0)
end
