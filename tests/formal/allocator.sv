// An output port grants exactly one of those who ask, urgent ones first, and ordinary injection
// gets its share of contested grants (A6, S7).
//
// depth: 1
// with: InjectFifos=1
// with: InjectFifos=6
// bug: torus_allocator.sv 8'd100 : share_sum)
// becomes: 8'd100 : share_sum >> 1)
// breaks: a6_gets_its_share
`default_nettype none

module allocator #(
  parameter  int InjectFifos = 6,
  localparam int Inputs      = 5,
  localparam int Sources     = Inputs + InjectFifos + 1,
  localparam int RequestBits = torus_pkg::RequestBits
) (
  input wire                           clk_i,
  input wire                           rst_i,
  input wire [6:0]                     inject_share_i,
  input wire [Sources-1:0]             asks_i,
  input wire [Sources*RequestBits-1:0] requests_i
);
  logic [Sources-1:0] grant, urgent, well_formed;
  logic               granted, contested, fifo_wins;

  torus_allocator #(.InjectFifos(InjectFifos)) u_allocator (
    .clk_i, .rst_i, .inject_share_i, .asks_i, .requests_i, .granted_o(granted), .grant_o(grant)
  );

  wire [6:0] accumulator = u_allocator.share_accumulator_q;

  torus_pkg::request_t request;

  always_comb begin
    for (int s = 0; s < Sources; s++) begin
      request        = requests_i[s*RequestBits+:RequestBits];
      urgent[s]      = request.starved || (s < Inputs ? request.urgent : s == Sources - 1);
      well_formed[s] = (request.backlog >> 1 & ~request.backlog) == '0;
    end
  end
  wire unused_fields = ^request;

  assign fifo_wins = grant[Sources-1:Inputs] != '0;
  assign contested = asks_i[Inputs-1:0] != '0 && asks_i[Sources-1:Inputs] != '0 &&
                     (asks_i & urgent) == '0;

  // The shares of the contested grants that injection has lost in a row
  logic [7:0] lost_q;

  always_ff @(posedge clk_i) begin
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

      losses_are_accumulated: assert (lost_q <= 8'(accumulator) && accumulator < 7'd100);

      injection_wins_by_its_share: cover (contested && fifo_wins && lost_q == 8'd99);
    end
  end
endmodule

`default_nettype wire
