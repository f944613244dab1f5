// The stream to the host obeys AXI4-Stream: tvalid is low in reset, and a beat stays as it is until
// it is taken. The buffer may offer anything, and changes its data only after a read.
//
// depth: 1
// with: Interleave=0
// with: Interleave=1
// bug: torus_axis_output.v valid_i && moves && aresetn
// becomes: valid_i && aresetn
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
  logic        tvalid, read, unused_pop, stalled_q;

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

  always_ff @(posedge clk_i) begin
    if (read) data_q <= data_i;
    beat_q    <= beat;
    stalled_q <= tvalid && !tready_i;
  end

  initial assume (rst_i);
  always_comb begin
    assume (aclk);
    if (rst_i || !aresetn) begin
      idle_in_reset: assert (!tvalid);
    end else begin
      beat_stays: assert (!stalled_q || (tvalid && beat == beat_q));

      ends_a_stall: cover (stalled_q && tready_i && beat[96]);
    end
  end
endmodule

`default_nettype wire
