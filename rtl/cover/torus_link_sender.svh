`COVER(k9_sent_poisoned,
       in_packet && !is_resend_q && packet_beat[DataBits] && left_q == BeatBits'(TrailerBeats))
`COVER(k9_resent_poisoned,
       in_packet && is_resend_q && packet_beat[DataBits] && left_q == BeatBits'(TrailerBeats))
