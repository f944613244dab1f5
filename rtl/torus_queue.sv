// One VC's buffer, or one injection FIFO's.
//
// The read port of the data RAM is busy with the packet that is leaving, so heads have a RAM of
// their own. The next packet is then allocated meanwhile, and follows with no idle beat (A3).
`default_nettype none

module torus_queue #(
  parameter  int         LinkBytes = 8,
  parameter  int         Tokens    = 32,
  parameter  int         Packets   = 32,    // the most that the tokens admit
  parameter  logic [7:0] Options   = 8'h0,  // the option bits of a head that it keeps
  parameter  int         Erases    = 0,     // it is fed by a reliable link
  localparam int         DataBits  = 8 * LinkBytes
) (
  input  wire                   clk_i,
  input  wire                   rst_i,
  input  wire                   write_i,
  input  wire  [DataBits-1:0]   data_i,
  input  wire                   write_head_i,  // with Erases, also the first write_i of the packet
  input  wire torus_pkg::head_t head_i,
  input  wire                   commit_i,      // the packet is present two cycles later (L3, I3)
  input  wire                   bad_i,         // these two as in verdict_t, of the newest packet
  input  wire                   settled_i,
  output logic                  all_started_o,
  output logic                  waiting_o,     // a packet is present, and does not start now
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
  localparam int CountBits = Packets < 4 ? 3 : $clog2(Packets + 1);

  logic [CountBits-1:0] present_q, present_d;
  logic                 committed_q, crossing_q, free_to_choose, free_to_grant, erase, erased;

  assign all_started_o = !committed_q && present_q == CountBits'(started_o);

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

  assign present_d = (committed_q == started_o ? present_q :
                      present_q + (started_o ? {CountBits{1'b1}} : CountBits'(1))) -
                     CountBits'(erase);

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      present_q   <= '0;
      committed_q <= 1'b0;
      started_o   <= 1'b0;
      crossing_q  <= 1'b0;
    end else begin
      present_q   <= present_d;
      committed_q <= commit_i;
      started_o   <= grant_i;
      crossing_q  <= grant_i || !free_to_grant;
    end
  end

  logic four_or_more;

  assign four_or_more = present_q[CountBits-1:2] != '0;
  assign backlog_o    = {3{four_or_more}} | {1'b0, present_q[1:0] == 2'd3, present_q[1]};
  assign size_o       = head_o.size;
  assign waiting_o    = present_q != '0 && !started_o;
  assign ready_o      = waiting_o && !requested_i && !bad_i && free_to_choose;

  torus_timer #(.LinkBytes(LinkBytes)) u_timer (
    .clk_i,
    .rst_i,
    .grant_i,
    .size_i          (size_o),
    .free_to_choose_o(free_to_choose),
    .free_to_grant_o (free_to_grant)
  );

  torus_heads #(.Depth(Packets), .Options(Options), .Erases(Erases)) u_heads (
    .clk_i,
    .rst_i,
    .push_i   (write_head_i),
    .head_i,
    .replace_i(erased),
    .pop_i    (started_o),
    .read_i   (committed_q || started_o),
    .head_o
  );

  // The first beat is read with the request, so that it is there if the grant comes.
  torus_ring #(.Width(DataBits), .Depth(Tokens * 32 / LinkBytes), .Erases(Erases)) u_beats (
    .clk_i,
    .rst_i,
    .push_i   (write_i),
    .data_i,
    .first_i  (write_head_i),
    .replace_i(erased),
    .pop_i    (crossing_q),
    .read_i   (requested_i || crossing_q),
    .data_o
  );

`ifdef TORUS_ASSERT
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      if (committed_q) t4_no_overflow:        assert (present_q <= CountBits'(Packets - 1));
      if (grant_i)     a1_grant_has_a_packet: assert (requested_i && present_q != '0);
    end
  end
`endif

`ifdef TORUS_COVER
  `include "cover/torus_queue.svh"
`endif
endmodule

`default_nettype wire
