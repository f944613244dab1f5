// Reads an arriving header: sets its hints if it is injected without (H1), makes the checks of H4,
// and works out what allocation will need (H3, R4, O1, V1, E2).
`default_nettype none

module torus_header_check #(
  parameter int   DynamicVcs = 2,
  parameter int   VcPolicy   = 0,
  parameter int   VcGroups   = 1,
  parameter logic Injected   = 1'b0,
  parameter logic Urgent     = 1'b0,  // the priority FIFO
  parameter int   MaxChunks  = 8,
  parameter int   Priority   = 1
) (
  input  wire torus_pkg::setup_t  setup_i,
  input  wire  [5:0]              port_i,  // a link input's own, one-hot
  input  wire                     valid_i,
  input  wire torus_pkg::header_t header_i,
  output torus_pkg::head_t        head_o,  // with valid_i
  output logic [3:0]              vc_o,
  output logic [12:0]             flags_o
);
  localparam int FirstMissingVc = torus_pkg::dynamic_vc(DynamicVcs);

  logic [23:0] destination, place, limits, plus_cutoffs, minus_cutoffs;
  logic [23:0] plus_neighbors, minus_neighbors;
  logic [2:0]  mesh, order;
  logic [8:0]  zones;

  assign destination = header_i.destination;
  assign zones       = setup_i.zones;

  assign {order, mesh}                     = {setup_i.order, setup_i.mesh};
  assign {limits, place}                   = {setup_i.limits, setup_i.place};
  assign {minus_cutoffs, plus_cutoffs}     = {setup_i.minus_cutoffs, setup_i.plus_cutoffs};
  assign {minus_neighbors, plus_neighbors} = {setup_i.minus_neighbors, setup_i.plus_neighbors};
  wire unused_fields = ^{setup_i, header_i};

  logic [12:0] failed;  // as in ERRORS
  logic [7:0]  to;
  logic [5:0]  given, hints;
  logic [2:0]  differs, both, wrong, beyond, last_hop, pending, deferred;
  logic [2:0]  escape_dimension, vc_class;
  logic        hardware_sets, ahead, by_cutoff, plus, minus;
  logic        bubble, urgent, missing_vc, wrong_vc, off_line, too_long;

  assign vc_o    = {header_i.vc_high, header_i.vc_low};
  assign flags_o = valid_i ? failed : '0;

  always_comb begin
    {to, given, hints, failed, differs, both, wrong, beyond, last_hop, pending, deferred} = 'x;
    {escape_dimension, hardware_sets, ahead, by_cutoff, plus, minus}                      = 'x;
    {bubble, urgent, missing_vc, wrong_vc, off_line, too_long}                            = 'x;
    if (valid_i) begin
      given         = torus_pkg::mirror(header_i.mirrored_hints);
      hardware_sets = Injected && given == '0;

      for (int d = 0; d < 3; d++) begin
        to         = destination[8*d+:8];
        differs[d] = to != place[8*d+:8];
        ahead      = to > place[8*d+:8];
        by_cutoff  = ahead ? to <= plus_cutoffs[8*d+:8] : to < minus_cutoffs[8*d+:8];
        plus       = hardware_sets ? differs[d] && by_cutoff : given[2*d];
        minus      = hardware_sets ? differs[d] && !by_cutoff : given[2*d+1];

        hints[2*d+:2] = {minus, plus};
        pending[d]    = hardware_sets ? differs[d] : given[2*d+:2] != '0;
        last_hop[d]   = plus ? to == plus_neighbors[8*d+:8] : to == minus_neighbors[8*d+:8];
        both[d]       = given[2*d+:2] == 2'b11;
        wrong[d]      = pending[d] != differs[d] || (mesh[d] && (ahead ? minus : plus));
        beyond[d]     = to > limits[8*d+:8];
      end
      for (int d = 0; d < 3; d++) deferred[d] = (pending & zones[3*d+:3]) != '0;
      escape_dimension = torus_pkg::first_dimension(pending, order);

      urgent     = vc_o == 4'(torus_pkg::PriorityVc);
      bubble     = vc_o == 4'(torus_pkg::EscapeVc) || urgent;
      missing_vc = bubble ? urgent && Priority == 0 : 5'(vc_o) + 5'd1 > 5'(FirstMissingVc);
      wrong_vc   = missing_vc || (Injected && urgent != Urgent) ||
                   (header_i.adaptive ? urgent : !bubble && !torus_pkg::in_order(VcPolicy));
      off_line   = header_i.deposit && (differs[0] ? differs[2:1] != '0 : differs[2:1] == 2'b11);
      too_long   = header_i.size >> $clog2(MaxChunks) != '0;
      failed     = {too_long, 7'b0, off_line, beyond != '0, wrong_vc,
                    wrong != '0 || (given & port_i) != '0, both != '0};
    end
  end

  torus_vc_class #(
    .VcPolicy(VcPolicy),
    .Classes (torus_pkg::in_order(VcPolicy) ? DynamicVcs : VcGroups)
  ) u_class (
    .destination_i     (destination),
    .bytes_i           (setup_i.vc_policy),
    .order_i           (order),
    .hints_i           (hints),
    .escape_dimension_i(escape_dimension),
    .last_hop_i        (last_hop),
    .class_o           (vc_class)
  );

  always_comb begin
    head_o = 'x;
    if (valid_i) begin
      head_o.birth            = setup_i.age_clock - (Injected ? 8'd0 : 8'(header_i.kind));
      head_o.vc_class         = vc_class;
      head_o.group            = header_i.group;
      head_o.deposit          = header_i.deposit;
      head_o.deferred         = deferred;
      head_o.malformed        = failed != '0;
      head_o.adaptive         = header_i.adaptive;
      head_o.escape_dimension = escape_dimension;
      head_o.last_hop         = last_hop;
      head_o.hints            = hints;
      head_o.size             = (too_long ? 3'd7 : header_i.size) & 3'(MaxChunks - 1);  // U2
    end
  end
endmodule

`default_nettype wire
