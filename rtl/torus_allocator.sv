// The grant stage of one output port (A5, A6). Its sources are the five other inputs, then the
// injection FIFOs, the priority FIFO last.
`default_nettype none

module torus_allocator #(
  parameter  int Port        = 0,
  parameter  int InjectFifos = 6,
  localparam int Inputs      = torus_pkg::Ports - 1,
  localparam int Fifos       = InjectFifos + 1,
  localparam int Sources     = Inputs + Fifos,
  localparam int RequestBits = torus_pkg::RequestBits
) (
  input  wire                            clk_i,
  input  wire                            rst_i,
  input  wire  [6:0]                     inject_share_i,
  input  wire  [Sources*RequestBits-1:0] requests_i,
  input  wire  [Inputs-1:0]              transfer_free_i,
  input  wire                            port_free_i,
  input  wire                            dynamic_room_i,
  input  wire  [1:0]                     escape_room_i,    // may enter, may continue
  input  wire  [1:0]                     priority_room_i,
  output logic                           granted_o,
  output logic [Sources-1:0]             grant_o
);
  logic [Sources-1:0]   valid, urgent, can_send;
  logic [3*Sources-1:0] backlogs;

  assign can_send = port_free_i ? {{Fifos{1'b1}}, transfer_free_i} : '0;

  torus_pkg::request_t request;
  logic [5:0]          to_ports;
  logic [1:0]          bubble_room;

  always_comb begin
    for (int s = 0; s < Sources; s++) begin
      request     = requests_i[s*RequestBits+:RequestBits];
      to_ports    = request.to_ports;
      urgent[s]   = s < Inputs ? request.urgent : s == Sources - 1;
      bubble_room = urgent[s] ? priority_room_i : escape_room_i;
      valid[s]    = to_ports[Port] && can_send[s] &&
                    (request.on_dynamic ? dynamic_room_i :
                     request.enters     ? bubble_room[1] : bubble_room[0]);
      {backlogs[2*Sources+s], backlogs[Sources+s], backlogs[s]} = request.backlog;
    end
  end
  wire unused_fields = ^{request, to_ports, backlogs};

  logic [Inputs-1:0] input_winner;
  logic [Fifos-1:0]  fifo_winner;
  logic              input_asks, fifo_asks, urgent_input, urgent_fifo, fifo_wins, input_wins;

  torus_arbiter #(.Count(Inputs)) u_inputs (
    .clk_i,
    .rst_i,
    .request_i(valid[Inputs-1:0]),
    .urgent_i (urgent[Inputs-1:0]),
    .backlog_i({backlogs[2*Sources+:Inputs], backlogs[Sources+:Inputs], backlogs[0+:Inputs]}),
    .winner_o (input_winner),
    .advance_i(input_wins),
    .granted_i(input_winner)
  );

  torus_arbiter #(.Count(Fifos), .Ranked(1'b0)) u_fifos (
    .clk_i,
    .rst_i,
    .request_i(valid[Sources-1:Inputs]),
    .urgent_i (urgent[Sources-1:Inputs]),
    .backlog_i((3 * Fifos)'(0)),
    .winner_o (fifo_winner),
    .advance_i(fifo_wins),
    .granted_i(fifo_winner)
  );

  logic [6:0] credit_q;
  logic [7:0] credit_sum;
  logic       credit_due;

  assign credit_sum = 8'(credit_q) + 8'(inject_share_i);
  assign credit_due = credit_sum >= 8'd100;

  assign input_asks   = valid[Inputs-1:0] != '0;
  assign fifo_asks    = valid[Sources-1:Inputs] != '0;
  assign urgent_input = (valid[Inputs-1:0] & urgent[Inputs-1:0]) != '0;
  assign urgent_fifo  = valid[Sources-1];
  assign fifo_wins    = fifo_asks && !urgent_input && (!input_asks || urgent_fifo || credit_due);
  assign input_wins   = input_asks && !fifo_wins;

  always_ff @(posedge clk_i) begin
    if (rst_i) credit_q <= '0;
    else if (input_asks && fifo_asks && !urgent_input && !urgent_fifo)
      credit_q <= 7'(credit_due ? credit_sum - 8'd100 : credit_sum);
  end

  assign granted_o = valid != '0;
  assign grant_o   = fifo_wins ? {fifo_winner, Inputs'(0)} : {Fifos'(0), input_winner};
endmodule

`default_nettype wire
