// The stream from the host, whatever the host does: beats are taken only into a free slot, and fill
// it in order. A frame's packets have one destination. A frame that aresetn cuts off is aborted
// before any other beat is kept (F4, F5).
//
// depth: 1
// with: FullBeats=32
// with: FullBeats=4
// bug: torus_axis_input.v (refused || host_cut || (aborting_q
// becomes: (refused || (aborting_q
// breaks: aborts_a_cut_frame
`default_nettype none

module intake #(
  parameter int FullBeats = 32
) (
  input wire        clk_i,
  input wire        rst_i,
  input wire        aclk,
  input wire        aresetn,
  input wire [7:0]  tkeep_i,
  input wire        tlast_i,
  input wire [23:0] tdest_i,
  input wire        tvalid_i,
  input wire        has_slot_i
);
  localparam int         BeatBits = $clog2(FullBeats), HeaderBeats = 2;
  localparam logic [1:0] More = 0, Aborted = 2;

  logic [BeatBits-1:0] beat, beat_q;
  logic [63:0]         unused_data;
  logic [23:0]         place, dest_q;
  logic [7:0]          unused_last_byte;
  logic [1:0]          kind;
  logic                tready, write, push, open_q, cut_q;

  torus_axis_input #(.FullBeats(FullBeats), .BeatBits(BeatBits)) u_input (
    .aclk,
    .rst_i,
    .aresetn,
    .tdata_i    (64'd0),
    .tkeep_i,
    .tlast_i,
    .tdest_i,
    .tvalid_i,
    .tready_o   (tready),
    .has_slot_i,
    .write_o    (write),
    .beat_o     (beat),
    .data_o     (unused_data),
    .push_o     (push),
    .place_o    (place),
    .kind_o     (kind),
    .last_byte_o(unused_last_byte)
  );

  wire        in_frame = u_input.in_frame_q;
  wire        aborting = u_input.aborting_q;
  wire        dropping = u_input.dropping_q;
  wire [23:0] kept     = u_input.place_q;

  // A frame is open from its first beat in the buffer until its last packet.
  always_ff @(posedge clk_i) begin
    if (write && !open_q) {open_q, dest_q} <= {1'b1, tdest_i};
    if (write) beat_q <= beat_q + 1'b1;
    if (!aresetn && open_q) cut_q <= 1'b1;
    if (rst_i || push) beat_q <= BeatBits'(HeaderBeats);
    if (rst_i || (push && kind != More)) {open_q, cut_q} <= '0;
  end

  initial assume (rst_i);
  always_comb begin
    assume (aclk);
    if (!rst_i) begin
      waits_in_reset:     assert (aresetn || !tready);
      needs_a_slot:       assert (has_slot_i || !(tready || push));
      fills_in_order:     assert (!write || (tvalid_i && tready && beat == beat_q));
      one_destination:    assert (!push || !open_q || place == dest_q);
      aborts_a_cut_frame: assert (!cut_q || (!write && push == has_slot_i && kind == Aborted));

      knows_frame:
        assert (aborting ? in_frame == dropping && beat == BeatBits'(HeaderBeats)
                         : !cut_q && open_q == (in_frame && !dropping) && beat == beat_q &&
                           (in_frame || !dropping) && (open_q || beat == BeatBits'(HeaderBeats)));
      holds_destination: assert (!open_q || kept == dest_q);

      waits_to_abort: cover (cut_q && !has_slot_i && aresetn && tvalid_i);
      fills_a_packet: cover (push && kind == More);
    end
  end
endmodule

`default_nettype wire
