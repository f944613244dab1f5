// Raises the rings of starved heads, passes flags upstream, and freezes allocation (S4 to S6).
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
  input  wire  [5:0]             reserved_i,
  output logic                   frozen_o,
  output logic [5:0]             raised_o,
  output logic [5:0]             flagged_o,
  output logic [6*2-1:0]         flags_o
);
  logic [23:0] place, limits;

  assign {limits, place} = {setup_i.limits, setup_i.place};
  wire unused_fields = ^setup_i;

  always_ff @(posedge clk_i) begin
    raised_o <= rst_i ? '0 : starved_rings_i;
    frozen_o <= !rst_i && reserved_i != '0 && (tick_i || frozen_o);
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
  `include "cover/torus_guard.svh"
`endif
endmodule

`default_nettype wire
