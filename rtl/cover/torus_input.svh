`COVER(a5_request_fails, requested != '0 && !granted)
`COVER(r1_discarded, request_o.to_discard)
`COVER(h5_missing_vc_not_stored, flags_o[2] && u_arrival.u_check.missing_vc)

if (Vcs > 1) begin : g_cover_vcs
  `COVER(a4_vcs_compete, (picked & ~chosen) != '0)
end

if (Priority != 0) begin : g_cover_priority
  `COVER(r2_priority_received, granted && receive_win_i && request_o.urgent)
end

if (Pipeline == torus_pkg::Short && DynamicVcs > 0 && Dimensions > 1 &&
    !torus_pkg::in_order(VcPolicy)) begin : g_cover_straight
  `COVER(q5_straight_on_among_several,
         picked[0] && g_vc[0].u_route.candidates != g_vc[0].u_route.best_port &&
         g_vc[0].u_route.best_port == g_vc[0].u_route.favoured)
end

if (Guard != 0) begin : g_cover_guard
  `COVER(s7_starved_head_goes_first, (chosen & starved) != '0 && (picked & ~starved) != '0)
end

if (Deposit != 0) begin : g_cover_deposit
  `COVER(c1_deposits, link_grant_i && receive_win_i)
  `COVER(c2_waits_for_its_fifo,
         g_vc[0].ready && g_vc[0].u_route.head_i.deposit && g_vc[0].u_route.has_port &&
         !g_vc[0].u_route.receive_open)
end

if (Zones != 0 && DynamicVcs > 0 && !torus_pkg::in_order(VcPolicy)) begin : g_cover_zones
  // Free ports with room that the head of VC 0 may not take
  wire [5:0] refused = !g_vc[0].ready ? '0 : g_vc[0].u_route.hints & offer_i.dynamic_open &
                       g_vc[0].u_route.levels.has_1 & ~g_vc[0].u_route.has_credit;

  `COVER(o1_deferred_port_refused, (refused & g_vc[0].u_route.deferred) != '0)
  `COVER(o1_deferred_port_taken, link_grant_i && request_o.on_dynamic && request_o.needs_more)
  `COVER(o2_merge_refused, (refused & merging_i & ~g_vc[0].u_route.deferred) != '0)
  `COVER(o2_merges, link_grant_i && request_o.on_dynamic && (request_o.to_ports & merging_i) != '0)
end

if (Reliable != 0) begin : g_cover_verdicts
  `COVER(k10_refund_with_the_verdict, refunds_late != '0)
  `COVER(k10_two_refunds_at_once, refunds_late != '0 && refunds_now != '0)
end
