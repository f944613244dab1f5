// One VC's buffer, or one injection FIFO's.
//
// The read port of the data RAM is busy with the packet that is leaving, so heads are kept apart.
// The next packet is then allocated meanwhile, and follows with no idle beat (A3).
`default_nettype none

module torus_queue #(
  parameter  int          LinkBytes = 8,
  parameter  int          Tokens    = 32,
  parameter  int          Packets   = 32,          // the most that the tokens admit
  parameter  logic [32:0] Kept      = {33{1'b1}},  // the bits of a head
  parameter  int          Erases    = 0,           // it is fed by a reliable link
  parameter  int          MaxChunks = 8,
  parameter  int          Pipeline  = 0,
  localparam int          DataBits  = 8 * LinkBytes
) (
  input  wire                   clk_i,
  input  wire                   rst_i,
  input  wire                   write_i,
  input  wire  [DataBits-1:0]   data_i,
  input  wire                   write_head_i,  // with Erases, also the first write_i of the packet
  input  wire torus_pkg::head_t head_i,
  input  wire                   commit_i,      // the packet becomes present (L3, I3, Q1)
  input  wire                   bad_i,         // these two as in verdict_t, of the newest packet
  input  wire                   settled_i,
  output logic                  all_started_o,
  output logic                  present_o,
  output logic                  ready_o,
  output torus_pkg::head_t      head_o,        // stays through the cycle of started_o
  output logic [2:0]            backlog_o,
  input  wire                   requested_i,   // its request is in the grant stage
  input  wire                   grant_i,
  output logic                  started_o,
  output logic [2:0]            size_o,        // with started_o
  output logic [DataBits-1:0]   data_o,        // the beat that crosses the switch
  output logic                  poisoned_o     // with a packet's last beat
);
  localparam int   CountBits = Packets < 4 ? 3 : $clog2(Packets + 1);
  localparam logic IsShort   = Pipeline == torus_pkg::Short;

  logic [CountBits-1:0] present_q, present_d;
  logic                 committed, crossing, free_to_choose, free_to_grant, erase, erased;
  logic                 unused_last;
  logic [1:0]           unused_arrives;

  assign all_started_o = !committed && present_q == CountBits'(started_o);

  if (Erases != 0) begin : g_erases
    logic poisoned_q;

    assign erase      = settled_i && bad_i && !all_started_o;  // K9
    assign poisoned_o = poisoned_q && !started_o;

    always_ff @(posedge clk_i) begin
      erased     <= !rst_i && (erase || (erased && !write_head_i));
      poisoned_q <= !rst_i && (poisoned_o || (settled_i && bad_i && all_started_o));
    end
  end else begin : g_keeps
    assign {erase, erased, poisoned_o} = '0;
    wire unused_verdict = settled_i;
  end

  assign present_d = (committed == started_o ? present_q :
                      present_q + (started_o ? {CountBits{1'b1}} : CountBits'(1))) -
                     CountBits'(erase);

  always_ff @(posedge clk_i) present_q <= rst_i ? '0 : present_d;

  logic has_beat_to_send;

  assign has_beat_to_send = grant_i || !free_to_grant;

  torus_stage_register #(.Width(3), .Pipeline(Pipeline)) u_stage (
    .clk_i,
    .rst_i,
    .load_i (1'b1),
    .value_i({commit_i, grant_i, has_beat_to_send}),
    .value_o({committed, started_o, crossing})
  );

  logic four_or_more;

  assign four_or_more = present_q[CountBits-1:2] != '0;
  assign backlog_o    = {3{four_or_more}} | {1'b0, present_q[1:0] == 2'd3, present_q[1]};
  assign size_o       = head_o.size;
  assign present_o    = present_q != '0;
  assign ready_o      = present_o && !bad_i && free_to_choose &&
                        (IsShort || !(requested_i || started_o));  // A3, Q3

  torus_timer #(.LinkBytes(LinkBytes), .MaxChunks(MaxChunks), .Pipeline(Pipeline)) u_timer (
    .clk_i,
    .rst_i,
    .grant_i,
    .size_i          (size_o),
    .free_to_choose_o(free_to_choose),
    .free_to_grant_o (free_to_grant),
    .last_o          (unused_last)
  );

  torus_heads #(.Depth(Packets), .Kept(Kept), .Erases(Erases), .Pipeline(Pipeline)) u_heads (
    .clk_i,
    .rst_i,
    .push_i   (write_head_i),
    .head_i,
    .replace_i(erased),
    .pop_i    (started_o),
    .head_o
  );

  // The first beat is read with the request, so that it is there if the grant comes. The short
  // pipeline has no cycle for that, and always has the oldest beat at hand.
  torus_ring #(
    .Width (DataBits),
    .Words (Tokens * 32 / LinkBytes),
    .Erases(Erases),
    .Bypass(IsShort)
  ) u_beats (
    .clk_i,
    .rst_i,
    .push_i   (write_i),
    .data_i,
    .arrives_o(unused_arrives),
    .first_i  (write_head_i),
    .replace_i(erased),
    .pop_i    (crossing),
    .read_i   (crossing || (IsShort ? write_i : requested_i)),
    .data_o
  );

`ifdef TORUS_ASSERT
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      if (committed) t4_no_overflow:        assert (32'(present_d) <= Packets);
      if (grant_i)   a1_grant_has_a_packet: assert (requested_i && present_q != '0);
    end
  end
`endif

`ifdef TORUS_COVER
  `include "cover/torus_queue.svh"
`endif
endmodule

`default_nettype wire
