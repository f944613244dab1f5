// Every grant of a link, by the whole router, has its tokens and keeps dimension order (T1 to T4,
// R3, R4, A5, A6). The router's inputs are free. So is what its queues return, except that a head
// read from one has the form that every head written to one is proved to have.
//
// depth: 3
// with: DynamicVcs=2 InjectFifos=1 VcPolicy=0
// with: LinkBytes=4 DynamicVcs=1 BufferTokens=2 Dimensions=2 MaxChunks=1 Priority=0 Pipeline=1
// and: Transfers=1 Options=0
// with: DynamicVcs=1 BufferTokens=4 Dimensions=2 MaxChunks=2 Priority=0
// with: BufferTokens=16 Pipeline=1 Arbitration=1
// with: DynamicVcs=1 BufferTokens=8 Dimensions=1 MaxChunks=4 Arbitration=1
// cut: */t:*torus_heads* */t:*torus_memory*
// bug: torus_route.sv (escape_port & along_ring) == '0;
// becomes: along_ring == '0;
// breaks: t2_entry_leaves_a_bubble
`default_nettype none

module grant #(
  parameter  int LinkBytes    = 32,
  parameter  int DynamicVcs   = 2,
  parameter  int BufferTokens = 32,  // of the FIFOs too
  parameter  int InjectFifos  = 1,
  parameter  int Transfers    = 2,
  parameter  int Options      = 1,   // deposit, zones and the guard
  parameter  int VcPolicy     = 0,
  parameter  int Dimensions   = 3,
  parameter  int MaxChunks    = 8,
  parameter  int Priority     = 1,
  parameter  int Pipeline     = 0,
  parameter  int Arbitration  = 0,
  localparam int DataBits     = 8 * LinkBytes,
  localparam int VcNumbers    = torus_pkg::vc_number_count(DynamicVcs),
  localparam int Ports        = 2 * Dimensions,
  localparam int Fifos        = InjectFifos + Priority
) (
  input wire                         clk_i,
  input wire                         rst_i,
  input wire torus_pkg::setup_t      setup_i,
  input wire                         tick_i,
  input wire [Ports-1:0]             link_valid_i,
  input wire [Ports*DataBits-1:0]    link_data_i,
  input wire [Ports-1:0]             open_to_choose_i,
  input wire [Ports-1:0]             open_to_grant_i,
  input wire [Ports*VcNumbers*8-1:0] refunds_i,
  input wire [Ports*2-1:0]           guard_flags_i,
  input wire [Fifos-1:0]             inject_valid_i,
  input wire [Fifos*DataBits-1:0]    inject_data_i,
  input wire [Priority:0]            receive_ready_i
);
  localparam int Sources   = Ports + Fifos;
  localparam int Vcs       = torus_pkg::vc_count(DynamicVcs, Priority);
  localparam int CountBits = $clog2(BufferTokens + 1);

  localparam logic [7:0] Slot = 8'(MaxChunks);

  // The other bits of a head read as zero, as heads.sv proves.
  localparam logic [32:0] InputKept =
      torus_pkg::head_mask(Dimensions, MaxChunks, Arbitration, VcPolicy, 1, Options, Options);
  localparam logic [32:0] FifoKept =
      torus_pkg::head_mask(Dimensions, MaxChunks, Arbitration, VcPolicy, 1, 0, Options);

  logic [Sources*8-1:0]         grants;
  logic [Ports*VcNumbers*8-1:0] tokens, tokens_q, refunds_q;
  logic [Ports*4-1:0]           starting_vcs, started_vcs;
  logic [Ports-1:0]             starting, started;
  logic [2:0]                   order, order_q;

  /* verilator lint_off PINMISSING */
  torus_router #(
    .LinkBytes   (LinkBytes),
    .DynamicVcs  (DynamicVcs),
    .BufferTokens(BufferTokens),
    .InjectFifos (InjectFifos),
    .ReceiveFifos(1),
    .Transfers   (Transfers),
    .Deposit     (Options),
    .Zones       (Options),
    .Guard       (Options),
    .VcPolicy    (VcPolicy),
    .Dimensions  (Dimensions),
    .MaxChunks   (MaxChunks),
    .FifoTokens  (BufferTokens),
    .Priority    (Priority),
    .Pipeline    (Pipeline),
    .Arbitration (Arbitration)
  ) u_router (
    .clk_i,
    .rst_i,
    .setup_i,
    .tick_i,
    .link_valid_i,
    .link_data_i,
    .verdicts_i    ((Ports * torus_pkg::VerdictBits)'(0)),
    .open_to_choose_i,
    .open_to_grant_i,
    .started_o     (starting),
    .started_vcs_o (starting_vcs),
    .refunds_i,
    .guard_flags_i,
    .inject_valid_i,
    .inject_data_i,
    .receive_ready_i,
    .trace_grant_o (grants),
    .trace_tokens_o(tokens)
  );
  /* verilator lint_on PINMISSING */

  // The trace port shows a start of the short pipeline a cycle late (Q2).
  torus_stage_register #(.Width(5 * Ports), .Pipeline(1 - Pipeline)) u_as_traced (
    .clk_i,
    .rst_i,
    .load_i (1'b1),
    .value_i({starting, starting_vcs}),
    .value_o({started, started_vcs})
  );

  assign order = setup_i.order;
  wire unused_grants = ^grants;
  always_ff @(posedge clk_i) {tokens_q, refunds_q, order_q} <= {tokens, refunds_i, order};

  // R4: the ports that the escape port is among.
  function automatic logic [5:0] first(input logic [5:0] hints, input logic [2:0] by);
    logic x, y, z;
    {z, y, x} = {hints[5:4] != '0, hints[3:2] != '0, hints[1:0] != '0};
    first = x && (!y || !by[0]) && (!z || !by[1]) ? 6'h03 : y && (!z || !by[2]) ? 6'h0c : 6'h30;
  endfunction

  // Yosys takes no struct as an argument. These bits are malformed, escape_dimension and hints.
  /* verilator lint_off UNUSEDSIGNAL */
  function automatic logic checked(input logic [32:0] head, input logic [2:0] by);
    checked = head[16] ||
              (((torus_pkg::ports_of(head[14:12]) ^ first(head[8:3], by)) & head[8:3]) == '0 &&
               (head[8:3] & torus_pkg::opposite(head[8:3])) == '0);
  endfunction
  /* verilator lint_on UNUSEDSIGNAL */

  logic [Sources*6-1:0] hints, hints_q;
  logic [Ports*Vcs-1:0] input_heads_checked;
  logic [Fifos-1:0]     fifo_heads_checked;
  logic [Sources-1:0]   writes_checked;

  always_ff @(posedge clk_i) hints_q <= hints;

  for (genvar p = 0; p < Ports; p++) begin : g_input
    wire [33:0] request  = u_router.g_input[p].u_input.request_o;
    wire [32:0] arriving = u_router.g_input[p].u_input.arriving;
    wire        written  = u_router.g_input[p].u_input.header_end;

    assign hints[6*p+:6]     = request[8:3];
    assign writes_checked[p] = !written || checked(arriving & InputKept, order);
    wire unused_fields = ^request;

    for (genvar v = 0; v < Vcs; v++) begin : g_vc
      wire [32:0] head = u_router.g_input[p].u_input.g_vc[v].head;

      assign input_heads_checked[p*Vcs+v] = checked(head, order) && (head & ~InputKept) == '0;
    end
  end

  for (genvar f = 0; f < Fifos; f++) begin : g_fifo
    wire [33:0] request  = u_router.g_inject[f].u_inject.request_o;
    wire [32:0] arriving = u_router.g_inject[f].u_inject.arriving;
    wire        written  = u_router.g_inject[f].u_inject.header_end;
    wire [32:0] head     = u_router.g_inject[f].u_inject.head;

    assign hints[6*(Ports+f)+:6]   = request[8:3];
    assign writes_checked[Ports+f] = !written || checked(arriving & FifoKept, order);
    assign fifo_heads_checked[f]   = checked(head, order) && (head & ~FifoKept) == '0;
    wire unused_fields = ^request;
  end

  // From the trace port (X1, X2)
  logic [Ports-1:0] one_source, has_tokens, leaves_bubble, hinted, in_order, charged_in_full;
  logic [Ports-1:0] takes_the_last, turns, strays;

  for (genvar p = 0; p < Ports; p++) begin : g_port
    logic [Sources-1:0] sources;
    logic [7:0]         had;
    logic [5:0]         packet_hints;
    logic [3:0]         vc;
    logic               bubble, continues;

    for (genvar s = 0; s < Sources; s++) begin : g_source
      assign sources[s] = grants[8*s+:3] == 3'(p + 1);
    end

    always_comb begin
      packet_hints = '0;
      for (int s = 0; s < Sources; s++) if (sources[s]) packet_hints = hints_q[6*s+:6];
    end

    logic [VcNumbers*8-1:0] earlier, later, refunded;

    assign earlier  = tokens_q[p*VcNumbers*8+:VcNumbers*8];
    assign later    = tokens[p*VcNumbers*8+:VcNumbers*8];
    assign refunded = refunds_q[p*VcNumbers*8+:VcNumbers*8];

    assign vc        = started_vcs[4*p+:4];
    assign had       = earlier[8*vc+:8];
    assign bubble    = vc[3:1] == 3'd1 || torus_pkg::in_order(VcPolicy);
    assign continues = sources[p^1] && grants[8*(p^1)+4+:4] == vc;

    assign one_source[p]      = started[p] ? $onehot(sources) : sources == '0;
    assign has_tokens[p]      = !started[p] || (vc < 4'(VcNumbers) && had >= Slot);
    assign leaves_bubble[p]   = !started[p] || !bubble || continues || had >= 8'd2 * Slot;
    assign charged_in_full[p] = !started[p] || !bubble ||
                                CountBits'(later[8*vc+:8]) ==
                                CountBits'(had + refunded[8*vc+:8] - Slot);
    assign hinted[p]          = !started[p] || packet_hints[p];
    assign in_order[p]        = !started[p] || !bubble || 1'(first(packet_hints, order) >> p);

    assign takes_the_last[p] = started[p] && bubble && had == Slot;
    assign turns[p]          = started[p] && bubble && !continues && sources[Ports-1:0] != '0;
    assign strays[p]         = started[p] && (first(packet_hints, order) & 6'(1 << p)) == '0;
  end

  initial assume (rst_i);
  always_comb begin
    assume (input_heads_checked == '1 && fifo_heads_checked == '1);
    assume ((setup_i.place | setup_i.limits) >> 8 * Dimensions == '0);  // U1
    if (!rst_i) begin
      assume (order == order_q);

      a6_one_source_a_port:     assert (one_source == '1);
      t1_t4_has_a_slot:         assert (has_tokens == '1);
      t2_entry_leaves_a_bubble: assert (leaves_bubble == '1);
      t3_charged_in_full:       assert (charged_in_full == '1);
      r3_goes_by_a_hint:        assert (hinted == '1);
      r4_dimension_order:       assert (in_order == '1);
      h4_heads_are_checked:     assert (writes_checked == '1);

      continues_into_last_slot:  cover (takes_the_last != '0);
      enters_from_a_link:        cover (turns != '0);
      adaptive_leaves_the_order: cover (strays != '0 || Dimensions == 1 ||
                                        torus_pkg::in_order(VcPolicy));
    end
  end
endmodule

`default_nettype wire
