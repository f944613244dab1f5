// Packets, chunks by VC, acknowledgements and resends that each output port has sent (G4).
`default_nettype none

module torus_counters #(
  parameter  int DynamicVcs = 2,
  parameter  int Reliable   = 0,
  localparam int Ports      = torus_pkg::Ports
) (
  input  wire                clk_i,
  input  wire                rst_i,
  input  wire  [Ports-1:0]   started_i,
  input  wire  [Ports*4-1:0] vcs_i,
  input  wire  [Ports*3-1:0] sizes_i,
  input  wire  [Ports-1:0]   acks_i,
  input  wire  [Ports-1:0]   retries_i,
  input  wire  [6:0]         address_i,
  output logic [31:0]        count_o
);
  localparam int Vcs     = torus_pkg::vc_count(DynamicVcs);
  localparam int PerPort = Vcs + (Reliable != 0 ? 3 : 1);

  // Their places, above the VC numbers (G1)
  localparam int Packets = 15;
  localparam int Retries = 14;
  localparam int Acks    = 13;

  logic [Ports*PerPort-1:0]    addressed;
  logic [Ports*PerPort*32-1:0] counts;

  for (genvar p = 0; p < Ports; p++) begin : g_port
    for (genvar i = 0; i < PerPort; i++) begin : g_counter
      localparam int Place = i < Vcs ? torus_pkg::vc_number(DynamicVcs, i) : Packets + Vcs - i;

      logic [31:0] count_q;
      logic        counts_now;

      assign counts_now = Place == Acks    ? acks_i[p] :
                          Place == Retries ? retries_i[p] :
                          started_i[p] && (Place == Packets || vcs_i[4*p+:4] == 4'(Place));

      always_ff @(posedge clk_i) begin
        if (rst_i) count_q <= '0;
        else if (counts_now) count_q <= count_q + (i < Vcs ? 32'(sizes_i[3*p+:3]) : 32'd0) + 32'd1;
      end

      assign addressed[p*PerPort+i]       = address_i == 7'(16 * p + Place);
      assign counts[32*(p*PerPort+i)+:32] = count_q;
    end
  end

  torus_select #(.Count(Ports * PerPort), .Width(32)) u_read (
    .select_i(addressed), .words_i(counts), .word_o(count_o)
  );

`ifdef TORUS_COVER
  `include "cover/torus_counters.svh"
`endif
endmodule

`default_nettype wire
