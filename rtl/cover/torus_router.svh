`COVER(a2_every_port_sends, link_valid_o == '1)

if (1) begin : g_cover_reset
  logic was_reset_q = 1'b0;  // before that, the pins mean nothing
  logic cut_off_q   = 1'b0;  // coverage leaves out the edges of a reset, so it counts at the next

  always_ff @(posedge clk_i) begin
    if (rst_i) was_reset_q <= 1'b1;
    cut_off_q <= rst_i && (cut_off_q || (was_reset_q && link_valid_o != '0));
  end

  `COVER(n2_reset_while_sending, cut_off_q)
end

for (genvar i = 0; i <= Ports; i++) begin : g_cover_from  // each input, and a FIFO
  for (genvar p = 0; p < Ports; p++) begin : g_to
    if (p != i) begin : g_way
      `COVER(r3_hop, link_grants[i][p])
    end
  end
end

if (Deposit != 0) begin : g_cover_deposit
  `COVER(c3_fifo_refuses, deposits[0] && receive_wins[0] == '0)
  `COVER(c3_port_refuses, refused[0] && receive_wins[0] != '0)
end

// The escape VC of port X-, as input X+ continues on it and as injection FIFO 0 enters it
if (!torus_pkg::in_order(VcPolicy)) begin : g_cover_bubble
  localparam logic [7:0] Slot = 8'(MaxChunks);
  localparam int Escape = torus_pkg::vc_index(DynamicVcs, torus_pkg::EscapeVc);

  wire [7:0] tokens = trace_tokens_o[8*(VcNumbers+torus_pkg::EscapeVc)+:8];
  wire free    = open_to_choose_i[1] && free_to_choose[1];
  wire escapes = g_output[1].u_output.granted_vc == 4'(torus_pkg::EscapeVc);
  wire transit_waits = free && g_input[0].u_input.g_vc[Escape].u_route.may_pick &&
                       g_input[0].u_input.g_vc[Escape].u_route.escape_port[1] &&
                       !g_input[0].u_input.picked[Escape];
  wire entry_waits   = free && g_inject[0].u_inject.u_route.may_pick && !flagged[1] &&
                       g_inject[0].u_inject.u_route.escape_port[1] &&
                       !g_inject[0].u_inject.picked;

  `COVER(t1_refused_just_short, tokens == Slot - 8'd1 && transit_waits)
  `COVER(t1_granted_with_one_slot, tokens == Slot && escapes && link_grants[0][1])
  `COVER(t2_refused_with_one_slot, tokens == Slot && entry_waits)
  `COVER(t2_refused_just_short, tokens == 8'd2 * Slot - 8'd1 && entry_waits)
  `COVER(t2_granted_with_two_slots, tokens == 8'd2 * Slot && escapes && link_grants[Ports][1])
end
