// Passes on the beats of one of several lanes, and holds that choice for a whole packet.
//
// It is a tree of four-way stages, each of which keeps its choice in two bits. A stage is then one
// LUT a bit on an FPGA; a one-hot multiplexer takes up to twice as many.
`default_nettype none

module torus_lane_switch #(
  parameter int Lanes    = 2,
  parameter int Width    = 1,
  parameter int Pipeline = 0
) (
  input  wire                    clk_i,
  input  wire                    choose_i,
  input  wire  [Lanes-1:0]       lane_i,   // one-hot; with none, beat_o will mean nothing
  input  wire  [Lanes*Width-1:0] beats_i,
  output logic [Width-1:0]       beat_o
);
  localparam int Stages = Lanes < 2 ? 1 : (Lanes + 1) / 3;
  localparam int Places = 4 * Stages + 1;

  // The stages' results, the last first, and then the lanes. Stage s chooses from 4s + 1 on.
  wire             chosen[Places] /*verilator split_var*/;
  wire [Width-1:0] beats[Places] /*verilator split_var*/;

  assign beat_o = beats[0];
  wire unused_last = chosen[0];

  for (genvar i = 0; i < Places - Stages; i++) begin : g_lane
    assign chosen[Stages+i] = i < Lanes && lane_i[i%Lanes];
    assign beats[Stages+i]  = i < Lanes ? beats_i[i%Lanes*Width+:Width] : '0;
  end

  for (genvar s = 0; s < Stages; s++) begin : g_stage
    logic [3:0] ways;
    logic [1:0] way;

    torus_stage_register #(.Width(2), .Pipeline(Pipeline)) u_way (
      .clk_i,
      .rst_i  (1'b0),
      .load_i (choose_i),
      .value_i({ways[3] || ways[2], ways[3] || ways[1]}),
      .value_o(way)
    );

    assign ways      = {chosen[4*s+4], chosen[4*s+3], chosen[4*s+2], chosen[4*s+1]};
    assign chosen[s] = ways != '0;
    assign beats[s]  = (way == 0 ? beats[4*s+1] : '0) | (way == 1 ? beats[4*s+2] : '0) |
                       (way == 2 ? beats[4*s+3] : '0) | (way == 3 ? beats[4*s+4] : '0);
  end
endmodule

`default_nettype wire
