`COVER(t4_last_token_taken, tokens_q == '0)
`COVER(t6_charge_and_refund_at_once, grant_i && refund_i != '0)
