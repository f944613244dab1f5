`COVER(g4_count_read, count_o != '0)
