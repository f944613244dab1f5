// Random numbers of the including module's own, and its way to fail.
reg [31:0] dice = 1;

function [31:0] any_word(input unused);
  begin
    dice     = dice ^ dice << 13;
    dice     = dice ^ dice >> 17;
    dice     = dice ^ dice << 5;
    any_word = dice;
  end
endfunction

function integer below(input integer bound);
  below = (any_word(0) >> 4) % bound;
endfunction

function chance(input integer percent);
  chance = below(100) < percent;
endfunction

`define EXPECT(claim, what) \
  begin if ((claim) !== 1'b1) begin $display("FAIL: %0s", what); $finish; end end
