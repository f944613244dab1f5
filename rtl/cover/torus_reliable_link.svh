`COVER(k6_ack_before_a_resend, claims_ack && resending)
`COVER(k6_ack_waits_its_pause, free && due && pause_q != '0)

if (Guard != 0) begin : g_cover_flags
  `COVER(k15_flag_received, flags_o != '0)
  `COVER(k15_gap_hides_a_flag, claims_ack && u_acks.gap_q && flags_i != '0)
end
