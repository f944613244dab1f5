// The target that one head picks in the choose stage (R1 to R4).
`default_nettype none

module torus_route #(
  parameter logic       Urgent    = 1'b0,
  parameter logic [5:0] Continues = 6'b0   // the port by which its packets continue (T1), if any
) (
  input  wire                    ready_i,
  input  wire torus_pkg::head_t  head_i,
  input  wire  [2:0]             backlog_i,
  input  wire                    transfer_free_i,
  input  wire                    receive_open_i,
  input  wire torus_pkg::offer_t offer_i,
  output logic                   picked_o,
  output torus_pkg::request_t    request_o        // means nothing without picked_o
);
  logic [2:0]  dimension;
  logic [5:0]  hints, bubble_open, escape_port, roomy, roomiest;
  logic        to_receive;

  assign dimension = head_i.escape_dimension;
  assign hints     = head_i.malformed ? '0 : head_i.hints;

  assign bubble_open = Urgent ? (offer_i.priority_continue & Continues) | offer_i.priority_enter
                              : (offer_i.escape_continue & Continues) | offer_i.escape_enter;
  assign escape_port = hints & {{2{dimension[2]}}, {2{dimension[1]}}, {2{dimension[0]}}};
  assign roomy       = !Urgent && head_i.adaptive ? hints & offer_i.dynamic_room : '0;
  assign to_receive  = !head_i.malformed && head_i.hints == '0;

  torus_best #(.Count(torus_pkg::Ports), .Ranks(3)) u_roomiest (
    .candidates_i(roomy), .above_i(offer_i.more_room), .best_o(roomiest)
  );

  assign picked_o = ready_i && (head_i.malformed || (to_receive && receive_open_i) ||
                                (transfer_free_i && (roomy | (escape_port & bubble_open)) != '0));

  assign request_o.to_ports   = roomy != '0 ? roomiest & ~(roomiest - 1'b1) : escape_port;
  assign request_o.to_receive = to_receive;
  assign request_o.to_discard = head_i.malformed;
  assign request_o.urgent     = Urgent;
  assign request_o.on_dynamic = roomy != '0;
  assign request_o.enters     = (escape_port & Continues) == '0;
  assign request_o.backlog    = backlog_i;
  assign request_o.last_hop   = head_i.last_hop;
  assign request_o.hints      = head_i.hints;
  assign request_o.size       = head_i.size;
endmodule

`default_nettype wire
