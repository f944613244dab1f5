// Resets the host's side of every crossing along with the network, however short rst_i is and
// however slow the host's clock, and tells the network's side when that is over.
`default_nettype none

module torus_host_reset (
  input  wire clk_i,
  input  wire rst_i,
  output wire crossing_rst_o,  // for the network's side of the crossings
  input  wire aclk,
  output wire host_rst_o       // it rises at once, and falls at an edge of aclk
);
  reg  rst_q;
  wire host_runs;

  always @(posedge clk_i) rst_q <= rst_i;

  (* async_reg = "true" *) reg [1:0] running_q;

  always @(posedge aclk or posedge rst_q) begin
    if (rst_q) running_q <= 2'b00;
    else       running_q <= {running_q[0], 1'b1};
  end

  torus_synchronizer u_runs (
    .clk_i(clk_i), .rst_i(rst_i), .value_i(running_q[1]), .value_o(host_runs)
  );

  assign host_rst_o     = !running_q[1];
  assign crossing_rst_o = rst_i || !host_runs;
endmodule

`default_nettype wire
