// Narrows a set of candidates to those of the highest rank.
`default_nettype none

module torus_best #(
  parameter int Count = 4,
  parameter int Ranks = 3
) (
  input  wire  [Count-1:0]       candidates_i,
  input  wire  [Ranks*Count-1:0] above_i,       // element k: those with a rank above k
  output logic [Count-1:0]       best_o
);
  always_comb begin
    best_o = candidates_i;
    for (int k = 0; k < Ranks; k++) begin
      if ((candidates_i & above_i[k*Count+:Count]) != '0) begin
        best_o = candidates_i & above_i[k*Count+:Count];
      end
    end
  end
endmodule

`default_nettype wire
