`COVER(t4_most_packets, present_q == CountBits'(Packets))
`COVER(a3_no_idle_beat, grant_i && crossing_q)
`COVER(l3_commit_and_start_at_once, committed_q && started_o)

if (Erases != 0) begin : g_cover_bad
  `COVER(k9_erased, erase)
  `COVER(k9_erased_behind_another, erase && present_d != '0)
  `COVER(k9_runs_on, settled_i && bad_i && all_started_o)
end
