`COVER(r2_waits_for_its_fifo, ready_i && arrived && !receive_open)

if (!Urgent && !ByPolicy) begin : g_cover_adaptive
  `COVER(r3_choice_of_three, picked_o && $countones(candidates) == 3)
  `COVER(r3_more_credit_beats_lower,
         picked_o && (candidates & (best_port - 1'b1)) != '0 && candidates != '0)
  `COVER(r4_adaptive_escapes, picked_o && head_i.adaptive && hints != '0 && candidates == '0)
end

if (ByPolicy && OwnIndex >= 0) begin : g_cover_policy
  `COVER(v3_continues, picked_o && hints != '0 && !enters)
  `COVER(v3_enters_going_straight, picked_o && (escape_port & along_ring) != '0 && enters)
end

if (Guard != 0 && !Urgent) begin : g_cover_guard
  `COVER(s6_held_back, ready_i && (escape_port & may_enter & held_back) != '0)
  `COVER(s6_waits_in_a_freeze, ready_i && !may_pick)
  `COVER(s6_starved_picks_in_a_freeze, picked_o && offer_i.frozen)
end

if (Arbitration == torus_pkg::Oldest) begin : g_cover_ages
  `COVER(e2_age_at_its_limit, picked_o && age[7:6] != '0)
end
