`COVER(t3_short_packet_charged_in_full, takes[torus_pkg::EscapeVc+Priority] && winner_i.size == '0)

if (DynamicVcs > 0) begin : g_cover_level
  `COVER(t7_credit_level_0, credit_level_o == 4'b0000)
  `COVER(t7_credit_level_1, credit_level_o == 4'b0001 && winner_i.on_dynamic)
end

if (VcPolicy == torus_pkg::Oodet) begin : g_cover_oodet
  `COVER(v4_enters_any_vc, winner_i.on_dynamic && any_vc)
end else if (DynamicVcs > ClassSize) begin : g_cover_classes
  `COVER(v1_not_the_first_class, winner_i.on_dynamic && winner_i.vc_class != '0)
end

if (VcPolicy == torus_pkg::Xoradap && DynamicVcs > ClassSize) begin : g_cover_groups
  `COVER(v2_another_group_has_more_credit, winner_i.on_dynamic && (takes & best_of_all) == '0)
end
