// Each assertion fails for one word, which random inputs do not find.
module assertions (
  input wire        clk_i,
  input wire [31:0] word_i
);
`ifdef TORUS_ASSERT
  localparam logic [31:0] First = 32'hbad00000;

  logic was_third_q = 1'b0;
  logic was_fourth_q = 1'b0;

  always_ff @(posedge clk_i) begin
    was_third_q  <= word_i == First + 2;
    was_fourth_q <= word_i == First + 3;
    if (word_i[31]) labelled: assert (word_i != First);

    assert (word_i != First + 1);
  end

  always_comb before_the_edge: assert (word_i != First + 2 || was_third_q);
  always_comb after_the_edge: assert (word_i != First + 3 || !was_fourth_q);

  always_ff @(posedge clk_i) assumed: assume (word_i != First + 4);

  always_ff @(posedge clk_i)
    of_two_lines: assert (word_i !=
                          First + 5);
`endif
endmodule
