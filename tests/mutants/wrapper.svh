  // The body of a torus_node that can be any mutant. There may be only one edge of reset, so the
  // choice holds during that edge already.
  logic [9:0] choice, choice_q;
  logic       both_edges;
  logic [8:0] mutsel;

  assign choice               = rst_i ? reg_data_i[9:0] : choice_q;
  assign {both_edges, mutsel} = choice;

  // With both_edges, the ticks stand for the falling and the rising edge in turn.
  logic rises_q = 1'b0;

  always_ff @(posedge clk_i) {choice_q, rises_q} <= {choice, !rises_q};

  mutants u_mutants (.tick_i(clk_i), .always_i(!both_edges), .clk_i(rises_q), .*);
endmodule
