// The grant stage of one output port (A6). Its sources are the other inputs, then the injection
// FIFOs.
`default_nettype none

module torus_allocator #(
  parameter  int Inputs      = 5,
  parameter  int Fifos       = 7,
  parameter  int Guard       = 1,
  parameter  int Arbitration = 0,
  localparam int Sources     = Inputs + Fifos,
  localparam int RequestBits = torus_pkg::RequestBits
) (
  input  wire                            clk_i,
  input  wire                            rst_i,
  input  wire  [6:0]                     inject_share_i,
  input  wire  [Sources-1:0]             asks_i,
  input  wire  [Sources*RequestBits-1:0] requests_i,
  output logic                           granted_o,
  output logic [Sources-1:0]             grant_o
);
  localparam int   RankBits = torus_pkg::RankBits;
  localparam logic ByAge    = Arbitration == torus_pkg::Oldest;

  torus_pkg::request_t         request;
  logic [Sources-1:0]          urgent;
  logic [Sources*RankBits-1:0] ranks;
  logic [Inputs*RankBits-1:0]  input_ranks;
  logic [Fifos*RankBits-1:0]   fifo_ranks;

  always_comb begin
    {request, urgent, ranks} = 'x;
    if (granted_o) begin
      for (int i = 0; i < Sources; i++) begin
        request                     = requests_i[i*RequestBits+:RequestBits];
        urgent[i]                   = request.urgent || (Guard != 0 && request.starved);  // S7
        ranks[i*RankBits+:RankBits] = request.rank;
      end
    end
  end
  assign {fifo_ranks, input_ranks} = ranks;
  wire unused_fields = ^request;

  logic [Inputs-1:0] input_winner;
  logic [Fifos-1:0]  fifo_winner;
  logic              input_asks, fifo_asks, urgent_input, urgent_fifo, fifo_wins, input_wins;

  torus_arbiter #(.Count(Inputs), .Ranking(Arbitration)) u_inputs (
    .clk_i,
    .rst_i,
    .request_i(asks_i[Inputs-1:0]),
    .urgent_i (urgent[Inputs-1:0]),
    .ranks_i  (input_ranks),
    .winner_o (input_winner),
    .advance_i(input_wins),
    .granted_i(input_winner)
  );

  torus_arbiter #(.Count(Fifos), .Ranking(ByAge ? Arbitration : torus_pkg::RoundRobin)) u_fifos (
    .clk_i,
    .rst_i,
    .request_i(asks_i[Sources-1:Inputs]),
    .urgent_i (urgent[Sources-1:Inputs]),
    .ranks_i  (fifo_ranks),
    .winner_o (fifo_winner),
    .advance_i(fifo_wins),
    .granted_i(fifo_winner)
  );

  logic older_input, older_fifo;

  if (ByAge) begin : g_ages
    torus_older #(.Count(Inputs), .Others(Fifos)) u_older_input (
      .asks_i      (asks_i[Inputs-1:0]),
      .ages_i      (input_ranks),
      .other_asks_i(asks_i[Sources-1:Inputs]),
      .other_ages_i(fifo_ranks),
      .older_o     (older_input)
    );
    torus_older #(.Count(Fifos), .Others(Inputs)) u_older_fifo (
      .asks_i      (asks_i[Sources-1:Inputs]),
      .ages_i      (fifo_ranks),
      .other_asks_i(asks_i[Inputs-1:0]),
      .other_ages_i(input_ranks),
      .older_o     (older_fifo)
    );
  end else begin : g_no_ages
    assign {older_input, older_fifo} = '0;
  end

  // Injection wins a contested grant each time its shares add up to 100.
  logic [6:0] share_accumulator_q;
  logic [7:0] share_sum;
  logic       share_due, contested;

  assign share_sum = 8'(share_accumulator_q) + 8'(inject_share_i);
  assign share_due = share_sum >= 8'd100;

  assign input_asks   = asks_i[Inputs-1:0] != '0;
  assign fifo_asks    = asks_i[Sources-1:Inputs] != '0;
  assign urgent_input = (asks_i[Inputs-1:0] & urgent[Inputs-1:0]) != '0;
  assign urgent_fifo  = (asks_i[Sources-1:Inputs] & urgent[Sources-1:Inputs]) != '0;
  assign contested    = input_asks && fifo_asks && !urgent_input && !urgent_fifo && !older_input &&
                        !older_fifo;
  assign fifo_wins    = fifo_asks && !urgent_input &&
                        (!input_asks || urgent_fifo || older_fifo || (share_due && !older_input));
  assign input_wins   = input_asks && !fifo_wins;

  always_ff @(posedge clk_i) begin
    if (rst_i)          share_accumulator_q <= '0;
    else if (contested) share_accumulator_q <= 7'(share_due ? share_sum - 8'd100 : share_sum);
  end

  assign granted_o = asks_i != '0;
  assign grant_o   = fifo_wins ? {fifo_winner, Inputs'(0)} : {Fifos'(0), input_winner};

`ifdef TORUS_COVER
  `include "cover/torus_allocator.svh"
`endif
endmodule

`default_nettype wire
