if (LongestQueueFirst) begin : g_cover_backlog
  `COVER(a9_longer_queue_wins,
         !round_robin && (winner_o & ~urgent_i & backlog_i[0+:Count]) != '0 &&
         (request_i & ~backlog_i[0+:Count]) != '0)
  `COVER(a9_shorter_queue_has_its_turn,
         (winner_o & ~urgent_i & ~backlog_i[0+:Count]) != '0 &&
         (request_i & backlog_i[0+:Count]) != '0)
end

if (Count > 1) begin : g_cover_pointer
  `COVER(a10_pointer_passes_over_a_lower, round_robin && request_i[0] && !winner_o[0])
  `COVER(a10_pointer_wraps,
         round_robin && from_pointer_q != '0 && (winner_o & ~from_pointer_q) != '0)
end
