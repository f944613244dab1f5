`COVER(q4_cuts_through, cuts)
`COVER(q4_stored_without_a_promise, commit_o && !cuts)

if (MaxChunks * 32 > LinkBytes) begin : g_cover_pauses
  `COVER(q4_promise_broken, broken_o)
  `COVER(q4_late_beat_dropped, cuts_q && valid_i && !store_o)
end
