// A multiplexer with a one-hot select; all zero when nothing is selected.
`default_nettype none

module torus_select #(
  parameter int Count = 2,
  parameter int Width = 1
) (
  input  wire  [Count-1:0]       select_i,
  input  wire  [Count*Width-1:0] words_i,
  output logic [Width-1:0]       word_o
);
  always_comb begin
    word_o = '0;
    for (int i = 0; i < Count; i++) begin
      word_o = word_o | (select_i[i] ? words_i[i*Width+:Width] : '0);
    end
  end
endmodule

`default_nettype wire
