// Carries one APB access at a time to the network's clock, and its answer back.
//
// Only two toggles are synchronized. The access and the answer each stand still in registers from
// before their toggle until after the other side has read them.
`default_nettype none

module torus_apb_bridge #(
  parameter integer OneClock = 0
) (
  input  wire        aclk,
  input  wire        aresetn,
  input  wire        host_rst_i,
  input  wire        s_apb_psel,
  input  wire        s_apb_penable,
  input  wire        s_apb_pwrite,
  input  wire [11:0] s_apb_paddr,
  input  wire [31:0] s_apb_pwdata,
  output wire [31:0] s_apb_prdata,
  output wire        s_apb_pready,
  output wire        s_apb_pslverr,

  input  wire        clk_i,
  input  wire        crossing_rst_i,
  input  wire        open_i,     // an access may be made
  output wire        access_o,   // for one cycle
  output reg         write_o,
  output reg  [11:0] address_o,
  output reg  [31:0] data_o,
  input  wire        refused_i,  // these two in the cycle after access_o
  input  wire [31:0] data_i
);
  reg        asked_q, answered_q;  // each changes once for an access
  reg        issued_q;             // the access on the bus is the one that has been asked for
  reg        accessed_q, refused_q;
  reg [31:0] answer_q;
  wire       asked_seen, answered_seen;

  torus_synchronizer #(.OneClock(OneClock)) u_asked (
    .clk_i(clk_i), .rst_i(crossing_rst_i), .value_i(asked_q), .value_o(asked_seen)
  );
  torus_synchronizer #(.OneClock(OneClock)) u_answered (
    .clk_i(aclk), .rst_i(host_rst_i), .value_i(answered_q), .value_o(answered_seen)
  );

  // After a reset of the host alone, the next access waits for the answer to the one that it cut.
  wire idle   = aresetn && !host_rst_i && asked_q == answered_seen;
  wire issues = idle && s_apb_psel && !issued_q;

  assign s_apb_pready  = idle && s_apb_psel && s_apb_penable && issued_q;
  assign s_apb_pslverr = s_apb_pready && refused_q;
  assign s_apb_prdata  = s_apb_pready ? answer_q : 32'd0;

  always @(posedge aclk) begin
    asked_q  <= !host_rst_i && asked_q != issues;
    issued_q <= aresetn && !host_rst_i && (issues || (issued_q && !s_apb_pready));
    if (issues) {write_o, address_o, data_o} <= {s_apb_pwrite, s_apb_paddr, s_apb_pwdata};
  end

  assign access_o = !crossing_rst_i && open_i && asked_seen != answered_q && !accessed_q;

  always @(posedge clk_i) begin
    accessed_q <= access_o;
    answered_q <= !crossing_rst_i && answered_q != accessed_q;
    if (accessed_q) {refused_q, answer_q} <= {refused_i, data_i};
  end
endmodule

`default_nettype wire
