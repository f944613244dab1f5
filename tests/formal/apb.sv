// Each APB transfer makes exactly one access on the network's clock, with its address and data, and
// ends with that access's answer. One that aresetn cuts off makes its own access or none. A clock is
// high in the steps in which it has an edge.
//
// depth: 1
// with: OneClock=0
// bug: torus_apb_bridge.v && !accessed_q;
// becomes: ;
// breaks: one_access
`default_nettype none

module apb #(
  parameter int OneClock = 0
) (
  input wire        clk_i,
  input wire        rst_i,
  input wire        aclk,
  input wire        aresetn,
  input wire        network_clk_i,
  input wire        open_i,
  input wire        begin_i,
  input wire [44:0] transfer_i,  // pwrite, paddr and pwdata
  input wire [32:0] answer_i     // pslverr and prdata
);
  logic [44:0] transfer_q, cut_transfer_q, made;
  logic [32:0] answer, answer_q;
  logic        psel_q, penable_q, pready, access, accessed_q, answer_due_q, cut_q;

  torus_apb_bridge #(.OneClock(OneClock)) u_bridge (
    .aclk,
    .aresetn,
    .host_rst_i    (rst_i),
    .s_apb_psel    (psel_q),
    .s_apb_penable (penable_q),
    .s_apb_pwrite  (transfer_q[44]),
    .s_apb_paddr   (transfer_q[43:32]),
    .s_apb_pwdata  (transfer_q[31:0]),
    .s_apb_prdata  (answer[31:0]),
    .s_apb_pready  (pready),
    .s_apb_pslverr (answer[32]),
    .clk_i         (network_clk_i),
    .crossing_rst_i(rst_i),
    .open_i,
    .access_o      (access),
    .write_o       (made[44]),
    .address_o     (made[43:32]),
    .data_o        (made[31:0]),
    .refused_i     (answer_i[32]),
    .data_i        (answer_i[31:0])
  );

  wire        issued          = u_bridge.issued_q;
  wire        accessed        = u_bridge.accessed_q;
  wire        asked           = u_bridge.asked_q;
  wire        asked_first     = u_bridge.u_asked.first_q;
  wire        asked_second    = u_bridge.u_asked.second_q;
  wire        answered        = u_bridge.answered_q;
  wire        answered_first  = u_bridge.u_answered.first_q;
  wire        answered_second = u_bridge.u_answered.second_q;
  wire        refused         = u_bridge.refused_q;
  wire [31:0] kept            = u_bridge.answer_q;

  // Where the toggle is on its way round
  wire [5:0] toggles = {answered_second, answered_first, answered, asked_second, asked_first, asked};
  wire [4:0] place   = toggles[5:1] ^ toggles[4:0];

  always_ff @(posedge clk_i) begin
    if (aclk && !aresetn && issued) {cut_q, cut_transfer_q} <= {!accessed_q, transfer_q};
    if (network_clk_i) begin
      answer_due_q <= access;
      if (access) {accessed_q, cut_q} <= {!cut_q, 1'b0};
      if (answer_due_q) answer_q <= answer_i;
    end
    if (aclk && (!psel_q || pready))
      {psel_q, penable_q, transfer_q, accessed_q} <= {begin_i, 1'b0, transfer_i, 1'b0};
    else if (aclk) penable_q <= 1'b1;
    if (rst_i || (aclk && !aresetn)) {psel_q, penable_q, accessed_q} <= '0;
    if (rst_i) cut_q <= 1'b0;
  end

  initial assume (rst_i);
  always_comb begin
    assume (!rst_i || (aclk && network_clk_i));
    if (!rst_i) begin
      one_access:
        assert (!access || (cut_q ? made == cut_transfer_q : psel_q && !accessed_q && made == transfer_q));
      ends_after_it:   assert (!pready || (aresetn && penable_q && accessed_q && answer == answer_q));
      quiet_otherwise: assert (pready || answer == '0);

      one_toggle:     assert ((place & (place - 1'b1)) == '0);
      holds_transfer: assert ((psel_q || !penable_q) && (!issued || (penable_q && made == transfer_q)));
      holds_cut:
        assert (cut_q == (!issued && !accessed && place[2:0] != '0) && (!cut_q || made == cut_transfer_q));
      knows_access:
        assert (accessed == answer_due_q && (!accessed || place[2]) &&
                accessed_q == (issued && (accessed || place[2:0] == '0)));
      holds_answer:   assert (!accessed_q || accessed || {refused, kept} == answer_q);

      refuses_a_second: cover (pready && answer[32] && !asked);
      waits_for_a_cut:  cover (access && cut_q && penable_q);
    end
  end
endmodule

`default_nettype wire
