// The guard ticks every T cycles from the last write of its register, for every T (S1), and the bus
// hands on every bit of a counter (G2). A simulation waits for short periods and low counts only.
//
// depth: 1
// with: Guard=1
// bug: torus_regs.sv left_q <= period;
// becomes: left_q <= period >> 1;
// breaks: s1_ticks_on_time
`default_nettype none

module ticks #(
  parameter int Guard = 1
) (
  input wire        clk_i,
  input wire        rst_i,
  input wire        read_i,
  input wire        write_i,
  input wire [7:0]  address_i,
  input wire [31:0] data_i,
  input wire [31:0] count_i
);
  localparam logic [7:0] GuardAddress = 11, FirstCounter = 128;

  torus_pkg::setup_t unused_setup;
  logic [31:0]       answer;
  logic              tick, unused_error;

  torus_regs #(.Guard(Guard)) u_regs (
    .clk_i,
    .rst_i,
    .read_i,
    .write_i,
    .address_i,
    .data_i,
    .data_o (answer),
    .setup_o(unused_setup),
    .tick_o (tick),
    .flags_i(13'b0),
    .error_o(unused_error),
    .count_i
  );

  wire [23:0] period = u_regs.period;
  wire [23:0] left   = u_regs.g_ticks.left_q;

  logic [23:0] written_q, since_q;  // T, and the cycles since the write or the last tick
  logic        due, ticked_q;

  assign due = written_q != '0 && since_q == written_q;

  always_ff @(posedge clk_i) begin
    since_q  <= due ? 24'd1 : since_q + 1'b1;
    ticked_q <= ticked_q || tick;
    if (rst_i || (write_i && address_i == GuardAddress))
      {written_q, since_q, ticked_q} <= {rst_i ? 24'd0 : data_i[23:0], 24'd1, 1'b0};
  end

  logic [31:0] count_q;
  logic        counter_read_q;

  always_ff @(posedge clk_i) begin
    count_q        <= count_i;
    counter_read_q <= !rst_i && read_i && address_i >= FirstCounter;
  end

  initial assume (rst_i);
  always_comb begin
    if (!rst_i) begin
      s1_ticks_on_time:      assert (tick == due);
      g2_hands_on_a_counter: assert (!counter_read_q || answer == count_q);

      period_is_as_written: assert (period == written_q);
      counts_down:
        assert (written_q == '0 ? left == '0 :
                since_q != '0 && left != '0 && 25'(since_q) + 25'(left) == 25'(written_q) + 25'd1);

      ticks_again:     cover (tick && ticked_q && written_q == 24'd5);
      reads_a_counter: cover (counter_read_q && answer[31]);
    end
  end
endmodule

`default_nettype wire
