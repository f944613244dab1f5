// A packet that gets its hints from the hardware comes one step closer with every hop, fails no
// check on the way, and has no hints exactly when it has arrived (H1 to H4).
//
// The sizes of the three axes, which of them are meshes, the source and the destination are chosen
// at reset. One set of modules plays each node of the path in turn, and picks among any offers.
//
// depth: 1
// with: DynamicVcs=2
// bug: torus_header_check.sv to <= plus_cutoffs
// becomes: to < plus_cutoffs
// breaks: h2_closer_in_x
`default_nettype none

module hints #(
  parameter  int DynamicVcs = 2,
  localparam int VcNumbers  = torus_pkg::vc_number_count(DynamicVcs)
) (
  input wire                     clk_i,
  input wire                     rst_i,
  input wire [23:0]              limits_i,
  input wire [2:0]               mesh_i,
  input wire [23:0]              source_i,
  input wire torus_pkg::header_t header_i,
  input wire [2:0]               order_i,
  input wire [8:0]               zones_i,
  input wire torus_pkg::offer_t  offer_i
);
  localparam logic [1:0] Choose = 0, Grant = 1, Cross = 2, Leave = 3;

  torus_pkg::header_t header_q, sent;
  torus_pkg::setup_t  setup;
  logic [23:0]        limits_q, place_q, next_place, destination, first_destination;
  logic [23:0]        plus_neighbors, minus_neighbors, plus_cutoffs, minus_cutoffs;
  logic [5:0]         came_by_q, port_q, hints_held, shortest;
  logic [2:0]         mesh_q, valid_choice, in_range, closer, differs, last_hop;
  logic [1:0]         stage_q;

  assign first_destination = header_i.destination;

  assign destination = header_q.destination;
  assign hints_held  = torus_pkg::mirror(header_q.mirrored_hints);
  assign setup       = {33'b0, 9'b0, zones_i, 7'b0, order_i, mesh_q, minus_cutoffs, plus_cutoffs,
                        minus_neighbors, plus_neighbors, limits_q, place_q};

  // Hops in the plus direction; 511 if a mesh ends first.
  function automatic logic [8:0] hops(input logic [7:0] from, input logic [7:0] to,
                                      input logic [7:0] limit, input logic mesh);
    hops = to >= from ? 9'(to) - 9'(from) : mesh ? 9'd511 : 9'(to) + 9'(limit) + 9'd1 - 9'(from);
  endfunction

  for (genvar d = 0; d < 3; d++) begin : g_dimension
    logic [8:0] reach, up, down, next_up, next_down;
    logic [7:0] limit, here, next, to;

    assign {limit, here, to} = {limits_q[8*d+:8], place_q[8*d+:8], destination[8*d+:8]};

    // G1, H2
    assign reach = (9'(limit) + 9'(place_q[0] == (place_q[8] ^ place_q[16]))) >> 1;
    assign plus_neighbors[8*d+:8]  = here == limit ? '0 : here + 1'b1;
    assign minus_neighbors[8*d+:8] = here == '0 ? limit : here - 1'b1;
    assign plus_cutoffs[8*d+:8]    = mesh_q[d] || 9'(here) + reach > 9'(limit) ? limit
                                                                              : here + 8'(reach);
    assign minus_cutoffs[8*d+:8]   = mesh_q[d] || 9'(here) + reach < 9'(limit) ? '0 :
                                     here + 8'(reach) - limit;

    assign next = port_q[2*d]   ? plus_neighbors[8*d+:8] :
                  port_q[2*d+1] ? minus_neighbors[8*d+:8] : here;
    assign next_place[8*d+:8] = next;

    assign up        = hops(here, to, limit, mesh_q[d]);
    assign down      = hops(to, here, limit, mesh_q[d]);
    assign next_up   = hops(next, to, limit, mesh_q[d]);
    assign next_down = hops(to, next, limit, mesh_q[d]);

    assign differs[d]       = here != to;
    assign shortest[2*d+:2] = differs[d] ? {down <= up, up <= down} : '0;
    assign closer[d]        = (next_up < next_down ? next_up : next_down) + 9'd1 ==
                              (up < down ? up : down);
    assign last_hop[d]      = next == to;
    assign in_range[d]      = here <= limit && to <= limit;
    assign valid_choice[d]  = source_i[8*d+:8] <= limits_i[8*d+:8] &&
                              first_destination[8*d+:8] <= limits_i[8*d+:8];
  end

  torus_pkg::head_t    injected, forwarded, head, head_q;
  torus_pkg::request_t pick, request_q;
  logic [12:0]         injection_flags, link_flags;
  logic [5:0]          head_hints;
  logic                at_source, picked, leaves;

  assign at_source  = came_by_q == '0;
  assign head       = stage_q != Choose ? head_q : at_source ? injected : forwarded;
  assign head_hints = head.hints;
  assign port_q     = request_q.to_ports;

  /* verilator lint_off PINMISSING */
  torus_header_check #(.DynamicVcs(DynamicVcs), .Injected(1'b1)) u_at_source (
    .setup_i(setup), .port_i(6'b0), .valid_i(1'b1), .header_i(header_q), .head_o(injected),
    .flags_o(injection_flags)
  );
  torus_header_check #(.DynamicVcs(DynamicVcs)) u_on_the_way (
    .setup_i(setup), .port_i(came_by_q), .valid_i(1'b1), .header_i(header_q), .head_o(forwarded),
    .flags_o(link_flags)
  );

  torus_route #(.Guard(0)) u_route (
    .clk_i,
    .rst_i,
    .straight_i     (torus_pkg::opposite(came_by_q)),
    .present_i      (1'b1),
    .started_i      (1'b0),
    .ready_i        (1'b1),
    .head_i         (head),
    .backlog_i      (3'b0),
    .transfer_free_i(1'b1),
    .merging_i      (6'b0),
    .receive_open_i (2'b0),
    .offer_i,
    .class_levels_i (192'b0),
    .picked_o       (picked),
    .request_o      (pick)
  );

  torus_output #(.DynamicVcs(DynamicVcs), .Fifos(2), .Transfers(1)) u_output (
    .clk_i,
    .rst_i           (rst_i || stage_q == Choose),
    .port_i          (port_q),
    .inject_share_i  (7'b0),
    .asks_i          (7'(stage_q == Grant)),
    .requests_i      ({7{request_q}}),
    .next_transfers_i(5'h1f),
    .lanes_i         ({7{header_q}}),
    .link_valid_o    (leaves),
    .link_data_o     (sent),
    .refunds_i       ((VcNumbers * 8)'(0))
  );
  /* verilator lint_on PINMISSING */

  always_ff @(posedge clk_i) begin
    if (stage_q == Choose) {head_q, request_q} <= {head, pick};
    if (stage_q != Choose || picked) stage_q <= stage_q + 1'b1;
    if (stage_q == Leave) begin
      {place_q, header_q, came_by_q} <= {next_place, sent, torus_pkg::opposite(port_q)};
    end
    if (rst_i) begin
      {limits_q, mesh_q, place_q, header_q} <= {limits_i, mesh_i, source_i, header_i};
      {came_by_q, stage_q}                  <= '0;
    end
  end

  // What each stage of a hop has to hold of the packet
  wire       port_free    = u_output.free_to_grant_o;
  wire       crossing     = u_output.is_crossing;
  wire       first_beat   = u_output.started_o;
  wire [5:0] output_hints = u_output.hints;
  wire [3:0] output_vc    = u_output.vc_o;

  logic [5:0] hints_left;
  logic [3:0] vc;
  logic       vc_fits, requested, crosses, on_the_pins;

  assign hints_left  = head_hints & ~(port_q & torus_pkg::ports_of(head.last_hop));
  assign vc          = stage_q == Cross ? output_vc : {sent.vc_high, sent.vc_low};
  assign vc_fits     = vc == 4'(torus_pkg::EscapeVc) || (header_q.adaptive && vc < 4'(DynamicVcs));
  assign requested   = port_free && !request_q.urgent && request_q.hints == head_hints &&
                       request_q.last_hop == head.last_hop &&
                       (header_q.adaptive || !request_q.on_dynamic);
  assign crosses     = crossing && first_beat && output_hints == hints_left && vc_fits;
  assign on_the_pins = torus_pkg::mirror(sent.mirrored_hints) == hints_left && vc_fits &&
                       sent.adaptive == header_q.adaptive && !sent.deposit;

  initial assume (rst_i);
  always_comb begin
    if (rst_i) begin
      assume (valid_choice == '1 && header_i.mirrored_hints == '0 && !header_i.deposit &&
              {header_i.vc_high, header_i.vc_low} == 4'(torus_pkg::EscapeVc));
    end else begin
      assume ((offer_i.levels >> 6 & ~offer_i.levels) == '0);  // thermometers

      // One for each dimension, which is much quicker to solve.
      h1_shortest_in_x:     assert ((head_hints & ~shortest & 6'h03) == '0);
      h1_shortest_in_y:     assert ((head_hints & ~shortest & 6'h0c) == '0);
      h1_shortest_in_z:     assert ((head_hints & ~shortest & 6'h30) == '0);
      h3_hints_until_there: assert ((head_hints | torus_pkg::opposite(head_hints)) ==
                                    torus_pkg::ports_of(differs));
      if (stage_q == Choose) begin
        h4_well_formed: assert ((at_source ? injection_flags : link_flags) == '0);
      end
      if (stage_q == Leave) begin
        h2_closer_in_x:      assert (port_q[1:0] == '0 || closer[0]);
        h2_closer_in_y:      assert (port_q[3:2] == '0 || closer[1]);
        h2_closer_in_z:      assert (port_q[5:4] == '0 || closer[2]);
        p4_same_destination: assert (leaves && sent.destination == destination);
      end

      on_the_torus: assert (in_range == '1 && !header_q.deposit &&
                            (!at_source || hints_held == '0));
      if (stage_q != Choose) begin
        goes_by_a_hint:     assert ($onehot(port_q) && (port_q & head_hints) != '0);
        has_one_hint_each:  assert ((head_hints & torus_pkg::opposite(head_hints)) == '0);
        knows_the_last_hop: assert ((port_q & torus_pkg::ports_of(last_hop ^ head.last_hop)) == '0);
      end
      if (stage_q == Grant) request_is_the_heads: assert (requested);
      if (stage_q == Cross) output_has_the_hints: assert (crosses);
      if (stage_q == Leave) link_has_the_hints:   assert (on_the_pins);

      wraps_the_largest_ring: cover (stage_q == Leave && place_q[7:0] == 8'd255 && port_q[0]);
      turns:                  cover (stage_q == Leave && came_by_q[0] && port_q[4]);
      arrives:                cover (!at_source && differs == '0);
    end
  end
endmodule

`default_nettype wire
