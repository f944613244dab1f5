// An input's paths into the crossbar: each carries one VC's packet to one output port (A2).
`default_nettype none

module torus_transfers #(
  parameter int LinkBytes = 8,
  parameter int LaneBits  = 64,
  parameter int Vcs       = 4,
  parameter int Transfers = 2,
  parameter int MaxChunks = 8,
  parameter int Pipeline  = 0
) (
  input  wire                           clk_i,
  input  wire                           rst_i,
  input  wire  [Vcs*LaneBits-1:0]       vc_data_i,
  input  wire  [Vcs-1:0]                requested_vc_i,
  input  wire  [2:0]                    size_i,
  input  wire                           grant_i,           // by an output port
  output logic                          free_to_choose_o,
  output logic [Transfers-1:0]          next_o,            // the one that a grant takes, or none
  output logic [Transfers*LaneBits-1:0] data_o
);
  logic [Transfers-1:0] free_to_choose, free_to_grant, unused_last;

  assign free_to_choose_o = free_to_choose != '0;

  for (genvar t = 0; t < Transfers; t++) begin : g_transfer
    assign next_o[t] = free_to_grant[t] && (free_to_grant & Transfers'((1 << t) - 1)) == '0;

    torus_timer #(.LinkBytes(LinkBytes), .MaxChunks(MaxChunks), .Pipeline(Pipeline)) u_timer (
      .clk_i,
      .rst_i,
      .grant_i         (grant_i && next_o[t]),
      .size_i,
      .free_to_choose_o(free_to_choose[t]),
      .free_to_grant_o (free_to_grant[t]),
      .last_o          (unused_last[t])
    );

    // Following every request keeps the late grant off this switch. No output looks at a transfer
    // whose request failed.
    torus_lane_switch #(.Lanes(Vcs), .Width(LaneBits), .Pipeline(Pipeline)) u_data (
      .clk_i,
      .choose_i(free_to_grant[t]),
      .lane_i  (requested_vc_i),
      .beats_i (vc_data_i),
      .beat_o  (data_o[t*LaneBits+:LaneBits])
    );
  end

`ifdef TORUS_COVER
  `include "cover/torus_transfers.svh"
`endif
endmodule

`default_nettype wire
