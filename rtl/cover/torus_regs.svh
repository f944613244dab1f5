`COVER(h4_both_hints, flags_i[0])
`COVER(h4_wrong_hint, flags_i[1])
`COVER(h4_wrong_vc, flags_i[2])
`COVER(h4_out_of_range, flags_i[3])
`COVER(h4_deposit_off_line, flags_i[4])
`COVER(l2_framing, flags_i[5])
`COVER(g1_flag_cleared, (errors_q & cleared & ~flags_i) != '0)
`COVER(g2_read_while_written, read_i && write_i && address_i == InjectShare)
`COVER(g3_raised_while_cleared, (flags_i & cleared) != '0)

if (MaxChunks < 8) begin : g_cover_length
  `COVER(u2_too_long, flags_i[12])
end

if (Guard != 0) begin : g_cover_ticks
  `COVER(s1_tick, tick_o)
end
