// Whether some candidate of one group is older than every candidate of another (E4).
//
// Ages are compared whoever asks, so all output ports share the comparators.
`default_nettype none

module torus_older #(
  parameter  int Count    = 7,
  parameter  int Others   = 5,
  localparam int RankBits = torus_pkg::RankBits
) (
  input  wire  [Count-1:0]           asks_i,
  input  wire  [Count*RankBits-1:0]  ages_i,
  input  wire  [Others-1:0]          other_asks_i,
  input  wire  [Others*RankBits-1:0] other_ages_i,
  output logic                       older_o
);
  logic [Count-1:0] unmatched;

  always_comb begin
    unmatched = asks_i;
    for (int i = 0; i < Count; i++) begin
      for (int j = 0; j < Others; j++) begin
        unmatched[i] = unmatched[i] && (!other_asks_i[j] || torus_pkg::outranks(
            torus_pkg::Oldest, ages_i[i*RankBits+:RankBits], other_ages_i[j*RankBits+:RankBits]));
      end
    end
  end

  assign older_o = unmatched != '0;
endmodule

`default_nettype wire
