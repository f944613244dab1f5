// A reliable link delivers each packet once and in order, whichever frames are lost or corrupted,
// and however late acknowledgements come (K2, K6 to K8, K12, K13).
//
// The sending end's window and claims are the RTL's, and so is the receiver. The harness makes the
// frames, and a packet's content is its serial: the chunks that were granted before it.
//
// depth: 5
// with:
// cut: */u_sender *torus_reliable_link*/u_receiver */u_header_crc */u_frame_crc
// bug: torus_link_receiver.sv header_intact_q && number == expected_o
// becomes: header_intact_q
// breaks: k8_once_and_in_order
`default_nettype none

module reliable (
  input wire         clk_i,
  input wire         rst_i,
  input wire [15:0]  timeout_i,
  input wire         all_refunded_i,
  input wire         asks_i,
  input wire [2:0]   size_i,
  input wire         lost_i,
  input wire         corrupted_i,
  input wire [255:0] noise_i
);
  logic [2:0] started_size_q;
  logic       open, started_q, retry;

  /* verilator lint_off PINMISSING */
  torus_reliable_link #(.LinkBytes(32)) u_near (
    .clk_i,
    .rst_i,
    .timeout_i,
    .link_valid_i   (noise_i[0]),
    .link_start_i   (noise_i[2:1]),
    .link_data_i    (noise_i),
    .refund_i       (8'b0),
    .late_refund_i  (8'b0),
    .flags_i        (2'b0),
    .open_to_grant_o(open),
    .granted_i      (asks_i && open),
    .granted_size_i (size_i),
    .started_i      (started_q),
    .started_size_i (started_size_q),
    .leaving_data_i (257'b0),
    .all_refunded_i,
    .retry_o        (retry)
  );

  wire       ack         = u_near.u_window.ack_i;
  wire [5:0] ack_number  = u_near.u_window.ack_number_i;
  wire [5:0] sent        = u_near.u_window.sent_q;
  wire [5:0] oldest      = u_near.u_window.oldest_q;
  wire [5:0] next        = u_near.u_window.next_q;
  wire [5:0] granted     = u_near.u_window.granted_q;
  wire       polls       = u_near.u_window.poll_o;
  wire       retransmits = u_near.resending;
  wire [5:0] number      = u_near.number;
  wire [2:0] size        = u_near.size;
  wire [3:0] later_beats = u_near.later_beats_q;

  // The frame on the wire. A retransmission carries what was last written to its place among
  // 32 chunks.

  logic [255:0] data;
  logic [7:0]   granted_q, serial_q;
  logic [5:0]   number_q;
  logic [3:0]   beat_q, beats_left;
  logic [2:0]   size_q;
  logic         begins, active_q, in_header;

  assign begins     = started_q || retry;
  assign beats_left = active_q ? 4'(size_q) + 4'd1 - beat_q : '0;
  assign in_header  = active_q && beat_q == '0;
  assign data       = !in_header || corrupted_i ? noise_i :
                      256'(number_q) << torus_pkg::SequenceBit | 256'(size_q) << torus_pkg::SizeBit;

  always_ff @(posedge clk_i) begin
    {started_q, started_size_q} <= {asks_i && open, size_i};
    if (started_q) granted_q <= granted_q + 8'(started_size_q) + 8'd1;
    active_q <= begins || beats_left != '0;
    beat_q   <= begins ? '0 : beat_q + 1'b1;
    if (begins) begin
      {number_q, size_q} <= {number, size};
      serial_q <= retry ? granted_q + {3'b111, number[4:0] - granted_q[4:0]} : granted_q;
    end
    if (rst_i) {started_q, granted_q, active_q} <= '0;
  end

  torus_pkg::verdict_t verdict;
  logic [5:0]          expected;

  torus_link_receiver #(.LinkBytes(32)) u_far (
    .clk_i,
    .rst_i,
    .link_valid_i(active_q),
    .link_start_i(2'(in_header && !lost_i)),
    .link_data_i (data),
    .verdict_o   (verdict),
    .expected_o  (expected)
  );
  /* verilator lint_on PINMISSING */

  wire [7:0] header_crc = u_far.header_crc;
  wire       partway    = u_far.partway_q;
  wire       is_ack     = u_far.is_ack_q;
  wire [3:0] far_beat   = u_far.beat_q;
  wire [2:0] far_size   = u_far.size_q;
  wire       accepted   = u_far.accepted_q;

  // The verdict comes two cycles after a frame's last beat (K8).
  logic [10:0] ended_q, judged_q;
  logic [7:0]  delivered_q, delivered;
  logic [2:0]  retransmitted_q;
  logic        delivers;

  assign delivers  = verdict.settled && !verdict.damaged;
  assign delivered = delivered_q + (delivers ? 8'(judged_q[2:0]) + 8'd1 : '0);
  wire unused_fields = ^verdict;

  always_ff @(posedge clk_i) begin
    {judged_q, ended_q} <= {ended_q, serial_q, size_q};
    retransmitted_q     <= {retransmitted_q[1:0], begins ? retry : retransmitted_q[0]};
    delivered_q         <= rst_i ? '0 : delivered;
  end

  // Where packets begin in the replay buffer. The RAM of sizes leads from each to the next.

  logic [32*3-1:0] sizes;
  logic [31:0]     firsts_q, marks;

  assign marks = firsts_q | 32'd1 << sent[4:0];

  for (genvar s = 0; s < 32; s++) begin : g_slot
    wire [2:0] stored_size = u_near.u_window.u_sizes.words_q[s];

    logic [7:0] after;
    logic [4:0] offset;

    assign sizes[3*s+:3] = stored_size;
    assign after         = 8'({marks, marks} >> s + 1);
    assign offset        = 5'(s) - sent[4:0];

    always_ff @(posedge clk_i) begin
      if (rst_i)                                          firsts_q[s] <= 1'b0;
      else if (started_q && offset <= 5'(started_size_q)) firsts_q[s] <= offset == '0;
    end

    // Yosys 0.23 takes no label in a generate loop.
    always_comb if (!rst_i && firsts_q[s]) assert (8'(after << ~stored_size) == 8'h80);
  end

  logic [5:0] unacknowledged, undelivered, to_retransmit;
  logic [6:0] starting;

  assign unacknowledged = sent - oldest;
  assign undelivered    = sent - expected;
  assign to_retransmit  = sent - next;
  assign starting       = started_q ? 7'(started_size_q) + 7'd1 : '0;

  initial assume (rst_i);
  always_comb begin
    if (!rst_i) begin
      if (in_header && corrupted_i) assume (header_crc != '0);

      // A number that the receiver has expected, and no older than the last one received (K3)
      if (ack) assume (6'(ack_number - oldest) <= 6'(expected - oldest) &&
                       (ack_number == sent || firsts_q[ack_number[4:0]]));

      if (delivers) k8_once_and_in_order: assert (judged_q[10:3] == delivered_q);
      k7_keeps_the_undelivered: assert (undelivered <= unacknowledged && unacknowledged <= 6'd32);
      k5_frames_do_not_overlap: assert (!begins || (beats_left == '0 && started_q != retry));

      numbers_follow_serials: assert (granted_q[5:0] == sent &&
                                      granted_q - delivered == 8'(undelivered));
      grants_are_in_buffer:   assert (6'(granted - sent) == 6'(starting) &&
                                      7'(unacknowledged) + starting <= 7'd32);
      oldest_is_a_packet:     assert (oldest == sent || firsts_q[oldest[4:0]]);
      expects_a_packet:       assert (expected == sent || firsts_q[expected[4:0]]);
      port_is_taken:          assert (!active_q || (beat_q <= 4'(size_q) + 4'd1 &&
                                                    5'(beats_left) <= 5'(later_beats) + 5'd1));
      receiver_follows_frame: assert (partway ? active_q && beat_q != '0 && !is_ack &&
                                                {far_beat, far_size} == {beat_q, size_q}
                                              : far_beat == '0);
      if (retransmits) begin
        retransmits_a_packet: assert (next != sent && firsts_q[next[4:0]] &&
                                      7'(to_retransmit) + starting <= 7'd32);
      end
      if (in_header) begin
        frame_is_a_packet: assert (serial_q[5:0] == number_q &&
                                   granted_q - serial_q - 8'd1 < 8'd32 &&
                                   size_q == sizes[3*number_q[4:0]+:3]);
      end
      if (partway && beat_q > 4'd1 && accepted) begin
        accepted_is_next: assert (serial_q == delivered && expected != sent &&
                                  size_q == sizes[3*expected[4:0]+:3]);
      end

      a_retransmission_is_delivered: cover (delivers && retransmitted_q[2]);
      a_copy_is_refused: cover (verdict.rejected && number_q != expected && undelivered == '0);
      retransmits_a_freed_one: cover (retry && unacknowledged == '0);
      expires_in_a_retransmission_of_freed_packets: cover (polls && retransmits);
    end
  end
endmodule

`default_nettype wire
