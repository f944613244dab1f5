// The FIFO between two clocks hands on every word unchanged and in order, however their edges fall.
// A clock is high in the steps in which it has an edge.
//
// depth: 1
// with: SlotBits=2
// with: SlotBits=3
// bug: torus_async_fifo.v pushed_seen != popped_q
// becomes: pushed_seen != popped
// breaks: never_runs_dry
`default_nettype none

module crossing #(
  parameter int SlotBits = 2
) (
  input wire       clk_i,
  input wire       rst_i,
  input wire       write_clk_i,
  input wire       read_clk_i,
  input wire       push_i,
  input wire       pop_i,
  input wire       watch_i,  // this word is followed through the FIFO
  input wire [1:0] data_i
);
  localparam int Slots = 1 << SlotBits;

  function automatic logic [SlotBits:0] decoded(input logic [SlotBits:0] code);
    for (int i = 0; i <= SlotBits; i++) decoded[i] = ^(code >> i);
  endfunction

  logic [SlotBits:0]   free;
  logic [SlotBits-1:0] unused_write_slot, unused_read_slot;
  logic [1:0]          data;
  logic                valid;

  wire push = push_i && free != '0;
  wire pop  = pop_i && valid;

  torus_async_fifo #(.Width(2), .SlotBits(SlotBits)) u_fifo (
    .write_clk_i,
    .write_rst_i (rst_i),
    .free_o      (free),
    .write_slot_o(unused_write_slot),
    .push_i      (push),
    .data_i,
    .read_clk_i,
    .read_rst_i  (rst_i),
    .valid_o     (valid),
    .read_slot_o (unused_read_slot),
    .data_o      (data),
    .pop_i       (pop)
  );

  wire [SlotBits:0]  pushed        = u_fifo.pushed_q;
  wire [SlotBits:0]  pushed_first  = u_fifo.u_pushed.first_q;
  wire [SlotBits:0]  pushed_second = u_fifo.u_pushed.second_q;
  wire [SlotBits:0]  popped        = u_fifo.popped_q;
  wire [SlotBits:0]  popped_first  = u_fifo.u_popped.first_q;
  wire [SlotBits:0]  popped_second = u_fifo.u_popped.second_q;
  wire [2*Slots-1:0] words         = u_fifo.words;

  logic [SlotBits:0] pushes_q, pops_q, number_q, pushed_before_q, popped_before_q;
  logic [1:0]        word_q;
  logic              watching_q;

  wire [SlotBits:0] held   = pushes_q - pops_q;
  wire [SlotBits:0] ahead  = number_q - pops_q;
  wire              leaves = watching_q && read_clk_i && pop && ahead == '0;

  always_ff @(posedge clk_i) begin
    if (write_clk_i && push) pushes_q <= pushes_q + 1'b1;
    if (read_clk_i && pop) pops_q <= pops_q + 1'b1;
    if (write_clk_i && push && watch_i && !watching_q)
      {watching_q, number_q, word_q} <= {1'b1, pushes_q, data_i};
    if (leaves) watching_q <= 1'b0;
    {pushed_before_q, popped_before_q} <= {pushed, popped};
    if (rst_i) {pushes_q, pops_q, watching_q, pushed_before_q, popped_before_q} <= '0;
  end

  // How far a count is ahead of the oldest one
  function automatic logic [SlotBits:0] lead(input logic [SlotBits:0] code);
    lead = decoded(code) - decoded(popped_second);
  endfunction

  wire [SlotBits:0] push_change = pushed ^ pushed_before_q;
  wire [SlotBits:0] pop_change  = popped ^ popped_before_q;

  initial assume (rst_i);
  always_comb begin
    assume (!rst_i || (write_clk_i && read_clk_i));
    if (!rst_i) begin
      never_runs_dry:  assert (!valid || held != '0);
      never_overflows: assert (32'(held) + 32'(free) <= Slots);
      word_is_kept:    assert (!leaves || data == word_q);
      one_bit_changes:
        assert ((push_change & (push_change - 1'b1)) == '0 && (pop_change & (pop_change - 1'b1)) == '0);

      counts_are_right: assert (decoded(pushed) == pushes_q && decoded(popped) == pops_q);
      counts_are_in_order:
        assert (lead(popped_first) <= lead(popped) && lead(popped) <= lead(pushed_second) &&
                lead(pushed_second) <= lead(pushed_first) && lead(pushed_first) <= lead(pushed) &&
                32'(lead(pushed)) <= Slots);
      word_is_stored:
        assert (!watching_q || (ahead < held && words[2*number_q[SlotBits-1:0]+:2] == word_q));

      fills:        cover (32'(held) == Slots);
      wraps_around: cover (leaves && number_q == '1);
    end
  end
endmodule

`default_nettype wire
