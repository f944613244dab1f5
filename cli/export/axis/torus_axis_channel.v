// One channel of the interface: a stream each way, between the host and one VC of the router.
`default_nettype none

module torus_axis_channel #(
  parameter integer LinkBytes  = 8,
  parameter integer MaxChunks  = 8,
  parameter integer Nodes      = 4,
  parameter integer Interleave = 0,
  parameter integer OneClock   = 0,
  parameter integer Vc         = 2
) (
  input  wire                   aclk,
  input  wire                   aresetn,
  input  wire                   host_rst_i,
  input  wire                   host_running_i,
  input  wire [8*LinkBytes-1:0] s_axis_tdata,
  input  wire [LinkBytes-1:0]   s_axis_tkeep,
  input  wire                   s_axis_tlast,
  input  wire [23:0]            s_axis_tdest,
  input  wire                   s_axis_tvalid,
  output wire                   s_axis_tready,
  output wire [8*LinkBytes-1:0] m_axis_tdata,
  output wire [LinkBytes-1:0]   m_axis_tkeep,
  output wire                   m_axis_tlast,
  output wire                   m_axis_tuser,
  output wire [23:0]            m_axis_tid,
  output wire                   m_axis_tvalid,
  input  wire                   m_axis_tready,

  input  wire                   clk_i,
  input  wire                   rst_i,
  input  wire                   crossing_rst_i,
  input  wire [23:0]            place_i,
  input  wire [23:0]            limits_i,
  output wire                   bad_dest_o,
  output wire                   bad_frame_o,
  output wire                   inject_valid_o,
  input  wire                   inject_ready_i,
  output wire [8*LinkBytes-1:0] inject_data_o,
  input  wire                   receive_valid_i,
  input  wire                   receive_last_i,
  input  wire [8*LinkBytes-1:0] receive_data_i,
  output wire                   receive_ready_o
);
  localparam integer DataBits    = 8 * LinkBytes;
  localparam integer HeaderBeats = (12 + LinkBytes - 1) / LinkBytes;  // F1
  localparam integer FullBeats   = 32 * MaxChunks / LinkBytes;
  localparam integer BeatBits    = $clog2(FullBeats);

  // Four packets keep a link busy across the crossing. Eight cover a credit's round trip too.
  localparam integer SendBits    = 2;
  localparam integer ReceiveBits = Interleave != 0 ? 2 : 3;

  // From the host to the router

  wire [SendBits:0]   send_free;
  wire [DataBits-1:0] in_data, send_data;
  wire [BeatBits-1:0] in_beat, send_beat;
  wire [23:0]         in_place, send_place, offer_place, got_place;
  wire [7:0]          in_last_byte, send_last_byte, got_last_byte;
  wire [4:0]          offer_count;
  wire [1:0]          in_kind, send_kind;
  wire                in_write, in_push, send_valid, send_read, send_pop;
  wire                offer, offer_is_grant, offer_taken, got_request, got_grant, got_credit;

  torus_axis_input #(
    .LinkBytes  (LinkBytes),
    .HeaderBeats(HeaderBeats),
    .FullBeats  (FullBeats),
    .BeatBits   (BeatBits)
  ) u_input (
    .aclk       (aclk),
    .rst_i      (host_rst_i),
    .aresetn    (aresetn),
    .tdata_i    (s_axis_tdata),
    .tkeep_i    (s_axis_tkeep),
    .tlast_i    (s_axis_tlast),
    .tdest_i    (s_axis_tdest),
    .tvalid_i   (s_axis_tvalid),
    .tready_o   (s_axis_tready),
    .has_slot_i (host_running_i && |send_free),
    .write_o    (in_write),
    .beat_o     (in_beat),
    .data_o     (in_data),
    .push_o     (in_push),
    .place_o    (in_place),
    .kind_o     (in_kind),
    .last_byte_o(in_last_byte)
  );

  torus_packet_buffer #(
    .DataBits(DataBits),
    .BeatBits(BeatBits),
    .SlotBits(SendBits),
    .OneClock(OneClock)
  ) u_send_buffer (
    .write_clk_i (aclk),
    .write_rst_i (host_rst_i),
    .free_o      (send_free),
    .write_i     (in_write),
    .write_beat_i(in_beat),
    .write_data_i(in_data),
    .push_i      (in_push),
    .place_i     (in_place),
    .kind_i      (in_kind),
    .last_byte_i (in_last_byte),
    .read_clk_i  (clk_i),
    .read_rst_i  (crossing_rst_i),
    .valid_o     (send_valid),
    .place_o     (send_place),
    .kind_o      (send_kind),
    .last_byte_o (send_last_byte),
    .read_i      (send_read),
    .read_beat_i (send_beat),
    .read_data_o (send_data),
    .pop_i       (send_pop)
  );

  torus_axis_sender #(
    .LinkBytes  (LinkBytes),
    .HeaderBeats(HeaderBeats),
    .BeatBits   (BeatBits),
    .Interleave (Interleave),
    .Vc         (Vc)
  ) u_sender (
    .clk_i           (clk_i),
    .rst_i           (rst_i),
    .own_place_i     (place_i),
    .limits_i        (limits_i),
    .bad_dest_o      (bad_dest_o),
    .bad_frame_o     (bad_frame_o),
    .valid_i         (send_valid),
    .place_i         (send_place),
    .kind_i          (send_kind),
    .last_byte_i     (send_last_byte),
    .read_o          (send_read),
    .beat_o          (send_beat),
    .data_i          (send_data),
    .pop_o           (send_pop),
    .offer_i         (offer),
    .offer_is_grant_i(offer_is_grant),
    .offer_place_i   (offer_place),
    .offer_count_i   (offer_count),
    .offer_taken_o   (offer_taken),
    .got_grant_i     (Interleave == 0 && got_grant),
    .got_credit_i    (Interleave == 0 && got_credit),
    .got_place_i     (got_place),
    .got_count_i     (got_last_byte[4:0]),
    .inject_valid_o  (inject_valid_o),
    .inject_ready_i  (inject_ready_i),
    .inject_data_o   (inject_data_o)
  );

  // From the router to the host

  wire [ReceiveBits:0] receive_free;
  wire [DataBits-1:0]  out_data;
  wire [BeatBits-1:0]  got_beat, out_beat;
  wire [23:0]          out_place;
  wire [7:0]           out_last_byte;
  wire [1:0]           got_kind, out_kind;
  wire                 got_write, got_push, out_valid, out_read, out_pop;

  torus_axis_receiver #(
    .LinkBytes (LinkBytes),
    .BeatBits  (BeatBits),
    .Interleave(Interleave)
  ) u_receiver (
    .clk_i          (clk_i),
    .rst_i          (rst_i),
    .receive_valid_i(receive_valid_i),
    .receive_last_i (receive_last_i),
    .receive_data_i (receive_data_i),
    .receive_ready_o(receive_ready_o),
    .has_slot_i     (|receive_free),
    .write_o        (got_write),
    .beat_o         (got_beat),
    .push_o         (got_push),
    .kind_o         (got_kind),
    .last_byte_o    (got_last_byte),
    .place_o        (got_place),
    .request_o      (got_request),
    .grant_o        (got_grant),
    .credit_o       (got_credit)
  );

  generate
    if (Interleave == 0) begin : g_grants
      torus_axis_grants #(.Nodes(Nodes), .SlotBits(ReceiveBits)) u_grants (
        .clk_i      (clk_i),
        .rst_i      (rst_i),
        .request_i  (got_request),
        .requester_i(got_place),
        .free_i     (receive_free),
        .packet_i   (got_push),
        .frame_end_i(got_push && got_kind != 2'd0),
        .offer_o    (offer),
        .is_grant_o (offer_is_grant),
        .place_o    (offer_place),
        .count_o    (offer_count),
        .taken_i    (offer_taken)
      );
    end else begin : g_no_grants
      assign {offer, offer_is_grant, offer_place, offer_count} = 31'd0;
      wire unused_requests = got_request || offer_taken;
    end
  endgenerate

  torus_packet_buffer #(
    .DataBits(DataBits),
    .BeatBits(BeatBits),
    .SlotBits(ReceiveBits),
    .OneClock(OneClock)
  ) u_receive_buffer (
    .write_clk_i (clk_i),
    .write_rst_i (crossing_rst_i),
    .free_o      (receive_free),
    .write_i     (got_write),
    .write_beat_i(got_beat),
    .write_data_i(receive_data_i),
    .push_i      (got_push),
    .place_i     (got_place),
    .kind_i      (got_kind),
    .last_byte_i (got_last_byte),
    .read_clk_i  (aclk),
    .read_rst_i  (host_rst_i),
    .valid_o     (out_valid),
    .place_o     (out_place),
    .kind_o      (out_kind),
    .last_byte_o (out_last_byte),
    .read_i      (out_read),
    .read_beat_i (out_beat),
    .read_data_o (out_data),
    .pop_i       (out_pop)
  );

  torus_axis_output #(
    .LinkBytes  (LinkBytes),
    .HeaderBeats(HeaderBeats),
    .BeatBits   (BeatBits),
    .Interleave (Interleave)
  ) u_output (
    .aclk       (aclk),
    .rst_i      (host_rst_i),
    .aresetn    (aresetn),
    .tdata_o    (m_axis_tdata),
    .tkeep_o    (m_axis_tkeep),
    .tlast_o    (m_axis_tlast),
    .tuser_o    (m_axis_tuser),
    .tid_o      (m_axis_tid),
    .tvalid_o   (m_axis_tvalid),
    .tready_i   (m_axis_tready),
    .valid_i    (out_valid),
    .place_i    (out_place),
    .kind_i     (out_kind),
    .last_byte_i(out_last_byte),
    .read_o     (out_read),
    .beat_o     (out_beat),
    .data_i     (out_data),
    .pop_o      (out_pop)
  );
endmodule

`default_nettype wire
