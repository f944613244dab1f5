  // The body of a torus_node that takes no packets, and whose coverage can be counted by eye.
  assign {link_valid_o, link_data_o, link_refund_o, link_guard_o, link_start_o} = '0;
  assign {inject_ready_o, receive_valid_o, receive_last_o, receive_data_o}      = '0;
  assign {reg_data_o, error_o, trace_grant_o}                                   = '0;
  assign trace_tokens_o = {6 * VcNumbers{8'(BufferTokens)}};

  logic [7:0]  writes_q;
  logic [31:0] only_reset_q, never_reset_q;

  always_ff @(posedge clk_i) begin
    if (rst_i) {writes_q, only_reset_q} <= {8'd0, 32'hffffffff};
    else if (reg_write_i) writes_q <= writes_q + 1'b1;
    if (reg_write_i) never_reset_q <= '0;
    if (writes_q == 8'd99) $display("never");
    in_reset: cover (rst_i);
  end

  for (genvar i = 11; i <= 12; i++) begin : g_address
    always_ff @(posedge clk_i) written: cover (reg_write_i && reg_address_i == i);
  end
endmodule
