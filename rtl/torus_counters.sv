// Packets, chunks by VC, acknowledgements and resends that each output port has sent (G4).
//
// Only a counter's low bits have an adder of their own. The high bits of a port's counters go round
// a ring of registers, past one incrementer, so they need no enable and no reset. A carry out of
// the low bits waits for its counter's turn, and a read adds it meanwhile.
`default_nettype none

module torus_counters #(
  parameter int DynamicVcs = 2,
  parameter int Reliable   = 0,
  parameter int Ports      = 6,
  parameter int Priority   = 1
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
  localparam int Vcs     = torus_pkg::vc_count(DynamicVcs, Priority);
  localparam int PerPort = Vcs + (Reliable != 0 ? 3 : 1);

  // Their places, above the VC numbers (G1)
  localparam int Packets = 15;
  localparam int Retries = 14;
  localparam int Acks    = 13;

  // A counter grows by at most 8 in a cycle, so it carries at most once in a lap.
  localparam int LowBits  = $clog2(8 * PerPort);
  localparam int HighBits = 32 - LowBits;
  localparam int TurnBits = $clog2(PerPort);

  function automatic int place_of(input int index);
    place_of =
        index < Vcs ? torus_pkg::vc_number(DynamicVcs, Priority, index) : Packets + Vcs - index;
  endfunction

  logic [TurnBits-1:0] turn_q;       // the counter at the head of each ring
  logic                first_lap_q;  // since reset: the rings' contents count as zero

  always_ff @(posedge clk_i) begin
    if (rst_i)                                 {first_lap_q, turn_q} <= {1'b1, TurnBits'(0)};
    else if (turn_q >= TurnBits'(PerPort - 1)) {first_lap_q, turn_q} <= '0;
    else                                       turn_q <= turn_q + 1'b1;
  end

  // One-hot: which of a port's counters is addressed, and where in the ring it is now
  logic [PerPort-1:0] index, position;

  for (genvar i = 0; i < PerPort; i++) begin : g_index
    assign index[i] = address_i[3:0] == 4'(place_of(i));
  end
  assign position = first_lap_q ? '0 : PerPort'({index, index} >> turn_q);

  // A read looks ahead for the carry into each group of high bits, as one ripple is too slow.
  localparam int Groups    = 3;
  localparam int GroupBits = (HighBits + Groups - 1) / Groups;
  localparam int WordBits  = Groups + 32;

  logic [Ports-1:0]          port;
  logic [Ports*WordBits-1:0] words;  // each port's counter at `index`, under its groups' carries

  for (genvar p = 0; p < Ports; p++) begin : g_port
    logic [PerPort*(LowBits+1)-1:0] lows;  // each under its carry
    logic [PerPort*HighBits-1:0]    ring_q;
    logic [HighBits-1:0]            head;
    logic [PerPort-1:0]             carried;

    for (genvar i = 0; i < PerPort; i++) begin : g_counter
      localparam int Place = place_of(i);

      logic [LowBits-1:0] low_q, low_d;
      logic [2:0]         size;
      logic               counts_now, has_turn, carry, carry_q;

      assign counts_now = Place == Acks    ? acks_i[p] :
                          Place == Retries ? retries_i[p] :
                          started_i[p] && (Place == Packets || vcs_i[4*p+:4] == 4'(Place));
      assign size       = i < Vcs && counts_now ? sizes_i[3*p+:3] : 3'd0;
      assign has_turn   = turn_q == TurnBits'(i);
      assign carried[i] = has_turn && carry_q;

      assign {carry, low_d} = {1'b0, low_q} + (LowBits + 1)'(size) + (LowBits + 1)'(counts_now);

      always_ff @(posedge clk_i) begin
        if (rst_i) {carry_q, low_q} <= '0;
        else       {carry_q, low_q} <= {carry || (carry_q && !has_turn), low_d};
      end

      assign lows[i*(LowBits+1)+:LowBits+1] = {carry_q, low_q};
    end

    assign head = first_lap_q ? '0 : ring_q[HighBits-1:0] + HighBits'(carried != '0);
    always_ff @(posedge clk_i) ring_q <= {head, ring_q[PerPort*HighBits-1:HighBits]};

    logic [HighBits-1:0] high;
    logic [LowBits-1:0]  low;
    logic [Groups-1:0]   carries;
    logic                waiting;

    torus_select #(.Count(PerPort), .Width(LowBits + 1)) u_low (
      .select_i(index), .words_i(lows), .word_o({waiting, low})
    );
    torus_select #(.Count(PerPort), .Width(HighBits)) u_high (
      .select_i(position), .words_i(ring_q), .word_o(high)
    );
    assign carries[0] = waiting;
    for (genvar g = 1; g < Groups; g++) begin : g_group
      assign carries[g] = waiting && &high[g*GroupBits-1:0];
    end

    assign port[p]                     = address_i[6:4] == 3'(p);
    assign words[p*WordBits+:WordBits] = {carries, high, low};
  end

  logic [WordBits-1:0] word;

  torus_select #(.Count(Ports), .Width(WordBits)) u_read (
    .select_i(port), .words_i(words), .word_o(word)
  );

  assign count_o[LowBits-1:0] = word[LowBits-1:0];
  for (genvar g = 0; g < Groups; g++) begin : g_group
    localparam int First = LowBits + g * GroupBits;
    localparam int Bits  = g < Groups - 1 ? GroupBits : 32 - First;

    assign count_o[First+:Bits] = word[First+:Bits] + Bits'(word[32+g]);
  end

`ifdef TORUS_COVER
  `include "cover/torus_counters.svh"
`endif
endmodule

`default_nettype wire
