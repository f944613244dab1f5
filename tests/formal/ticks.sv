// The guard ticks every T cycles from the last write of its register, for every T. A simulation
// waits for the short periods only (S1).
//
// depth: 1
// with: Guard=1
// bug: torus_regs.sv s/left_q <= period;/left_q <= period >> 1;/
// breaks: s1_ticks_on_time
`default_nettype none

module ticks #(
  parameter int Guard = 1
) (
  input wire        clk_i,
  input wire        rst_i,
  input wire        write_i,
  input wire [7:0]  address_i,
  input wire [31:0] data_i
);
  localparam logic [7:0] GuardAddress = 11;

  torus_pkg::setup_t unused_setup;
  logic [31:0]       unused_data;
  logic              tick, unused_error;

  torus_regs #(.Guard(Guard)) u_regs (
    .clk_i,
    .rst_i,
    .read_i (1'b0),
    .write_i,
    .address_i,
    .data_i,
    .data_o (unused_data),
    .setup_o(unused_setup),
    .tick_o (tick),
    .flags_i(12'b0),
    .error_o(unused_error),
    .count_i(32'b0)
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

  initial assume (rst_i);
  always_comb begin
    if (!rst_i) begin
      s1_ticks_on_time: assert (tick == due);

      period_is_as_written: assert (period == written_q);
      counts_down:
        assert (written_q == '0 ? left == '0 :
                since_q != '0 && left != '0 && 25'(since_q) + 25'(left) == 25'(written_q) + 25'd1);

      ticks_again: cover (tick && ticked_q && written_q == 24'd5);
    end
  end
endmodule

`default_nettype wire
