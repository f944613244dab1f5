// A ring on the escape VC always has space for one full packet, and so some packet can always move,
// whatever the sizes and however late the refunds (T1 to T3).
//
// Each node is the RTL's choose stage, recheck and token counters. Its buffer only counts packets.
//
// depth: 2
// with: Nodes=3 BufferTokens=16
// with: Nodes=2 BufferTokens=29
// with: Nodes=8 BufferTokens=32
// with: Nodes=4 BufferTokens=2 MaxChunks=1 Pipeline=1
// with: Nodes=3 BufferTokens=2 MaxChunks=1
// with: Nodes=3 BufferTokens=4 MaxChunks=2
// with: Nodes=3 BufferTokens=8 MaxChunks=4 Pipeline=1
// with: Nodes=3 BufferTokens=16 Pipeline=1
// bug: torus_tokens.sv escape_level_o = level[1:0]
// becomes: escape_level_o = {2{level[0]}}
// breaks: t2_keeps_its_bubble
`default_nettype none

module ring #(
  parameter int Nodes        = 4,
  parameter int BufferTokens = 32,
  parameter int MaxChunks    = 8,
  parameter int Pipeline     = 0
) (
  input wire               clk_i,
  input wire               rst_i,
  input wire [Nodes*6-1:0] sizes_i,      // of the head in the ring, and of one that would enter
  input wire [Nodes-1:0]   free_i,       // the port (A2)
  input wire [Nodes*2-1:0] asks_i,       // those two heads are ready
  input wire [Nodes-1:0]   entry_wins_i,
  input wire [Nodes-1:0]   exits_i,      // the head leaves the ring
  input wire [Nodes*4-1:0] refunds_i
);
  localparam int Slots       = BufferTokens / MaxChunks;
  localparam int RequestBits = torus_pkg::RequestBits;

  // Element n is the link from node n, and the buffer at its end.
  logic [Nodes-1:0] departs, conserved, has_bubble, occupied, settled, can_move, packed_full;
  logic [Nodes-1:0] small_one_moves;

  for (genvar n = 0; n < Nodes; n++) begin : g_node
    localparam int Before = (n + Nodes - 1) % Nodes;

    torus_pkg::offer_t        choose_offer, grant_offer;
    logic [RequestBits-1:0]   winner, passing, entering;
    logic [2*RequestBits-1:0] picks;
    logic [31:0]              tokens;
    logic [7:0]               returning_q, refund;
    logic [4:0]               packets_q;
    logic [1:0]               level, picked, requested, holds;
    logic                     passes, enters;

    /* verilator lint_off PINMISSING */
    torus_offer #(.DynamicVcs(0)) u_offer (
      .free_to_choose_i (6'b1),
      .free_to_grant_i  (6'(free_i[n])),
      .levels_i         (24'b0),
      .class_levels_i   (192'b0),
      .escape_levels_i  (12'(level)),
      .priority_levels_i(12'b0),
      .age_clock_i      (8'b0),
      .tick_i           (1'b0),
      .frozen_i         (1'b0),
      .raised_i         (6'b0),
      .flagged_i        (6'b0),
      .choose_o         (choose_offer),
      .grant_o          (grant_offer)
    );

    // Both heads want X+. Head 0 is in the ring already.
    for (genvar h = 0; h < 2; h++) begin : g_head
      logic [5:0] ports;
      logic [2:0] size;

      assign size = sizes_i[6*n+3*h+:3] & 3'(MaxChunks - 1);

      torus_route #(.Guard(0), .Pipeline(Pipeline)) u_route (
        .clk_i,
        .rst_i,
        .straight_i     (6'(h == 0)),
        .present_i      (1'b1),
        .started_i      (1'b0),
        .ready_i        (1'b1),
        .head_i         ({18'b0, 3'b001, 3'b0, 6'b1, size}),
        .backlog_i      (3'b0),
        .transfer_free_i(1'b1),
        .merging_i      (6'b0),
        .receive_open_i (2'b0),
        .offer_i        (choose_offer),
        .class_levels_i (192'b0),
        .picked_o       (picked[h]),
        .request_o      (picks[RequestBits*h+:RequestBits])
      );
      torus_recheck #(.Pipeline(Pipeline)) u_recheck (
        .request_i      (h == 0 ? passing : entering),
        .transfer_free_i(1'b1),
        .fifo_won_i     (1'b0),
        .merging_i      (6'b0),
        .offer_i        (grant_offer),
        .class_levels_i (192'b0),
        .ports_o        (ports)
      );
      assign holds[h] = requested[h] && ports != '0;
    end

    torus_stage_register #(.Width(2 + 2 * RequestBits), .Pipeline(Pipeline)) u_stage (
      .clk_i,
      .rst_i,
      .load_i (1'b1),
      .value_i({picked & asks_i[2*n+:2], picks}),
      .value_o({requested, entering, passing})
    );

    torus_tokens #(.DynamicVcs(0), .BufferTokens(BufferTokens), .MaxChunks(MaxChunks)) u_tokens (
      .clk_i,
      .rst_i,
      .refunds_i     ({8'b0, refund, 16'b0}),
      .escape_level_o(level),
      .grant_i       (passes || enters),
      .winner_i      (winner),
      .trace_tokens_o(tokens)
    );
    /* verilator lint_on PINMISSING */

    assign passes = holds[0] && occupied[Before] && !enters;
    assign enters = holds[1] && entry_wins_i[n];
    assign winner = passes ? passing : enters ? entering : '0;
    assign refund = 8'(refunds_i[4*n+:4]) <= returning_q ? 8'(refunds_i[4*n+:4]) : '0;

    assign departs[Before] = passes || (exits_i[n] && occupied[Before]);

    always_ff @(posedge clk_i) begin
      packets_q   <= packets_q + 5'(passes || enters) - 5'(departs[n]);
      returning_q <= returning_q + (departs[n] ? 8'(MaxChunks) : '0) - refund;
      if (rst_i) {packets_q, returning_q} <= '0;
    end

    assign conserved[n]  = 10'(tokens[23:16]) + 10'(returning_q) +
                           10'(packets_q) * 10'(MaxChunks) == 10'(BufferTokens);
    assign has_bubble[n] = packets_q < 5'(Slots);
    assign occupied[n]   = packets_q != '0;
    assign settled[n]    = returning_q == '0;
    assign can_move[n]   = occupied[Before] && picked[0];

    assign packed_full[n]     = packets_q + 5'(n == 0) == 5'(Slots);
    assign small_one_moves[n] = passes && passing[2:0] == 3'd0 && !level[1];
    wire unused_tokens = ^tokens;
  end

  initial assume (rst_i);
  always_comb begin
    if (!rst_i) begin
      t2_keeps_its_bubble: assert (has_bubble != '0);
      t2_never_deadlocks:  assert (occupied == '0 || settled != '1 || can_move != '0);

      tokens_are_conserved: assert (conserved == '1);

      only_the_bubble_is_left: cover (packed_full == '1 || Nodes > 4);
      a_small_packet_takes_it: cover (small_one_moves != '0);
    end
  end
endmodule

`default_nettype wire
