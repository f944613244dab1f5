// The stream to the host obeys AXI4-Stream: tvalid is low in reset, and a beat stays as it is until
// it is taken. It outlasts aresetn too, unless F6 skips it. The buffer may offer anything, and
// changes its data only after a read.
//
// depth: 1
// with: Interleave=0
// with: Interleave=1
// bug: torus_axis_output.v valid_i && moves
// becomes: valid_i
// breaks: beat_stays
`default_nettype none

module stream #(
  parameter int Interleave = 0
) (
  input wire        clk_i,
  input wire        rst_i,
  input wire        aclk,
  input wire        aresetn,
  input wire        tready_i,
  input wire        valid_i,
  input wire [23:0] place_i,
  input wire [1:0]  kind_i,
  input wire [7:0]  last_byte_i,
  input wire [63:0] data_i
);
  logic [97:0] beat, beat_q;
  logic [63:0] data_q;
  logic [4:0]  unused_beat;
  logic        tvalid, read, unused_pop, stalled_q, partway_q, was_reset_q;

  torus_axis_output #(.Interleave(Interleave)) u_output (
    .aclk,
    .rst_i,
    .aresetn,
    .tdata_o (beat[63:0]),
    .tkeep_o (beat[71:64]),
    .tid_o   (beat[95:72]),
    .tlast_o (beat[96]),
    .tuser_o (beat[97]),
    .tvalid_o(tvalid),
    .tready_i,
    .valid_i,
    .place_i,
    .kind_i,
    .last_byte_i,
    .read_o  (read),
    .beat_o  (unused_beat),
    .data_i  (data_q),
    .pop_o   (unused_pop)
  );

  wire valid    = u_output.valid_q;
  wire awake    = u_output.awake_q;
  wire in_frame = u_output.in_frame_q;
  wire skipping = u_output.skipping_q;

  wire skips = !aresetn && partway_q && Interleave == 0;

  always_ff @(posedge clk_i) begin
    if (read) data_q <= data_i;
    beat_q      <= beat;
    was_reset_q <= !aresetn;
    if (tvalid) stalled_q <= !tready_i;
    if (tvalid && tready_i) partway_q <= !beat[96];
    if (rst_i || skips) {stalled_q, partway_q} <= '0;
  end

  initial assume (rst_i);
  always_comb begin
    assume (aclk);
    if (rst_i || !aresetn || was_reset_q) begin
      idle_in_reset: assert (!tvalid);
    end
    if (!rst_i) begin
      beat_stays: assert (!stalled_q || (beat == beat_q && (tvalid || !aresetn || was_reset_q)));

      knows_host:
        assert (awake != was_reset_q && (!stalled_q || (valid && !skipping)) &&
                partway_q == (in_frame && !skipping) && (!skipping || (in_frame && Interleave == 0)));

      ends_a_stall:     cover (stalled_q && tvalid && tready_i && beat[96]);
      outlasts_a_reset: cover (stalled_q && was_reset_q && aresetn);
    end
  end
endmodule

`default_nettype wire
