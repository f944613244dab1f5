// A host sets up two nodes of 4-byte links (F9), and is then reset in the middle of a frame (F5, F6).
module host_bench;
  reg         clk = 0, aclk = 0, rst = 1, aresetn = 1, penable = 0, pwrite = 0;
  reg         valid = 0, last = 0;
  reg  [1:0]  psel = 0;
  reg  [11:0] paddr = 0;
  reg  [31:0] pwdata = 0;
  wire [63:0] prdata;
  wire [1:0]  pready, pslverr, ready, arrived, ends, aborted;
  integer     beats = 0, frames = 0, n;

  initial forever #5 clk = !clk;
  initial forever #7 aclk = !aclk;

  torus_axis_network #(.SizeY(1), .SelfBoot(0)) u_network (
    .clk_i(clk), .rst_i(rst), .aclk(aclk), .aresetn(aresetn),
    .s_axis_tdata(64'd7), .s_axis_tkeep(8'hff), .s_axis_tlast({2{last}}), .s_axis_tdest(48'd1),
    .s_axis_tvalid({1'b0, valid}), .s_axis_tready(ready),
    .m_axis_tvalid(arrived), .m_axis_tlast(ends), .m_axis_tuser(aborted), .m_axis_tready(2'b11),
    .s_apb_psel(psel), .s_apb_penable({2{penable}}), .s_apb_pwrite({2{pwrite}}),
    .s_apb_paddr({2{paddr}}), .s_apb_pwdata({2{pwdata}}), .s_apb_prdata(prdata),
    .s_apb_pready(pready), .s_apb_pslverr(pslverr)
  );

  always @(posedge aclk) begin
    if (arrived[1]) beats <= beats + 1;
    if (arrived[1] && ends[1] && !aborted[1]) frames <= frames + 1;
  end

  task access(input integer node, input write, input [11:0] address, input [31:0] data, input refused);
    begin
      @(negedge aclk) {psel, pwrite, paddr, pwdata} = {2'd1 << node, write, address, data};
      @(negedge aclk) penable = 1;
      @(posedge aclk) while (!pready[node]) @(posedge aclk);
      if (pslverr[node] !== refused) $fatal(1, "wrong pslverr at %h", address);
      if (!write && prdata[32*node+:32] !== data) $fatal(1, "wrong value at %h", address);
      @(negedge aclk) {psel, penable} = 0;
    end
  endtask

  task send(input integer count, input with_last);
    begin
      repeat (count) begin
        @(negedge aclk) {valid, last} = {1'b1, with_last};
        @(posedge aclk) while (!ready[0]) @(posedge aclk);
      end
      @(negedge aclk) valid = 0;
      repeat (100) @(negedge aclk);
    end
  endtask

  initial #20000 $fatal(1, "time-out");

  initial begin
    #12 rst = 0;
    access(0, 1, 12'h004, 2, 1);    // three nodes
    access(0, 1, 12'h01c, 101, 1);  // a share above 100
    access(0, 1, 12'h002, 0, 1);
    access(0, 1, 12'h408, 0, 1);
    for (n = 0; n < 2; n = n + 1) begin
      access(n, 1, 12'h000, n, 0);
      access(n, 1, 12'h004, 1, 0);
      access(n, 1, 12'h008, 1 - n, 0);
      access(n, 1, 12'h00c, 1 - n, 0);
      access(n, 1, 12'h010, 1, 0);
    end
    if (ready !== 0) $fatal(1, "ready before it runs");
    for (n = 0; n < 2; n = n + 1) access(n, 1, 12'h400, 1, 0);
    access(0, 0, 12'h400, 1, 0);

    send(7, 0);  // a full packet has five beats of payload
    if (beats != 5) $fatal(1, "%0d beats before the reset", beats);
    aresetn = 0;
    @(negedge aclk) aresetn = 1;
    send(1, 1);
    if (beats != 6 || frames != 1) $fatal(1, "%0d beats and %0d frames after it", beats, frames);
    access(0, 0, 12'h404, 2, 0);
    $display("PASS");
    $finish;
  end
endmodule
