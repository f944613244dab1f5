// Raises the rings of starved heads, passes flags upstream, and hushes the node (S4 to S6).
//
// A single flag would hold itself up round a ring. So it changes wire where the ring wraps, and
// ends when it gets there again.
`default_nettype none

module torus_guard (
  input  wire                    clk_i,
  input  wire                    rst_i,
  input  wire torus_pkg::setup_t setup_i,
  input  wire  [5:0]             starved_rings_i,
  input  wire  [6*2-1:0]         held_i,
  input  wire                    tick_i,
  input  wire  [5:0]             saved_i,
  output logic                   hushed_o,
  output logic [5:0]             raised_o,
  output logic [5:0]             flagged_o,
  output logic [6*2-1:0]         flags_o
);
  logic [23:0] place, limits;

  assign {limits, place} = {setup_i.limits, setup_i.place};
  wire unused_fields = ^setup_i;

  always_ff @(posedge clk_i) begin
    raised_o <= rst_i ? '0 : starved_rings_i;
    hushed_o <= !rst_i && saved_i != '0 && (tick_i || hushed_o);
  end

  for (genvar p = 0; p < torus_pkg::Ports; p++) begin : g_ring
    localparam int Upstream = p ^ 1;

    logic first, second, wraps;

    assign first        = raised_o[p] || held_i[2*p];
    assign second       = held_i[2*p+1];
    assign wraps        = place[8*(p/2)+:8] == (Upstream % 2 == 1 ? 8'd0 : limits[8*(p/2)+:8]);
    assign flagged_o[p] = first || second;

    always_ff @(posedge clk_i) begin
      flags_o[2*Upstream+:2] <= rst_i ? '0 : wraps ? {first, 1'b0} : {second, first};
    end
  end

`ifdef TORUS_COVER
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      s6_hushed:     cover (hushed_o);
      s6_port_saved: cover (saved_i != '0);
    end
  end

  for (genvar p = 0; p < torus_pkg::Ports; p++) begin : g_cover_ring
    always_ff @(posedge clk_i) begin
      if (!rst_i) begin
        s4_raised:     cover (raised_o[p]);
        s5_flag_wraps: cover (g_ring[p].wraps && g_ring[p].first);
        s5_flag_ends:  cover (g_ring[p].wraps && g_ring[p].second);
      end
    end
  end
`endif
endmodule

`default_nettype wire
