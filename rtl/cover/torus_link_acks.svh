`COVER(k3_count_wraps,
       counts_q[8*torus_pkg::EscapeVc+:8] == 8'd248 && g_vc[torus_pkg::EscapeVc].tokens != '0)
