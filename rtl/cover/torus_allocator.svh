`COVER(a6_every_input_asks, asks_i[Inputs-1:0] == '1)
`COVER(a6_urgent_input_beats_urgent_fifo, urgent_input && urgent_fifo)
`COVER(a6_urgent_fifo_beats_input, input_asks && urgent_fifo && fifo_wins)
`COVER(a6_input_wins_a_contest, contested && input_wins)
`COVER(a6_fifo_wins_at_exactly_100, contested && fifo_wins && share_sum == 8'd100)

if (ByAge) begin : g_cover_ages
  `COVER(e4_older_fifo_beats_input, input_asks && !urgent_fifo && older_fifo && fifo_wins)
  `COVER(e4_older_input_beats_the_share, fifo_asks && !urgent_input && share_due && input_wins)
end
