// One torus_axis_node without its router, against docs/spec/frames.md. So every byte of a packet is
// checked, and coordinates may have all their bits. It prints PASS or FAIL.
//
// Time goes in ticks, each with an edge of either clock or of both. A life begins with rst_i, which
// cuts off the traffic of the life before. +lives=N and +rounds=N say how long it runs.
module interface_bench #(
  parameter Channels = 1, Interleave = 0, OneClock = 0, SelfBoot = 1, SizeX = 2, SizeY = 2, SizeZ = 2,
            LinkBytes = 4, MaxChunks = 2, InjectFifos = 1, ReceiveFifos = 1
);
  `include "dice.vh"

  localparam Bits = 8 * LinkBytes;
  localparam [11:0] PLACE = 0, LIMITS = 4, INJECT_SHARE = 'h1c, GUARD = 'h2c, CONTROL = 'h400,
                    FRAME_ERRORS = 'h404;
  localparam [23:0] Largest = (SizeZ - 1) << 16 | (SizeY - 1) << 8 | SizeX - 1;

  reg        tick = 0, clk = 0, aclk = 0, network_edge, host_edge, rst = 0, aresetn = 1, busy = 0;
  reg        psel = 0, penable = 0, pwrite, router_error = 0;
  reg [6:0]  faults, sending, taking, injecting, arriving;
  reg [11:0] paddr;
  reg [23:0] strapped_place, place, limits;
  reg [31:0] pwdata, read_data = 0;

  wire [Channels*Bits-1:0]         s_data, m_data;
  wire [Channels*LinkBytes-1:0]    s_keep, m_keep;
  wire [Channels*24-1:0]           s_dest, m_id;
  wire [Channels-1:0]              s_last, s_valid, s_ready, m_last, m_user, m_valid, m_ready, quiet;
  wire [InjectFifos:0]             inject_valid, inject_ready;
  wire [(InjectFifos+1)*Bits-1:0]  inject_data;
  wire [ReceiveFifos:0]            receive_valid, receive_last, receive_ready;
  wire [(ReceiveFifos+1)*Bits-1:0] receive_data;
  wire [2*Channels-1:0]            flags;
  wire [32*Channels-1:0]           frames;
  wire [31:0]                      prdata, reg_data, boot_data;
  wire [7:0]                       reg_address, boot_address;
  wire                             pready, pslverr, irq, reg_read, reg_write, boots;

  wire [(InjectFifos+1)*(Bits+1)+ReceiveFifos+42:0] from_interface;
  wire [InjectFifos+(ReceiveFifos+1)*(Bits+2)+33:0] to_interface =
      {inject_ready, receive_valid, receive_last, receive_data, read_data, router_error};
  assign {inject_valid, inject_data, receive_ready, reg_read, reg_write, reg_address, reg_data} =
      from_interface;

  torus_axis_node #(
    .Channels(Channels), .Interleave(Interleave), .OneClock(OneClock), .SelfBoot(SelfBoot),
    .SizeX(SizeX), .SizeY(SizeY), .SizeZ(SizeZ), .LinkBytes(LinkBytes), .MaxChunks(MaxChunks),
    .InjectFifos(InjectFifos), .ReceiveFifos(ReceiveFifos), .Dimensions(3), .Priority(1)
  ) u_node (
    .clk_i(clk), .rst_i(rst), .place_i(strapped_place), .aclk(aclk), .aresetn(aresetn),
    .s_axis_tdata(s_data), .s_axis_tkeep(s_keep), .s_axis_tlast(s_last), .s_axis_tdest(s_dest),
    .s_axis_tvalid(s_valid), .s_axis_tready(s_ready),
    .m_axis_tdata(m_data), .m_axis_tkeep(m_keep), .m_axis_tlast(m_last), .m_axis_tuser(m_user),
    .m_axis_tid(m_id), .m_axis_tvalid(m_valid), .m_axis_tready(m_ready),
    .s_apb_psel(psel), .s_apb_penable(penable), .s_apb_pwrite(pwrite), .s_apb_paddr(paddr),
    .s_apb_pwdata(pwdata), .s_apb_prdata(prdata), .s_apb_pready(pready), .s_apb_pslverr(pslverr),
    .irq_o(irq)
  );

  torus_boot #(
    .SizeX(SizeX), .SizeY(SizeY), .SizeZ(SizeZ), .LinkBytes(LinkBytes), .MaxChunks(MaxChunks),
    .Promises('h1ff)
  ) u_boot (
    .clk_i(clk), .rst_i(rst), .place_i(strapped_place), .reg_write_o(boots),
    .reg_address_o(boot_address), .reg_data_o(boot_data)
  );

  genvar c;
  for (c = 0; c < Channels; c = c + 1) begin : g_channel
    localparam Inject = c * InjectFifos, First = c * ReceiveFifos, Fifos = c == 0 ? ReceiveFifos : 1;

    channel_peer #(LinkBytes, MaxChunks, Interleave, Fifos, 2 + c) u_peer (
      .tick, .network_edge, .host_edge, .rst, .aresetn, .busy, .faults, .sending, .taking, .injecting,
      .arriving, .place, .limits, .quiet(quiet[c]), .flags(flags[2*c+:2]), .frames(frames[32*c+:32]),
      .s_data(s_data[c*Bits+:Bits]), .s_keep(s_keep[c*LinkBytes+:LinkBytes]), .s_last(s_last[c]),
      .s_dest(s_dest[24*c+:24]), .s_valid(s_valid[c]), .s_ready(s_ready[c]),
      .m_data(m_data[c*Bits+:Bits]), .m_keep(m_keep[c*LinkBytes+:LinkBytes]), .m_last(m_last[c]),
      .m_user(m_user[c]), .m_id(m_id[24*c+:24]), .m_valid(m_valid[c]), .m_ready(m_ready[c]),
      .inject_valid(inject_valid[Inject]), .inject_ready(inject_ready[Inject]),
      .inject_data(inject_data[Inject*Bits+:Bits]), .receive_valid(receive_valid[First+:Fifos]),
      .receive_last(receive_last[First+:Fifos]), .receive_ready(receive_ready[First+:Fifos]),
      .receive_data(receive_data[First*Bits+:Fifos*Bits])
    );
  end

  // The router's register bus, and what must hold in every tick

  reg [39:0] latest;  // access: its address and data
  reg [1:0]  flags_due;
  reg        runs, answered, refused, is_cut;
  reg [31:0] answer;
  integer    reads, writes, host_share;

  task watch;
    begin
      `EXPECT(inject_valid[InjectFifos+1-Channels:0] >> 1 == 0, "an injection into a FIFO of no channel")
      `EXPECT(s_ready == 0 || (runs && !(SelfBoot != 0 && boots)), "tready before the node runs")
      `EXPECT(!pready || (psel && penable && aresetn), "pready outside a transfer")
      `EXPECT(pready || {pslverr, prdata} == 0, "an answer without pready")
      if (host_edge) {answered, refused, answer} = {pready, pslverr, prdata};
      if (network_edge && SelfBoot != 0 && boots) begin
        `EXPECT({reg_write, reg_address, reg_data} == {1'b1, boot_address, boot_data}, "a wrong boot")
      end else if (network_edge && {reg_read, reg_write} !== 2'b00) begin
        latest = {reg_address, reg_write ? reg_data : any_word(0)};
        reads  = reads + reg_read;
        writes = writes + reg_write;
      end
      flags_due = flags_due | flags[1:0] | flags >> 2;
    end
  endtask

  task step;
    reg is_read;
    begin
      host_edge    = OneClock != 0 || chance(host_share);
      network_edge = OneClock != 0 || rst || !host_edge || chance(10);
      #1 if (!rst) watch;
      is_read           = reg_read && !rst;
      {tick, clk, aclk} = {1'b1, network_edge, host_edge};
      #1 if (network_edge) read_data = is_read ? latest[31:0] : 0;  // G2, N1
      #1 {tick, clk, aclk} = 0;
    end
  endtask

  task host_cycles(input integer count);
    while (count > 0) begin
      step;
      count = count - host_edge;
    end
  endtask

  // Long enough for anything to cross
  task settle;
    repeat (3) begin
      host_cycles(4);
      repeat (6) do step; while (!network_edge);
    end
  endtask

  // F9
  function is_refused(input write, input [11:0] address, input [31:0] data);
    is_refused = address % 4 != 0 || address > FRAME_ERRORS ||
                 write && (address == INJECT_SHARE ? data[6:0] > 100 :
                           runs && address < GUARD || address == LIMITS &&
                           (data[7:0] >= SizeX || data[15:8] >= SizeY || data[23:16] >= SizeZ));
  endfunction

  task access(input write, input [11:0] address, input [31:0] data);
    reg     is_done, is_routers;
    integer waited;
    begin
      is_done    = !is_refused(write, address, data);
      is_routers = is_done && address < CONTROL;
      if (is_done && write && address == CONTROL && data[0]) runs = 1;
      {reads, writes, psel, penable, pwrite, paddr, pwdata} = {2'b10, write, address, data};
      for (waited = 0; waited < 2 || !answered; waited = waited + 1) begin
        `EXPECT(waited < 1000, "no pready")
        host_cycles(1);
        penable = 1;
      end
      {psel, penable, pwrite, paddr, pwdata} = {2'b00, 13'(any_word(0)), any_word(0)};

      `EXPECT(refused == !is_done, "a wrong pslverr")
      `EXPECT(writes == (is_routers && write) && (is_cut || reads == (is_routers && !write)),
              "a wrong number of accesses")
      if (address == INJECT_SHARE) data[24:16] = 9'h1ff;
      if (is_routers) `EXPECT(latest == {address[9:2], write ? data : answer}, "a wrong access")
      else if (!write)
        `EXPECT(answer == (address == CONTROL ? runs : address == FRAME_ERRORS ? flags_due : 0), "a wrong value")
      if (is_done && write && address == PLACE) place = data;
      if (is_done && write && address == LIMITS) limits = data;
      if (is_done && write && address == FRAME_ERRORS) flags_due = flags_due & ~data;
      is_cut = 0;
    end
  endtask

  function [23:0] any_place(input integer slack);
    any_place = below(SizeZ + slack) << 16 | below(SizeY + slack) << 8 | below(SizeX + slack);
  endfunction

  // Often one bit from an address that matters, or with data close to a bound. It does not start
  // the node, and leaves FRAME_ERRORS alone while flags may rise.
  task any_access;
    reg [11:0] address;
    reg [31:0] data;
    begin
      case (below(6))
        0:       address = LIMITS;
        1:       address = INJECT_SHARE;
        2:       address = CONTROL + 4 * below(2);
        3:       address = 4 * below(256);
        default: address = 4 * below(13);
      endcase
      if (chance(30)) address = address ^ 1 << below(12);
      data = any_word(0);
      if (address == LIMITS && chance(80)) data[23:0] = chance(50) ? any_place(1) : Largest + (1 << 8 * below(3));
      if (address == INJECT_SHARE && chance(50)) data[6:0] = 99 + below(4);
      if (address == CONTROL && !runs) data[0] = 0;
      if (address != FRAME_ERRORS || !busy) access(chance(60), address, data);
    end
  endtask

  // It may cut off a read.
  task reset_host;
    begin
      {psel, pwrite, paddr, is_cut} = {chance(50), 1'b0, GUARD, 1'b1};
      host_cycles(1);
      aresetn = 0;
      if (chance(50)) psel = 0;
      host_cycles(1 + below(3));
      {psel, aresetn} = 2'b01;
    end
  endtask

  function [6:0] any_pace(input unused);
    any_pace = chance(50) ? 100 : 10 + below(80);
  endfunction

  task run_traffic;
    begin
      host_share = chance(50) ? 50 : 12 + below(77);
      faults     = chance(30) ? 0 : 2 + below(20);
      {sending, taking, injecting, arriving} = {any_pace(0), any_pace(0), any_pace(0), any_pace(0)};
      busy = 1;
      repeat (4) begin
        repeat (below(8 * 32 * MaxChunks / LinkBytes)) step;
        if (faults > 0 && chance(30)) reset_host;
        any_access;
      end
    end
  endtask

  task drain;
    integer waited;
    begin
      busy = 0;
      for (waited = 0; waited < 2 || !(&quiet); waited = waited + 1) begin
        `EXPECT(waited < 20000 * MaxChunks, "frames that never end")
        step;
      end
      router_error = chance(20);
      settle;
      access(0, FRAME_ERRORS, 0);
      `EXPECT(irq == (router_error || flags_due != 0), "a wrong irq_o")
      repeat (2) any_access;
      access(1, FRAME_ERRORS, any_word(0) | any_word(0));
    end
  endtask

  task begin_life;
    begin
      {busy, rst, is_cut, flags_due, runs} = {5'b01000, SelfBoot != 0};
      strapped_place  = any_place(0);
      {place, limits} = SelfBoot != 0 ? {strapped_place, Largest} : 0;
      step;
      rst = 0;
      if (SelfBoot != 0) begin
        access(1, PLACE, 0);  // it waits for the boot logic, and then comes too late
      end else begin
        repeat (12) any_access;
        if (chance(90)) access(1, PLACE, any_word(0));
        if (chance(90)) access(1, LIMITS, chance(50) ? Largest : any_place(0));
        access(1, CONTROL, 1);
      end
    end
  endtask

  integer lives, rounds;

  initial begin
    if (!$value$plusargs("lives=%d", lives)) lives = 2;
    if (!$value$plusargs("rounds=%d", rounds)) rounds = 2;
    {faults, sending, taking, injecting, arriving, host_share} = 50;
    repeat (lives) begin
      begin_life;
      repeat (rounds) begin
        run_traffic;
        drain;
      end
      run_traffic;
    end
    `EXPECT(frames[31:0] > lives * rounds, "too few frames")
    $display("PASS: %0d frames", frames[31:0]);
    $finish;
  end
endmodule
