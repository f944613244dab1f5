`COVER(t4_most_packets, present_q == CountBits'(Packets))

if (IsShort) begin : g_cover_short
  logic crossed_q;

  always_ff @(posedge clk_i) crossed_q <= crossing;

  `COVER(q3_no_idle_beat, grant_i && crossed_q)
end else begin : g_cover_deep
  `COVER(a3_no_idle_beat, grant_i && crossing)
end

`COVER(l3_commit_and_start_at_once, committed && started_o)

if (Erases != 0) begin : g_cover_bad
  `COVER(k9_erased, erase)
  `COVER(k9_erased_behind_another, erase && present_d != '0)
  `COVER(k9_runs_on, settled_i && bad_i && all_started_o)
end
