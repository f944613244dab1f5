// An input port refunds exactly what its packets were charged, and neither RAM of any VC overflows
// or runs dry (L3, T3, T4, T6). Its requests are granted or not, at any time.
//
// Heads return in the order in which they were stored, as heads.sv proves of a ring that neither
// overflows nor runs dry. Their other fields are free.
//
// depth: 1
// with: LinkBytes=32 DynamicVcs=1 BufferTokens=17 VcPolicy=0
// with: LinkBytes=1 DynamicVcs=1 BufferTokens=16 VcPolicy=2
// with: LinkBytes=8 DynamicVcs=2 BufferTokens=32 VcPolicy=0
// with: LinkBytes=4 DynamicVcs=1 BufferTokens=2 MaxChunks=1 Priority=0 Pipeline=1
// with: LinkBytes=8 DynamicVcs=1 BufferTokens=4 MaxChunks=2 Priority=0
// with: LinkBytes=32 DynamicVcs=1 BufferTokens=8 MaxChunks=4 Pipeline=1
// with: LinkBytes=8 DynamicVcs=2 BufferTokens=32 Pipeline=1 Arbitration=1
// cut: */t:*torus_heads* */t:*torus_memory*
// bug: torus_input.sv 4'(size) + 4'd1
// becomes: 4'd8
// breaks: u_rules.t6_refund_owed
`default_nettype none

module link_receiver #(
  parameter  int LinkBytes    = 8,
  parameter  int DynamicVcs   = 2,
  parameter  int BufferTokens = 32,
  parameter  int VcPolicy     = 0,
  parameter  int MaxChunks    = 8,
  parameter  int Priority     = 1,
  parameter  int Pipeline     = 0,
  parameter  int Arbitration  = 0,
  localparam int ClassBits    = torus_pkg::ClassBits
) (
  input wire                     clk_i,
  input wire                     rst_i,
  input wire torus_pkg::setup_t  setup_i,
  input wire                     link_valid_i,
  input wire [8*LinkBytes-1:0]   link_data_i,
  input wire torus_pkg::offer_t  offer_i,
  input wire [ClassBits-1:0]     class_levels_i,
  input wire [5:0]               merging_i,
  input wire [2:0]               receive_open_i,
  input wire                     link_grant_i,
  input wire                     receive_win_i
);
  localparam int Vcs         = torus_pkg::vc_count(DynamicVcs, Priority);
  localparam int HeaderBeats = LinkBytes < 8 ? 8 / LinkBytes : 1;
  localparam int BeatBits    = $clog2(256 / LinkBytes);
  localparam int TimerBits   = torus_pkg::beat_bits(LinkBytes, MaxChunks);
  localparam int ChunkBits   = $clog2(32 / LinkBytes);
  localparam int Depth       = BufferTokens << ChunkBits;

  localparam logic IsShort = Pipeline == torus_pkg::Short;

  logic [7:0] refund, link_refund;

  /* verilator lint_off PINMISSING */
  torus_input #(
    .LinkBytes   (LinkBytes),
    .DynamicVcs  (DynamicVcs),
    .BufferTokens(BufferTokens),
    .VcPolicy    (VcPolicy),
    .MaxChunks   (MaxChunks),
    .Priority    (Priority),
    .Pipeline    (Pipeline),
    .Arbitration (Arbitration)
  ) u_input (
    .clk_i,
    .rst_i,
    .setup_i,
    .port_i                 (6'b1),
    .link_valid_i,
    .link_data_i,
    .verdict_i              (5'b0),
    .refund_o               (refund),
    .offer_i,
    .class_levels_i,
    .merging_i,
    .receive_open_i         (receive_open_i[1:0]),
    .priority_receive_open_i(receive_open_i[2]),
    .link_grant_i,
    .receive_win_i
  );

  torus_direct_link u_link (
    .clk_i,
    .rst_i,
    .link_refund_i(8'b0),
    .link_guard_i (2'b0),
    .link_refund_o(link_refund),
    .refund_i     (refund)
  );
  /* verilator lint_on PINMISSING */

  torus_link_properties #(
    .LinkBytes   (LinkBytes),
    .DynamicVcs  (DynamicVcs),
    .BufferTokens(BufferTokens),
    .VcPolicy    (VcPolicy),
    .MaxChunks   (MaxChunks),
    .Priority    (Priority),
    .AssumeSender(1)
  ) u_rules (
    .clk_i, .rst_i, .valid_i(link_valid_i), .data_i(link_data_i), .refund_i(link_refund)
  );

  // The arriving packet

  wire [127:0]        owed        = u_rules.owed;
  wire [7:0]          beat        = u_rules.beat_q;
  wire [3:0]          seen_vc     = u_rules.vc_q;
  wire [2:0]          seen_size   = u_rules.size_q;
  wire [2:0]          size        = u_rules.size;
  wire [BeatBits-1:0] framer_beat = u_input.u_arrival.u_framer.beat_q;
  wire [2:0]          framer_size = u_input.u_arrival.u_framer.size_q;
  wire [63:0]         last_bytes  = u_input.u_arrival.header;
  wire [3:0]          storing_vc  = u_input.u_arrival.vc_q;
  wire                header_end  = u_input.header_end;
  wire [Vcs-1:0]      requested   = u_input.requested;
  wire [32:0]         arriving    = u_input.arriving;

  torus_pkg::header_t header;
  logic [8:0]         to_store_q, last_beat;
  logic [2:0]         to_come;
  logic               in_body, framed, delayed;

  always_ff @(posedge clk_i) begin
    if (rst_i)                 to_store_q <= '0;
    else if (header_end)       to_store_q <= torus_pkg::last_beat(size, $clog2(LinkBytes));
    else if (to_store_q != '0) to_store_q <= to_store_q - 1'b1;
  end

  assign in_body   = beat >= 8'(HeaderBeats);
  assign last_beat = torus_pkg::last_beat(seen_size, $clog2(LinkBytes));
  assign to_come   = 3'(HeaderBeats - 1) - beat[2:0];
  assign header    = last_bytes >> (9'(to_come) << $clog2(8 * LinkBytes));
  assign framed    = in_body
      ? 9'(beat) <= last_beat && {storing_vc, framer_size} == {seen_vc, seen_size} &&
        4'(seen_size) < 4'(MaxChunks) &&
        10'(to_store_q) + 10'(beat) == 10'(last_beat) + 10'(HeaderBeats)
      : 10'(to_store_q) + 10'(beat) < 10'(HeaderBeats) &&
        (beat == '0 || header.vc_high == seen_vc[3:2]) &&
        (beat <= 8'(torus_pkg::SizeBit / (8 * LinkBytes)) ||
         {header.size, header.vc_low} == {seen_size, seen_vc[1:0]});
  wire unused_bits = ^{header, owed, arriving};

  if (HeaderBeats > 1) begin : g_narrow
    wire [HeaderBeats-2:0] taken = u_input.u_arrival.g_narrow.stored_q;

    always_comb begin
      delayed = 1'b1;
      for (int i = 0; i < HeaderBeats - 1; i++)
        if (taken[i] != (8'(i) < beat || 9'(HeaderBeats - 2 - i) < to_store_q)) delayed = 1'b0;
    end
  end else begin : g_wide
    assign delayed = 1'b1;
  end

  // The queues

  logic [Vcs-1:0] starts, conserved, heads_fit, beats_fit, beat_is_there;
  logic [Vcs-1:0] pointers_agree, timed, full, cuts_through;

  for (genvar i = 0; i < Vcs; i++) begin : g_vc
    localparam int   Vc        = torus_pkg::vc_number(DynamicVcs, Priority, i);
    localparam logic Bubble    = torus_pkg::dynamic_index(Vc) < 0 || torus_pkg::in_order(VcPolicy);
    localparam int   Packets   = Bubble ? BufferTokens / MaxChunks : BufferTokens;
    localparam int   CountBits = Packets < 4 ? 3 : $clog2(Packets + 1);
    localparam int   SlotBits  = $clog2(Packets);
    localparam int   PlaceBits = $clog2(Depth);

    wire [CountBits-1:0] present     = u_input.g_vc[i].u_queue.present_q;
    wire                 committed   = u_input.g_vc[i].u_queue.committed;
    wire                 started     = u_input.g_vc[i].u_queue.started_o;
    wire                 crossing    = u_input.g_vc[i].u_queue.crossing;
    wire                 free        = u_input.g_vc[i].u_queue.free_to_grant;
    wire [TimerBits-1:0] later_beats = u_input.g_vc[i].u_queue.u_timer.later_beats_q;
    wire [2:0]           head_size   = u_input.g_vc[i].u_queue.u_timer.size_i;
    wire                 push_head   = u_input.g_vc[i].u_queue.write_head_i;
    wire                 push_beat   = u_input.g_vc[i].u_queue.write_i;
    wire [PlaceBits-1:0] write_place = u_input.g_vc[i].u_queue.u_beats.write_q;
    wire [PlaceBits-1:0] read_place  = u_input.g_vc[i].u_queue.u_beats.read_q;

    // A sum over all heads is too hard for a solver. So each slot of a ring keeps the sum of the
    // size fields from its packet to the newest, and is compared with the next slot only.
    logic [Packets*8-1:0] sums_q;
    logic [SlotBits-1:0]  next_slot, oldest_slot;
    logic [7:0]           sum_q, heads;
    logic [8:0]           chunks;

    assign heads  = 8'(present) + 8'(!IsShort && committed);
    assign chunks = 9'(sum_q) + 9'(heads);

    always_ff @(posedge clk_i) begin
      sum_q <= rst_i ? '0 : sum_q + (push_head ? 8'(size) : '0) - (started ? 8'(head_size) : '0);
      if (push_head) next_slot <= next_slot == SlotBits'(Packets - 1) ? '0 : next_slot + 1'b1;
      if (started) oldest_slot <= oldest_slot == SlotBits'(Packets - 1) ? '0 : oldest_slot + 1'b1;
      if (rst_i) {next_slot, oldest_slot} <= '0;
    end

    for (genvar s = 0; s < Packets; s++) begin : g_slot
      logic [7:0] age, sum, newer;
      logic [2:0] size_q, stored_size;

      assign stored_size = size_q & 3'(MaxChunks - 1);  // the bits that are kept

      assign age   = 8'(next_slot) + (9'(next_slot) > 9'(s) ? 8'd0 : 8'(Packets)) - 8'(s);
      assign sum   = sums_q[8*s+:8];
      assign newer = next_slot == SlotBits'((s + 1) % Packets) ? '0 : sums_q[8*((s+1)%Packets)+:8];

      always_ff @(posedge clk_i) begin
        if (push_head) sums_q[8*s+:8] <= (next_slot == SlotBits'(s) ? '0 : sum) + 8'(size);
        if (push_head && next_slot == SlotBits'(s)) size_q <= arriving[2:0];
      end

      // Yosys 0.23 takes no label in a generate loop.
      always_comb begin
        if (!rst_i && age <= heads) begin
          assert (9'(sum) == 9'(newer) + 9'(stored_size) && sum >> 3 < age);
        end
        if (!rst_i && oldest_slot == SlotBits'(s)) begin
          assume (heads == '0 || head_size == stored_size);
          assert (sum_q == (heads == '0 ? '0 : sum));
        end
      end
    end

    logic [13:0] stored_q, to_store, to_cross, unstarted, places;
    logic [10:0] charged, refunding;
    logic [8:0]  slots;
    logic        timer_is_set;

    always_ff @(posedge clk_i) stored_q <= rst_i ? '0 : stored_q + 14'(push_beat) - 14'(crossing);

    assign to_store  = storing_vc == 4'(Vc) ? 14'(to_store_q) : '0;
    assign to_cross  = !crossing || started ? '0 : (free ? '0 : 14'(later_beats)) + 14'(!IsShort);
    assign unstarted = 14'(chunks) << ChunkBits;
    assign charged   = Bubble ? 11'(heads) * 11'(MaxChunks) : 11'(chunks);
    assign refunding = link_refund[7:4] == 4'(Vc) ? 11'(link_refund[3:0]) : '0;
    assign slots     = 9'(oldest_slot) + 9'(heads);
    assign places    = 14'(read_place) + stored_q;

    assign timer_is_set = (free ? '0 : 9'(later_beats)) ==
                          torus_pkg::last_beat(head_size, $clog2(LinkBytes));

    assign conserved[i]     = 11'(owed[8*Vc+:8]) == charged + refunding &&
                              owed[8*Vc+:8] <= 8'(BufferTokens);
    assign heads_fit[i]     = heads <= 8'(Packets) && (!Bubble || chunks <= 9'(charged));
    assign beats_fit[i]     = stored_q <= 14'(Depth);
    assign beat_is_there[i] = stored_q != '0 || (!crossing && to_store == '0);
    assign pointers_agree[i] =
        9'(oldest_slot) < 9'(Packets) && 14'(read_place) < 14'(Depth) &&
        9'(next_slot) == (slots < 9'(Packets) ? slots : slots - 9'(Packets)) &&
        14'(write_place) == (places < 14'(Depth) ? places : places - 14'(Depth));
    assign timed[i] = (free || (crossing && later_beats != '0)) &&
                      (!requested[i] || (present != '0 && free && (IsShort || !started))) &&
                      (!started || (present != '0 && crossing && (IsShort ? free : timer_is_set)));

    always_comb if (!rst_i) assert (stored_q + to_store == to_cross + unstarted);

    assign starts[i]       = started;
    assign full[i]         = stored_q == 14'(Depth);
    assign cuts_through[i] = started && heads == 8'd1 && to_store != '0;
  end

  initial assume (rst_i);
  always_comb begin
    if (!rst_i) begin
      t6_tokens_are_conserved: assert (conserved == '1);
      t4_heads_fit:            assert (heads_fit == '1);
      t4_beats_fit:            assert (beats_fit == '1);
      t6_never_runs_dry:       assert (beat_is_there == '1);

      framer_follows_link: assert (8'(framer_beat) == beat && framed && delayed);
      one_start_at_a_time: assert ($onehot0(requested) && $onehot0(starts));
      pointers_hold_count: assert (pointers_agree == '1);
      timers_follow_heads: assert (timed == '1);

      refunds_a_packet:     cover (link_refund != '0);
      starts_as_it_arrives: cover (cuts_through != '0);
      buffer_fills:         cover (full != '0 || Depth > 32);
    end
  end
endmodule

`default_nettype wire
