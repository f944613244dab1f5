// The grant stage of one output port (A6). Its sources are the five other inputs, then the
// injection FIFOs, the priority FIFO last.
`default_nettype none

module torus_allocator #(
  parameter  int InjectFifos = 6,
  parameter  int Guard       = 1,
  localparam int Inputs      = torus_pkg::Ports - 1,
  localparam int Fifos       = InjectFifos + 1,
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
  torus_pkg::request_t request;
  logic [Sources-1:0]  urgent;
  logic [3*Inputs-1:0] backlogs;

  always_comb begin
    {request, urgent, backlogs} = 'x;
    if (granted_o) begin
      for (int i = 0; i < Sources; i++) begin
        request   = requests_i[i*RequestBits+:RequestBits];
        urgent[i] = (i < Inputs ? request.urgent : i == Sources - 1) ||
                    (Guard != 0 && request.starved);  // S7
      end
      for (int i = 0; i < Inputs; i++) begin
        request = requests_i[i*RequestBits+:RequestBits];
        {backlogs[2*Inputs+i], backlogs[Inputs+i], backlogs[i]} = request.backlog;
      end
    end
  end
  wire unused_fields = ^request;

  logic [Inputs-1:0] input_winner;
  logic [Fifos-1:0]  fifo_winner;
  logic              input_asks, fifo_asks, urgent_input, urgent_fifo, fifo_wins, input_wins;

  torus_arbiter #(.Count(Inputs)) u_inputs (
    .clk_i,
    .rst_i,
    .request_i(asks_i[Inputs-1:0]),
    .urgent_i (urgent[Inputs-1:0]),
    .backlog_i(backlogs),
    .winner_o (input_winner),
    .advance_i(input_wins),
    .granted_i(input_winner)
  );

  torus_arbiter #(.Count(Fifos), .LongestQueueFirst(1'b0)) u_fifos (
    .clk_i,
    .rst_i,
    .request_i(asks_i[Sources-1:Inputs]),
    .urgent_i (urgent[Sources-1:Inputs]),
    .backlog_i((3 * Fifos)'(0)),
    .winner_o (fifo_winner),
    .advance_i(fifo_wins),
    .granted_i(fifo_winner)
  );

  // Injection wins a contested grant each time its shares add up to 100.
  logic [6:0] share_accumulator_q;
  logic [7:0] share_sum;
  logic       share_due;

  assign share_sum = 8'(share_accumulator_q) + 8'(inject_share_i);
  assign share_due = share_sum >= 8'd100;

  assign input_asks   = asks_i[Inputs-1:0] != '0;
  assign fifo_asks    = asks_i[Sources-1:Inputs] != '0;
  assign urgent_input = (asks_i[Inputs-1:0] & urgent[Inputs-1:0]) != '0;
  assign urgent_fifo  = (asks_i[Sources-1:Inputs] & urgent[Sources-1:Inputs]) != '0;
  assign fifo_wins    = fifo_asks && !urgent_input && (!input_asks || urgent_fifo || share_due);
  assign input_wins   = input_asks && !fifo_wins;

  always_ff @(posedge clk_i) begin
    if (rst_i) share_accumulator_q <= '0;
    else if (input_asks && fifo_asks && !urgent_input && !urgent_fifo)
      share_accumulator_q <= 7'(share_due ? share_sum - 8'd100 : share_sum);
  end

  assign granted_o = asks_i != '0;
  assign grant_o   = fifo_wins ? {fifo_winner, Inputs'(0)} : {Fifos'(0), input_winner};

`ifdef TORUS_COVER
  `include "cover/torus_allocator.svh"
`endif
endmodule

`default_nettype wire
