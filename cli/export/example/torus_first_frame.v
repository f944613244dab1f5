// Node 0 sends a frame of one byte to node 1, whose coordinates are x = 1, y = 0, z = 0.
module torus_first_frame #(
  parameter integer SizeY     = 2,
  parameter integer LinkBytes = 8
);
  localparam integer Nodes = 2 * SizeY, Bits = 8 * LinkBytes;

  reg                   clk = 0, rst = 1, valid = 1;
  wire [Nodes*Bits-1:0] data;
  wire [Nodes*24-1:0]   sender;
  wire [Nodes-1:0]      taken, arrived;

  initial forever #5 clk = !clk;
  initial #12 rst = 0;

  // verilator lint_off PINMISSING
  // verilator lint_off WIDTH
  torus_axis_network #(.SizeX(2), .SizeY(SizeY), .OneClock(1)) u_network (
    .clk_i(clk), .rst_i(rst), .aclk(clk), .aresetn(!rst), .s_apb_psel({Nodes{1'b0}}),
    .s_axis_tdata({Nodes*Bits{1'b0}} | 42), .s_axis_tkeep({Nodes*LinkBytes{1'b0}} | 1'b1),
    .s_axis_tlast({Nodes{1'b1}}), .s_axis_tdest({Nodes{24'h000001}}),
    .s_axis_tvalid({{Nodes-1{1'b0}}, valid}), .s_axis_tready(taken),
    .m_axis_tdata(data), .m_axis_tid(sender), .m_axis_tvalid(arrived), .m_axis_tready({Nodes{1'b1}})
  );

  always @(posedge clk) begin
    if (taken[0]) valid <= 0;
    if (arrived[1]) begin
      $display("PASS: node 1 got the byte %0d from %h", data[Bits+:8], sender[24+:24]);
      $finish;
    end
  end
endmodule
