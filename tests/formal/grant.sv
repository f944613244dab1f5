// Every grant of a link, by the whole router, has its tokens and keeps dimension order (T1 to T4,
// R3, R4, A5, A6). The router's inputs are free. So is what its RAMs return, except that a head
// read from one has the form that every head written to one is proved to have.
//
// depth: 3
// with: DynamicVcs=2 InjectFifos=1 VcPolicy=0
// cut: */t:*torus_ram*
// bug: torus_route.sv (escape_port & straight_i) == '0;
// becomes: straight_i == '0;
// breaks: t2_entry_leaves_a_bubble
`default_nettype none

module grant #(
  parameter  int DynamicVcs  = 2,
  parameter  int InjectFifos = 1,
  parameter  int VcPolicy    = 0,
  localparam int VcNumbers   = torus_pkg::vc_number_count(DynamicVcs),
  localparam int Fifos       = InjectFifos + 1
) (
  input wire                     clk_i,
  input wire                     rst_i,
  input wire torus_pkg::setup_t  setup_i,
  input wire                     tick_i,
  input wire [5:0]               link_valid_i,
  input wire [6*256-1:0]         link_data_i,
  input wire [5:0]               open_to_choose_i,
  input wire [5:0]               open_to_grant_i,
  input wire [6*VcNumbers*8-1:0] refunds_i,
  input wire [11:0]              guard_flags_i,
  input wire [Fifos-1:0]         inject_valid_i,
  input wire [Fifos*256-1:0]     inject_data_i,
  input wire [1:0]               receive_ready_i
);
  localparam int Sources = 6 + Fifos;
  localparam int Vcs     = torus_pkg::vc_count(DynamicVcs);

  logic [Sources*8-1:0]     grants;
  logic [6*VcNumbers*8-1:0] tokens, tokens_q, refunds_q;
  logic [6*4-1:0]           started_vcs;
  logic [5:0]               started;
  logic [2:0]               order, order_q;

  /* verilator lint_off PINMISSING */
  torus_router #(
    .LinkBytes   (32),
    .DynamicVcs  (DynamicVcs),
    .InjectFifos (InjectFifos),
    .ReceiveFifos(1),
    .VcPolicy    (VcPolicy)
  ) u_router (
    .clk_i,
    .rst_i,
    .setup_i,
    .tick_i,
    .link_valid_i,
    .link_data_i,
    .verdicts_i    (30'b0),
    .open_to_choose_i,
    .open_to_grant_i,
    .started_o     (started),
    .started_vcs_o (started_vcs),
    .refunds_i,
    .guard_flags_i,
    .inject_valid_i,
    .inject_data_i,
    .receive_ready_i,
    .trace_grant_o (grants),
    .trace_tokens_o(tokens)
  );
  /* verilator lint_on PINMISSING */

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
  function automatic logic checked(input logic [24:0] head, input logic [2:0] by);
    checked = head[16] || (torus_pkg::ports_of(head[14:12]) == first(head[8:3], by) &&
                           (head[8:3] & torus_pkg::opposite(head[8:3])) == '0);
  endfunction
  /* verilator lint_on UNUSEDSIGNAL */

  logic [Sources*6-1:0] hints, hints_q;
  logic [6*Vcs-1:0]     input_heads_checked;
  logic [Fifos-1:0]     fifo_heads_checked;
  logic [Sources-1:0]   writes_checked;

  always_ff @(posedge clk_i) hints_q <= hints;

  for (genvar p = 0; p < 6; p++) begin : g_input
    wire [30:0] request  = u_router.g_input[p].u_input.request_o;
    wire [24:0] arriving = u_router.g_input[p].u_input.arriving;
    wire        written  = u_router.g_input[p].u_input.header_end;

    assign hints[6*p+:6]     = request[8:3];
    assign writes_checked[p] = !written || checked(arriving, order);
    wire unused_fields = ^request;

    for (genvar v = 0; v < Vcs; v++) begin : g_vc
      wire [24:0] head = u_router.g_input[p].u_input.g_vc[v].head;

      assign input_heads_checked[p*Vcs+v] = checked(head, order);
    end
  end

  for (genvar f = 0; f < Fifos; f++) begin : g_fifo
    wire [30:0] request  = u_router.g_inject[f].u_inject.request_o;
    wire [24:0] arriving = u_router.g_inject[f].u_inject.arriving;
    wire        written  = u_router.g_inject[f].u_inject.header_end;
    wire [24:0] head     = u_router.g_inject[f].u_inject.head;

    assign hints[6*(6+f)+:6]     = request[8:3];
    assign writes_checked[6+f]   = !written || checked(arriving, order);
    assign fifo_heads_checked[f] = checked(head, order);
    wire unused_fields = ^request;
  end

  // In cycle x, from the trace port (X1, X2)
  logic [5:0] one_source, has_tokens, leaves_bubble, hinted, in_order, charged_in_full;
  logic [5:0] takes_the_last, turns, strays;

  for (genvar p = 0; p < 6; p++) begin : g_port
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
    assign has_tokens[p]      = !started[p] || (vc < 4'(VcNumbers) && had >= 8'd8);
    assign leaves_bubble[p]   = !started[p] || !bubble || continues || had >= 8'd16;
    assign charged_in_full[p] = !started[p] || !bubble ||
                                6'(later[8*vc+:8]) == 6'(had + refunded[8*vc+:8] - 8'd8);
    assign hinted[p]          = !started[p] || packet_hints[p];
    assign in_order[p]        = !started[p] || !bubble || 1'(first(packet_hints, order) >> p);

    assign takes_the_last[p] = started[p] && bubble && had == 8'd8;
    assign turns[p]          = started[p] && bubble && !continues && sources[5:0] != '0;
    assign strays[p]         = started[p] && (first(packet_hints, order) & 6'(1 << p)) == '0;
  end

  initial assume (rst_i);
  always_comb begin
    assume (input_heads_checked == '1 && fifo_heads_checked == '1);
    if (!rst_i) begin
      assume (order == order_q);

      a6_one_source_a_port:     assert (one_source == '1);
      t1_t4_has_eight_tokens:   assert (has_tokens == '1);
      t2_entry_leaves_a_bubble: assert (leaves_bubble == '1);
      t3_charged_in_full:       assert (charged_in_full == '1);
      r3_goes_by_a_hint:        assert (hinted == '1);
      r4_dimension_order:       assert (in_order == '1);
      h4_heads_are_checked:     assert (writes_checked == '1);

      continues_on_eight_tokens: cover (takes_the_last != '0);
      enters_from_a_link:        cover (turns != '0);
      adaptive_leaves_the_order: cover (strays != '0 || torus_pkg::in_order(VcPolicy));
    end
  end
endmodule

`default_nettype wire
