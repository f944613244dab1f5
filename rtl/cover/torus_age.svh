`COVER(s3_starved, starved_o)
`COVER(s3_due_behind_a_flag, age_q == Due && waiting_i && !admitted_i)
