// The side wires of a direct link: refunds (T6) and the guard's flags (S4).
`default_nettype none

module torus_direct_link #(
  parameter int VcNumbers = 4
) (
  input  wire                    clk_i,
  input  wire                    rst_i,
  input  wire  [7:0]             link_refund_i,
  input  wire  [1:0]             link_guard_i,
  output logic [7:0]             link_refund_o,
  input  wire  [7:0]             refund_i,
  output logic [VcNumbers*8-1:0] refunds_o,
  output logic [1:0]             flags_o
);
  for (genvar v = 0; v < VcNumbers; v++) begin : g_vc
    assign refunds_o[8*v+:8] = 8'(torus_pkg::refunded_tokens(link_refund_i, 4'(v)));
  end

  always_ff @(posedge clk_i) {link_refund_o, flags_o} <= rst_i ? '0 : {refund_i, link_guard_i};
endmodule

`default_nettype wire
