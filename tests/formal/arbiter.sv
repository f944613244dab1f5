// An arbiter grants only requests, one at a time, by rank, and passes nobody over for long
// (A9, A10, E3).
//
// depth: 1
// with: Count=5 Ranking=0
// with: Count=4 Ranking=0
// with: Count=2 Ranking=0
// with: Count=7 Ranking=2
// with: Count=4 Ranking=1
// with: Count=5 Ranking=1
// bug: torus_arbiter.sv if (round_robin || Ranking == torus_pkg::Oldest) from_pointer_q
// becomes: from_pointer_q
// breaks: a9_within_bound
`default_nettype none

module arbiter #(
  parameter int Count   = 5,
  parameter int Ranking = 0
) (
  input wire               clk_i,
  input wire               rst_i,
  input wire [Count-1:0]   request_i,
  input wire [Count-1:0]   urgent_i,
  input wire [6*Count-1:0] ranks_i,    // ages, or backlogs of 0 to 3 in the lowest bits
  input wire               advance_i,
  input wire [Count-1:0]   watched_i
);
  localparam logic ByBacklog = Ranking == torus_pkg::Backlog;
  localparam logic ByAge     = Ranking == torus_pkg::Oldest;
  localparam int   Turns     = ByBacklog ? 4 : 1;
  localparam int   Bound     = Turns * Count - 1;

  logic [6*Count-1:0] ranks;
  logic [Count-1:0]   winner, watched_q;
  logic               advance;

  for (genvar i = 0; i < Count; i++) begin : g_rank
    assign ranks[6*i+:6] = ByBacklog ? ~(6'h3f << ranks_i[6*i+:2]) : ranks_i[6*i+:6];
  end

  assign advance = advance_i && request_i != '0;

  torus_arbiter #(.Count(Count), .Ranking(Ranking)) u_arbiter (
    .clk_i,
    .rst_i,
    .request_i,
    .urgent_i,
    .ranks_i  (ranks),
    .winner_o (winner),
    .advance_i(advance),
    .granted_i(winner)
  );

  wire [Count-1:0] from_pointer = u_arbiter.from_pointer_q;
  wire [1:0]       turn         = u_arbiter.turn_q;

  // One candidate, chosen at reset, stands for all. Only urgent requests may keep it waiting, and
  // under oldest first older ones.
  logic [6:0] passed_q, ahead, to_round;
  logic       asks, competes, outranked, watched_from_pointer;

  assign asks     = (request_i & watched_q) != '0;
  assign competes = asks && !(ByAge && outranked) &&
                    ((urgent_i & watched_q) != '0 || (urgent_i & request_i) == '0);
  assign to_round = ByBacklog ? 7'd3 - 7'(turn) : '0;
  assign watched_from_pointer = (from_pointer & watched_q) != '0;

  always_ff @(posedge clk_i) begin
    if (rst_i) watched_q <= watched_i;
    if (rst_i || !competes || (advance && winner == watched_q)) passed_q <= '0;
    else if (advance)                                           passed_q <= passed_q + 1'b1;
  end

  // A9 and E3 as they are written: by rank, then from the pointer, then by number.
  logic [Count-1:0] expected;
  logic [8:0]       key, best_key;
  logic [6:0]       rank, watched_rank;

  always_comb begin
    {ahead, expected, best_key, watched_rank} = '0;
    for (int i = 0; i < Count; i++) begin
      rank = urgent_i[i]    ? 7'd64 :
             ByAge          ? 7'(ranks_i[6*i+:6]) :
             to_round == '0 ? 7'd0 : 7'(ranks_i[6*i+:2]);
      key  = {1'b1, rank, from_pointer[i]};
      if (watched_q[i]) watched_rank = rank;
      if (request_i[i] && key > best_key) {expected, best_key} = {Count'(1 << i), key};
      if (from_pointer[i] == watched_from_pointer ? watched_q >> i > 1 : from_pointer[i])
        ahead = ahead + 1'b1;
    end
    outranked = best_key[7:1] > watched_rank;
  end

  initial assume (rst_i);
  always_comb begin
    if (rst_i) begin
      assume ($onehot(watched_i));
    end else begin
      a9_only_requests: assert ((winner & ~request_i) == '0);
      a9_one_at_a_time: assert (request_i == '0 || $onehot(winner));
      a9_within_bound:  assert (passed_q <= 7'(Bound));
      a9_as_specified:  assert (winner == expected);

      pointer_draws_nearer: assert (9'(passed_q) + 9'(Turns) * 9'(ahead) + 9'(to_round) <=
                                    9'(Bound));
      pointer_is_a_place:   assert ((from_pointer << 1 & ~from_pointer) == '0);
      one_is_watched:       assert ($onehot(watched_q));

      bound_is_reached: cover (passed_q == 7'(Bound));
      urgent_goes_first: cover (asks && !competes && advance);
    end
  end
endmodule

`default_nettype wire
