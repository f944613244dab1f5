if (1) begin : g_cover
  wire  resends_oldest = retry_o && number_o == oldest_q;
  logic resent_q;

  always_ff @(posedge clk_i) resent_q <= !rst_i && !progress && (resent_q || resends_oldest);

  `COVER(k2_number_wraps, granted_q < sent_q)
  `COVER(k7_resend_fifo_full, !has_space_o)
  `COVER(k12_ack_frees_several, ack_i && 6'(ack_number_i - oldest_q) > 6'd8)
  `COVER(k13_resend, retry_o)
  `COVER(k13_resend_of_a_resend, resends_oldest && resent_q)
  `COVER(k13_freed_while_resending, resending_o && frees)
  `COVER(k13_poll, poll_o)
  `COVER(k14_link_failed, failed_o)
end
