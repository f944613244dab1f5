// An output port grants exactly one of those who ask, urgent ones first, and ordinary injection
// gets its share of contested grants (A6, S7). Under oldest first, age comes between the two (E4).
//
// depth: 1
// with: Inputs=5 Fifos=2 Arbitration=0
// with: Inputs=5 Fifos=7 Arbitration=0
// with: Inputs=3 Fifos=1 Arbitration=0
// with: Inputs=1 Fifos=1 Arbitration=1
// with: Inputs=5 Fifos=2 Arbitration=1
// bug: torus_allocator.sv 8'd100 : share_sum)
// becomes: 8'd100 : share_sum >> 1)
// breaks: a6_gets_its_share
`default_nettype none

module allocator #(
  parameter  int Inputs      = 5,
  parameter  int Fifos       = 7,
  parameter  int Arbitration = 0,
  localparam int Sources     = Inputs + Fifos,
  localparam int RequestBits = torus_pkg::RequestBits
) (
  input wire                           clk_i,
  input wire                           rst_i,
  input wire [6:0]                     inject_share_i,
  input wire [Sources-1:0]             asks_i,
  input wire [Sources*RequestBits-1:0] requests_i
);
  localparam logic ByAge = Arbitration == torus_pkg::Oldest;

  logic [Sources-1:0] grant, urgent, well_formed, older_than_winner;
  logic [5:0]         input_age, fifo_age, winner_age;  // the first two of the oldest that asks
  logic               granted, contested, fifo_wins;

  torus_allocator #(.Inputs(Inputs), .Fifos(Fifos), .Arbitration(Arbitration)) u_allocator (
    .clk_i, .rst_i, .inject_share_i, .asks_i, .requests_i, .granted_o(granted), .grant_o(grant)
  );

  wire [6:0] accumulator = u_allocator.share_accumulator_q;

  torus_pkg::request_t request;

  always_comb begin
    {input_age, fifo_age, winner_age} = '0;
    for (int s = 0; s < Sources; s++) begin
      request        = requests_i[s*RequestBits+:RequestBits];
      urgent[s]      = request.starved || request.urgent;
      well_formed[s] = ByAge || (request.rank >> 1 & ~request.rank) == '0;
      if (asks_i[s] && s < Inputs && request.rank > input_age) input_age = request.rank;
      if (asks_i[s] && s >= Inputs && request.rank > fifo_age) fifo_age = request.rank;
      if (grant[s]) winner_age = request.rank;
    end
    for (int s = 0; s < Sources; s++) begin
      request              = requests_i[s*RequestBits+:RequestBits];
      older_than_winner[s] = ByAge && asks_i[s] && request.rank > winner_age;
    end
  end
  wire unused_fields = ^request;

  assign fifo_wins = grant[Sources-1:Inputs] != '0;
  assign contested = asks_i[Inputs-1:0] != '0 && asks_i[Sources-1:Inputs] != '0 &&
                     (asks_i & urgent) == '0 && (!ByAge || input_age == fifo_age);

  // The shares of the contested grants that injection has lost in a row
  logic [7:0] lost_q;
  logic [6:0] accumulator_q;
  logic       uncontested_q;

  always_ff @(posedge clk_i) begin
    {accumulator_q, uncontested_q} <= {accumulator, !rst_i && !contested};
    if (rst_i)          lost_q <= '0;
    else if (contested) lost_q <= fifo_wins ? '0 : lost_q + 8'(inject_share_i);
  end

  initial assume (rst_i);
  always_comb begin
    if (!rst_i) begin
      assume (well_formed == '1 && inject_share_i <= 7'd100);

      a6_only_requests:  assert ((grant & ~asks_i) == '0);
      a6_one_at_a_time:  assert (asks_i == '0 ? !granted : granted && $onehot(grant));
      a6_urgent_first:   assert ((asks_i & urgent) == '0 || (grant & urgent) != '0);
      a6_gets_its_share: assert (lost_q < 8'd100);
      a6_only_contested: assert (!uncontested_q || accumulator == accumulator_q);
      e4_oldest_wins:    assert ((asks_i & urgent) != '0 || older_than_winner == '0);

      losses_are_accumulated: assert (lost_q <= 8'(accumulator) && accumulator < 7'd100);

      injection_wins_by_its_share: cover (contested && fifo_wins && lost_q == 8'd99);
      injection_wins_by_its_age:
        cover (!ByAge || (fifo_wins && inject_share_i == '0 && asks_i == '1 && urgent == '0));
    end
  end
endmodule

`default_nettype wire
