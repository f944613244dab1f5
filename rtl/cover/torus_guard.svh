`COVER(s6_frozen, frozen_o)
`COVER(s6_port_reserved, reserved_i != '0)

for (genvar p = 0; p < torus_pkg::Ports; p++) begin : g_cover_ring
  `COVER(s4_raised, raised_o[p])
  `COVER(s5_flag_wraps, g_ring[p].wraps && g_ring[p].first)
  `COVER(s5_flag_ends, g_ring[p].wraps && g_ring[p].second)
end
