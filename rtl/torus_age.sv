// How long a queue's head has waited (S3). Counting the node's ticks takes two bits, where a timer
// for each queue would take twenty.
`default_nettype none

module torus_age (
  input  wire  clk_i,
  input  wire  rst_i,
  input  wire  waiting_i,
  input  wire  tick_i,
  input  wire  admitted_i,  // it joins no ring that is flagged
  output logic starved_o
);
  localparam logic [1:0] Fresh = 0, Due = 2, Starved = 3;

  logic [1:0] age_q;

  always_ff @(posedge clk_i) begin
    if (rst_i || !waiting_i)                                   age_q <= Fresh;
    else if (age_q < Due ? tick_i : age_q == Due && admitted_i) age_q <= age_q + 1'b1;
  end

  assign starved_o = age_q == Starved;

`ifdef TORUS_COVER
  `include "cover/torus_age.svh"
`endif
endmodule

`default_nettype wire
