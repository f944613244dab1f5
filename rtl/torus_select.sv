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
  // With a loop in a procedure, Verilator would first copy all the words into words_i.
  for (genvar i = 0; i < Count; i++) begin : g_word
    logic [Width-1:0] word, so_far;

    assign word = select_i[i] ? words_i[i*Width+:Width] : '0;
    if (i == 0) begin : g_first
      assign so_far = word;
    end else begin : g_later
      assign so_far = g_word[i-1].so_far | word;
    end
  end

  assign word_o = g_word[Count-1].so_far;
endmodule

`default_nettype wire
