`COVER(h3_hint_cleared, started_o && (hints & port_i) == '0)
`COVER(h3_hint_kept, started_o && (hints & port_i) != '0)

if (Priority != 0) begin : g_cover_priority
  `COVER(p3_priority_vc, started_o && vc_o == 4'(torus_pkg::PriorityVc))
end

for (genvar size = 0; size < MaxChunks; size++) begin : g_cover_size
  `COVER(p1_sent, started_o && size_o == 3'(size))
end

for (genvar i = 0; i < DynamicVcs; i++) begin : g_cover_dynamic_vc
  `COVER(a7_taken, started_o && vc_o == 4'(torus_pkg::dynamic_vc(i)))
end
