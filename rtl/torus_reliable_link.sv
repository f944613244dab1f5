// Both halves of one port's reliable link, and who has the wire next: an acknowledgement, a resend
// or the router (K6).
`default_nettype none

module torus_reliable_link #(
  parameter  int LinkBytes = 8,
  parameter  int VcNumbers = 4,
  parameter  int Guard     = 1,
  parameter  int MaxChunks = 8,
  localparam int DataBits  = 8 * LinkBytes
) (
  input  wire                    clk_i,
  input  wire                    rst_i,
  input  wire  [15:0]            timeout_i,

  input  wire                    link_valid_i,
  input  wire  [1:0]             link_start_i,
  input  wire  [DataBits-1:0]    link_data_i,
  output logic                   link_valid_o,
  output logic [1:0]             link_start_o,
  output logic [DataBits-1:0]    link_data_o,

  // The router's input
  output logic                   arriving_o,
  output logic [DataBits-1:0]    arriving_data_o,
  output torus_pkg::verdict_t    verdict_o,
  input  wire  [7:0]             refund_i,
  input  wire  [7:0]             late_refund_i,
  input  wire  [1:0]             flags_i,

  // The router's output
  output logic                   open_to_choose_o,
  output logic                   open_to_grant_o,
  input  wire                    granted_i,
  input  wire  [2:0]             granted_size_i,
  input  wire                    started_i,
  input  wire  [2:0]             started_size_i,
  input  wire  [DataBits:0]      leaving_data_i,
  output logic [VcNumbers*8-1:0] refunds_o,
  input  wire                    all_refunded_i,
  output logic [1:0]             flags_o,

  output logic                   ack_o,             // these two in the frame's cycle x
  output logic                   retry_o,
  output logic                   failed_o
);
  localparam int AckBytes     = VcNumbers + 1;
  localparam int AckBeats     = (AckBytes + 3 + LinkBytes - 1) / LinkBytes;
  localparam int TrailerBeats = (4 + LinkBytes - 1) / LinkBytes;
  localparam int Overhead     = TrailerBeats + 2 / LinkBytes;
  localparam int BeatBits     = $clog2(256 / LinkBytes) + 1;
  localparam int PauseBits    = $clog2(AckBeats + 2);

  logic [8*AckBytes-1:0]  received_ack, sent_ack;
  logic [8*VcNumbers-1:0] counts_q, counts_d, ack_counts;
  logic [5:0]             expected, ack_number;
  logic [1:0]             ack_flags;
  logic                   got_packet, got_ack, got_poll;

  torus_link_receiver #(
    .LinkBytes   (LinkBytes),
    .AckBytes    (AckBytes),
    .AckBeats    (AckBeats),
    .TrailerBeats(TrailerBeats)
  ) u_receiver (
    .clk_i,
    .rst_i,
    .link_valid_i,
    .link_start_i,
    .link_data_i,
    .valid_o    (arriving_o),
    .data_o     (arriving_data_o),
    .verdict_o,
    .expected_o (expected),
    .packet_o   (got_packet),
    .ack_o      (got_ack),
    .poll_o     (got_poll),
    .ack_bytes_o(received_ack)
  );

  assign {ack_counts, ack_flags, ack_number} = received_ack;  // K3

  // K12
  assign counts_d = got_ack ? ack_counts : counts_q;
  for (genvar v = 0; v < VcNumbers; v++) begin : g_vc
    assign refunds_o[8*v+:8] = counts_d[8*v+:8] - counts_q[8*v+:8];
  end

  always_ff @(posedge clk_i) begin
    counts_q <= rst_i ? '0 : counts_d;
    if (rst_i || Guard == 0) flags_o <= '0;
    else if (got_ack)        flags_o <= ack_flags;
  end

  logic [BeatBits-1:0]  later_beats_q, packet_beats;
  logic [PauseBits-1:0] pause_q;  // between two acknowledgements, so that a packet gets its turn
  logic [5:0]           number;
  logic [2:0]           size, resend_size, next_size;
  logic                 free, due, resending, has_space, claims_ack, claims_resend, claimed_ack_q;
  logic                 wants_poll, poll;

  assign free             = later_beats_q[BeatBits-1:1] == '0;
  assign claims_ack       = free && due && pause_q == '0;
  assign claims_resend    = free && resending && !claims_ack;
  assign open_to_choose_o = free && has_space && !resending && !claims_ack;
  assign open_to_grant_o  = open_to_choose_o && !later_beats_q[0];

  // A claim comes a cycle earlier than a grant, so it has one more beat to count.
  assign next_size    = resending ? resend_size : granted_size_i;
  assign packet_beats = BeatBits'(torus_pkg::last_beat(next_size, $clog2(LinkBytes))) +
                        BeatBits'(Overhead) + BeatBits'(resending);

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      {later_beats_q, pause_q, claimed_ack_q, ack_o} <= '0;
    end else begin
      if (claims_ack)                      later_beats_q <= BeatBits'(AckBeats);
      else if (claims_resend || granted_i) later_beats_q <= packet_beats;
      else if (later_beats_q != '0)        later_beats_q <= later_beats_q - 1'b1;
      if (claims_ack)         pause_q <= PauseBits'(AckBeats + 1);
      else if (pause_q != '0) pause_q <= pause_q - 1'b1;
      {ack_o, claimed_ack_q} <= {claimed_ack_q, claims_ack};
    end
  end

  torus_link_acks #(.VcNumbers(VcNumbers)) u_acks (
    .clk_i,
    .rst_i,
    .expected_i(expected),
    .refund_i,
    .late_refund_i,
    .flags_i,
    .received_i(got_packet || (got_ack && got_poll)),
    .poll_i    (wants_poll),
    .due_o     (due),
    .claim_i   (claims_ack),
    .poll_o    (poll),
    .bytes_o   (sent_ack)
  );

  torus_link_window #(.MaxChunks(MaxChunks)) u_window (
    .clk_i,
    .rst_i,
    .timeout_i,
    .outstanding_i(!all_refunded_i || flags_o != '0),
    .ack_i        (got_ack),
    .ack_number_i (ack_number),
    .has_space_o  (has_space),
    .granted_i,
    .granted_size_i,
    .started_i,
    .started_size_i,
    .resending_o  (resending),
    .resend_size_o(resend_size),
    .claim_i      (claims_resend),
    .retry_o,
    .number_o     (number),
    .size_o       (size),
    .poll_o       (wants_poll),
    .failed_o
  );

  torus_link_sender #(
    .LinkBytes   (LinkBytes),
    .AckBytes    (AckBytes),
    .AckBeats    (AckBeats),
    .TrailerBeats(TrailerBeats)
  ) u_sender (
    .clk_i,
    .rst_i,
    .packet_i   (started_i),
    .resend_i   (retry_o),
    .ack_i      (ack_o),
    .poll_i     (poll),
    .number_i   (number),
    .size_i     (size),
    .beat_i     (leaving_data_i),
    .ack_bytes_i(sent_ack),
    .link_valid_o,
    .link_start_o,
    .link_data_o
  );

`ifdef TORUS_COVER
  `include "cover/torus_reliable_link.svh"
`endif
endmodule

`default_nettype wire
