// Brings a signal into the domain of clk_i. Of several bits, only one may change at a time.
`default_nettype none

module torus_synchronizer #(
  parameter integer Width    = 1,
  parameter integer OneClock = 0   // both domains have the same clock, so this is a wire
) (
  input  wire             clk_i,
  input  wire             rst_i,
  input  wire [Width-1:0] value_i,
  output wire [Width-1:0] value_o
);
  (* async_reg = "true" *) reg [Width-1:0] first_q, second_q;

  always @(posedge clk_i) begin
    first_q  <= rst_i ? {Width{1'b0}} : value_i;
    second_q <= rst_i ? {Width{1'b0}} : first_q;
  end

  assign value_o = OneClock != 0 ? value_i : second_q;
endmodule

`default_nettype wire
