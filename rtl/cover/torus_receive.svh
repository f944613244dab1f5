`COVER(a8_sources_compete, (valid & ~winner_o) != '0)
`COVER(d1_out_of_tokens, !level[0])
`COVER(d2_receiver_stalls, valid_o && !ready_i)

if (Reliable != 0) begin : g_cover_bad
  `COVER(k9_never_shows, erase)
end
