`COVER(a2_none_free, free_to_choose == '0)

if (Transfers > 1) begin : g_cover_several
  `COVER(a2_two_at_once, $countones(~free_to_grant) >= 2)
end
