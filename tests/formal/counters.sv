// Each counter reads as the sum of its events modulo 2^32. A simulation never reaches the upper
// bits (G1, G4).
//
// depth: 1
// with: DynamicVcs=2 Reliable=1
// bug: torus_counters.sv Retries = 14
// becomes: Retries = 12
// breaks: g4_reads_the_sum
`default_nettype none

module counters #(
  parameter int DynamicVcs = 2,
  parameter int Reliable   = 1
) (
  input wire           clk_i,
  input wire           rst_i,
  input wire [5:0]     started_i,
  input wire [6*4-1:0] vcs_i,
  input wire [6*3-1:0] sizes_i,
  input wire [5:0]     acks_i,
  input wire [5:0]     retries_i,
  input wire [6:0]     address_i
);
  localparam logic [3:0] Acks = 13, Retries = 14, Packets = 15;  // places among a port's counters

  // Any one address, from reset on. A read changes nothing, so others need not come between.
  logic [6:0]  address_q;
  logic [31:0] count, sum_q;
  logic [3:0]  place, growth;
  logic [2:0]  port;

  torus_counters #(.DynamicVcs(DynamicVcs), .Reliable(Reliable)) u_counters (
    .clk_i, .rst_i, .started_i, .vcs_i, .sizes_i, .acks_i, .retries_i,
    .address_i(address_q), .count_o(count)
  );

  assign {port, place} = address_q;

  always_comb begin
    growth = '0;
    for (int p = 0; p < 6; p++) begin
      if (port == 3'(p)) begin
        if (place == Packets) growth = 4'(started_i[p]);
        if (place == Retries && Reliable != 0) growth = 4'(retries_i[p]);
        if (place == Acks && Reliable != 0) growth = 4'(acks_i[p]);
        if (place < 4'(torus_pkg::vc_count(DynamicVcs, 1)) && started_i[p] &&
            vcs_i[4*p+:4] == place)
          growth = 4'(sizes_i[3*p+:3]) + 4'd1;
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (rst_i) {address_q, sum_q} <= {address_i, 32'd0};
    else       sum_q <= sum_q + 32'(growth);
  end

  // The state that the induction needs: a carry is taken before the next one comes, and the first
  // lap fills each ring with zeros.
  localparam int PerPort  = torus_pkg::vc_count(DynamicVcs, 1) + (Reliable != 0 ? 3 : 1);
  localparam int LowBits  = $clog2(8 * PerPort);
  localparam int HighBits = 32 - LowBits;

  wire [$clog2(PerPort)-1:0] turn      = u_counters.turn_q;
  wire                       first_lap = u_counters.first_lap_q;

  for (genvar p = 0; p < 6; p++) begin : g_port
    wire [PerPort*HighBits-1:0] ring = u_counters.g_port[p].ring_q;

    for (genvar i = 0; i < PerPort; i++) begin : g_counter
      wire [LowBits-1:0] low   = u_counters.g_port[p].g_counter[i].low_q;
      wire               carry = u_counters.g_port[p].g_counter[i].carry_q;

      logic [7:0] since_turn;

      assign since_turn = 8'(turn) + (8'(turn) > 8'(i) ? 8'd0 : 8'(PerPort)) - 8'(i);

      // Yosys 0.23 takes no label in a generate loop.
      always_comb begin
        if (!rst_i && carry) assert (8'(low) < 8'd8 * since_turn);
        if (!rst_i && first_lap) begin
          assert (!carry && 8'(low) <= 8'd8 * 8'(turn));
          assert (8'(turn) < 8'(PerPort - i) || ring[i*HighBits+:HighBits] == '0);
        end
      end
    end
  end

  initial assume (rst_i);
  always_comb begin
    if (!rst_i) begin
      g4_reads_the_sum: assert (count == sum_q);
      turn_is_in_range: assert (8'(turn) < 8'(PerPort));

      counts_chunks:  cover (port == 3'd5 && place == 4'd3 && count == 32'd11);
      carries_over:   cover (count == 32'd70);
      counts_packets: cover (place == Packets && count == 32'd2);
    end
  end
endmodule

`default_nettype wire
