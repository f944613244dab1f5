// A ring of heads is first in, first out, and an erased head gives its place to the next (K9). That
// holds of flip-flops, of a RAM behind one register, and of a RAM behind two with a late pop.
//
// One head, chosen as it is pushed, stands for all.
//
// depth: 1
// with: Depth=9 Pipeline=1 Erases=1
// with: Depth=25 Pipeline=1 Erases=0
// with: Depth=32 Pipeline=1 Erases=0
// with: Depth=10 Pipeline=0 Erases=0
// with: Depth=25 Pipeline=0 Erases=0
// with: Depth=25 Pipeline=0 Erases=1
// with: Depth=1 Pipeline=0 Erases=0
// with: Depth=2 Pipeline=0 Erases=0
// with: Depth=2 Pipeline=1 Erases=0
// with: Depth=3 Pipeline=0 Erases=0
// with: Depth=4 Pipeline=0 Erases=0
// with: Depth=4 Pipeline=0 Erases=1
// with: Depth=4 Pipeline=1 Erases=0
// with: Depth=5 Pipeline=1 Erases=0
// bug: torus_heads.sv pop ? words[1] : words[0]
// becomes: words[0]
// breaks: a3_first_in_first_out
`default_nettype none

module heads #(
  parameter int Depth    = 9,
  parameter int Pipeline = 1,
  parameter int Erases   = 1
) (
  input wire        clk_i,
  input wire        rst_i,
  input wire        push_i,
  input wire [32:0] head_i,
  input wire        watch_i,
  input wire        erase_i,  // the newest head
  input wire        pop_i
);
  localparam logic [32:0] Kept = 33'h1_0000_0005;

  localparam int Slots       = Depth < 2 ? 2 : Depth;
  localparam int AddressBits = $clog2(Slots);
  localparam int Registers   = Depth <= torus_pkg::ShallowDepth ? 0 : 1 + Pipeline;

  logic [32:0] oldest, watched_q;
  logic [6:0]  count_q, staying, ahead_q;
  logic        erased_q, watching_q;

  torus_heads #(.Depth(Depth), .Kept(Kept), .Erases(Erases), .Pipeline(Pipeline)) u_heads (
    .clk_i, .rst_i, .push_i, .head_i, .replace_i(erased_q), .pop_i, .head_o(oldest)
  );

  assign staying = count_q - 7'(pop_i);

  always_ff @(posedge clk_i) begin
    count_q  <= staying + 7'(push_i) - 7'(erase_i);
    erased_q <= erase_i || (erased_q && !push_i);
    if (watching_q) begin
      ahead_q    <= ahead_q - 7'(pop_i);
      watching_q <= !(pop_i && ahead_q == '0) && !(erase_i && ahead_q + 1'b1 == count_q);
    end else begin
      {watching_q, watched_q, ahead_q} <= {push_i && watch_i, head_i, staying};
    end
    if (rst_i) {count_q, erased_q, watching_q} <= '0;
  end

  // Where the watched head has to be

  wire [AddressBits-1:0] write_slot = u_heads.u_ring.write_q;
  wire [AddressBits-1:0] read_slot  = u_heads.u_ring.read_q;
  wire                   ring_pops  = u_heads.pop;

  function automatic logic [6:0] wrapped(input logic [6:0] slot);
    wrapped = slot < 7'(Slots) ? slot : slot - 7'(Slots);
  endfunction

  logic [Slots-1:0]   in_memory;
  logic [Registers:0] at_hand;
  logic [6:0]         oldest_slot, position;
  logic [2:0]         kept_bits;
  logic               pop_is_due, newest_is_known;

  assign pop_is_due  = Registers == 2 && ring_pops;
  assign oldest_slot = wrapped(7'(read_slot) + 7'(pop_is_due));
  assign position    = ahead_q + 7'(pop_is_due);
  assign kept_bits   = {watched_q[32], watched_q[2], watched_q[0]};

  for (genvar s = 0; s < Slots; s++) begin : g_slot
    logic [2:0] stored;

    if (Registers == 0) begin : g_flip_flops
      wire [2:0] word = u_heads.u_ring.u_memory.g_flip_flops.g_word[s].word_q;
      assign stored = word;
    end else begin : g_ram
      wire [2:0] word = u_heads.u_ring.u_memory.g_ram.u_ram.words_q[s];
      assign stored = word;
    end
    assign in_memory[s] = wrapped(oldest_slot + ahead_q) != 7'(s) || stored == kept_bits;
  end

  for (genvar r = 0; r <= Registers; r++) begin : g_position
    wire [2:0] word = u_heads.words[r];

    assign at_hand[r] = position != 7'(r) || word == kept_bits;
  end

  if (Erases != 0) begin : g_erases
    wire [AddressBits-1:0] newest_slot = u_heads.u_ring.g_erases.first_q;

    assign newest_is_known = 7'(newest_slot) < 7'(Slots) &&
                             wrapped(7'(newest_slot) + 1'b1) == 7'(write_slot);
  end else begin : g_keeps
    assign newest_is_known = !erased_q;
  end

  initial assume (rst_i);
  always_comb begin
    if (!rst_i) begin
      assume (!pop_i || count_q != '0);
      assume (!push_i || staying < 7'(Depth));
      assume (!erase_i || (Erases != 0 && staying != '0 && !erased_q && !push_i));

      a3_first_in_first_out: assert (!watching_q || ahead_q != '0 || oldest == (watched_q & Kept));

      count_fits:          assert (8'(count_q) + 8'(erased_q) <= 8'(Depth));
      pointers_hold_count: assert (7'(read_slot) < 7'(Slots) && 7'(write_slot) ==
                                   wrapped(oldest_slot + count_q + 7'(erased_q)));
      if (count_q != '0 || erased_q) knows_the_newest: assert (newest_is_known);
      if (watching_q) watched_is_kept: assert (ahead_q < count_q && &in_memory && &at_hand);

      pushes_and_pops_when_full: cover (count_q == 7'(Depth) && push_i && pop_i);
      replaces_the_only_head:    cover (Erases == 0 || (erased_q && push_i && count_q == '0));
    end
  end
endmodule

`default_nettype wire
