// Checks a torus_network, and prints PASS or FAIL. With +dump=FILE it writes a waveform.
//
// One packet crosses the idle network, and is timed. Then every injection FIFO sends a packet to
// every node, while senders and receivers pause. Packet (sender * Nodes + node) is the one that a
// sender, an element of inject_valid_i, has for that node. It carries this number after its header.
`default_nettype none

module torus_tb #(
  parameter integer SizeX        = 2,
  parameter integer SizeY        = 2,
  parameter integer SizeZ        = 1,
  parameter integer MeshX        = 0,
  parameter integer MeshY        = 0,
  parameter integer MeshZ        = 0,
  parameter integer LinkBytes    = 8,
  parameter integer DynamicVcs   = 2,
  parameter integer BufferTokens = 32,
  parameter integer InjectFifos  = 6,
  parameter integer ReceiveFifos = 6,
  parameter integer Transfers    = 2,
  parameter integer Counters     = 1,
  parameter integer Reliable     = 0,
  parameter integer Deposit      = 1,
  parameter integer Zones        = 1,
  parameter integer Guard        = 1,
  parameter integer VcPolicy     = 0,
  parameter integer VcGroups     = 1,
  parameter integer Dimensions   = 3,
  parameter integer MaxChunks    = 8,
  parameter integer FifoTokens   = 32,
  parameter integer Priority     = 1,
  parameter integer Pipeline     = 0,
  parameter integer Arbitration  = 0
);
  localparam integer Nodes     = SizeX * SizeY * SizeZ;
  localparam integer Senders   = Nodes * (InjectFifos + 1);
  localparam integer Receivers = Nodes * (ReceiveFifos + 1);
  localparam integer Packets   = Senders * Nodes;
  localparam integer Due       = Nodes * (InjectFifos + Priority) * Nodes;
  localparam integer DataBits  = 8 * LinkBytes;
  localparam integer FullBits  = 8 * 256;

  localparam integer Stages     = Reliable != 0 ? 6 : Pipeline != 0 ? 0 : 3;
  localparam integer HopCycles  = Stages + (7 + LinkBytes) / LinkBytes + 1;
  localparam integer BootCycles = 12;

  // More than a full packet takes across the idle network
  localparam integer Crossing = 20 + 3 * 256 / LinkBytes + (SizeX + SizeY + SizeZ) * HopCycles;

  localparam [7:0]  PlaceAddress = 0, InjectShareAddress = 7;
  localparam [31:0] InjectShare  = 25;

  // The lowest bits of a header's fields (P2), and of the packet's number, which follows the header
  localparam integer VcHighBit = 0, AgeBit = 2, VcLowBit = 16, DynamicBit = 18, SizeBit = 21;
  localparam integer DestinationBit = 24, NumberBit = 64;
  localparam [1:0]   EscapeVc = 2, PriorityVc = 3;
  localparam [31:0]  RandomFields = 32'h001c01fc;  // type, group, software and dynamic

  reg                           clk, rst, reg_read, reg_write;
  reg  [7:0]                    reg_address;
  reg  [Senders-1:0]            inject_valid;
  reg  [Senders*DataBits-1:0]   inject_data;
  reg  [Receivers-1:0]          receive_ready;
  wire                          booted;
  wire [Senders-1:0]            inject_ready;
  wire [Receivers-1:0]          receive_valid, receive_last;
  wire [Receivers*DataBits-1:0] receive_data;
  wire [Nodes*32-1:0]           reg_data;
  wire [Nodes-1:0]              error;

  torus_network #(
    .SizeX       (SizeX),
    .SizeY       (SizeY),
    .SizeZ       (SizeZ),
    .MeshX       (MeshX),
    .MeshY       (MeshY),
    .MeshZ       (MeshZ),
    .LinkBytes   (LinkBytes),
    .DynamicVcs  (DynamicVcs),
    .BufferTokens(BufferTokens),
    .InjectFifos (InjectFifos),
    .ReceiveFifos(ReceiveFifos),
    .Transfers   (Transfers),
    .Counters    (Counters),
    .Reliable    (Reliable),
    .Deposit     (Deposit),
    .Zones       (Zones),
    .Guard       (Guard),
    .VcPolicy    (VcPolicy),
    .VcGroups    (VcGroups),
    .Dimensions  (Dimensions),
    .MaxChunks   (MaxChunks),
    .FifoTokens  (FifoTokens),
    .Priority    (Priority),
    .Pipeline    (Pipeline),
    .Arbitration (Arbitration)
  ) u_network (
    .clk_i          (clk),
    .rst_i          (rst),
    .booted_o       (booted),
    .inject_valid_i (inject_valid),
    .inject_data_i  (inject_data),
    .inject_ready_o (inject_ready),
    .receive_valid_o(receive_valid),
    .receive_last_o (receive_last),
    .receive_data_o (receive_data),
    .receive_ready_i(receive_ready),
    .reg_read_i     ({Nodes{reg_read}}),
    .reg_write_i    ({Nodes{reg_write}}),
    .reg_address_i  ({Nodes{reg_address}}),
    .reg_data_i     ({Nodes{InjectShare}}),
    .reg_data_o     (reg_data),
    .error_o        (error)
  );

  reg     [FullBits-1:0] leaving[0:Senders-1], arriving[0:Receivers-1];
  integer                packets_sent[0:Senders-1], beats_sent[0:Senders-1];
  integer                beats_taken[0:Receivers-1];
  reg                    delivered[0:Packets-1];
  integer                cycle, deliveries, first_injection, last_delivery;
  reg                    busy;  // all senders take part, and both ends pause

  // Every choice is a hash, so all simulators run the same test.
  function [31:0] hash(input integer a, input integer b);
    begin
      hash = (a + 1) * 32'h9e3779b1 + b;
      hash = (hash ^ (hash >> 15)) * 32'h85ebca6b;
      hash = hash ^ (hash >> 13);
    end
  endfunction

  function pauses(input integer fifo);
    pauses = busy && hash(fifo, cycle) % 8 == 0;
  endfunction

  function [31:0] place_of(input integer node);
    place_of = (node / SizeX / SizeY) << 16 | (node / SizeX % SizeY) << 8 | node % SizeX;
  endfunction

  function is_priority(input integer packet);
    is_priority = packet / Nodes % (InjectFifos + 1) == InjectFifos;
  endfunction

  function integer chunks_of(input integer packet);
    chunks_of = 1 + hash(packet, 0) % MaxChunks;
  endfunction

  function integer beats_of(input integer packet);
    beats_of = 32 * chunks_of(packet) / LinkBytes;
  endfunction

  // P2. The hints are zero: the router sets them (H1), and has cleared them on arrival.
  function [FullBits-1:0] contents(input integer packet);
    integer word;
    begin
      contents = 0;
      contents[31:0] = (hash(packet, 1) & RandomFields) | (chunks_of(packet) - 1) << SizeBit;
      contents[VcLowBit+:2] = is_priority(packet) ? PriorityVc : EscapeVc;
      if (is_priority(packet)) contents[DynamicBit] = 1'b0;
      contents[DestinationBit+:32] = place_of(packet % Nodes);
      contents[NumberBit+:32] = packet;
      for (word = 3; word < 8 * chunks_of(packet); word = word + 1)
        contents[32*word+:32] = hash(packet, word);
    end
  endfunction

  // Sender 0 begins with the last node, and the others each with another.
  function integer next_packet(input integer sender);
    next_packet = sender * Nodes + (Nodes - 1 + sender + packets_sent[sender]) % Nodes;
  endfunction

  // From one end of an axis to the other
  function integer hops(input integer size, input integer mesh);
    hops = mesh != 0 || size == 1 ? size - 1 : 1;
  endfunction

  // Z2, K16 and Q6, from the first node to the last
  function integer idle_latency(input integer beats);
    idle_latency = (Reliable != 0 ? 3 * beats + 4 : 2 * beats + 2 + Stages) +
                   (hops(SizeX, MeshX) + hops(SizeY, MeshY) + hops(SizeZ, MeshZ)) * HopCycles;
  endfunction

  // $fatal is the one thing here that is not of 2005, which has no way to set the exit status.
  task fail(input [8*48-1:0] what, input integer number);
    begin
      $display("FAIL in cycle %0d: %0s %0d", cycle, what, number);
      $fatal(1);
    end
  endtask

  task check_packet(input integer receiver);
    reg [FullBits-1:0] got, expected;
    integer            packet;
    begin
      got    = arriving[receiver];
      packet = got[NumberBit+:32];
      if (packet < 0 || packet >= Packets) fail("corruption of a packet at receiver", receiver);
      expected = contents(packet);
      expected[VcHighBit+:2] = got[VcHighBit+:2];  // the VC may change (P4)
      expected[VcLowBit+:2]  = got[VcLowBit+:2];
      if (Arbitration != 0) expected[AgeBit+:6] = got[AgeBit+:6];  // E2
      if (got != expected) fail("corruption of packet", packet);
      if (beats_taken[receiver] != beats_of(packet)) fail("wrong length of packet", packet);
      if (receiver / (ReceiveFifos + 1) != packet % Nodes) fail("wrong node for packet", packet);
      if ((receiver % (ReceiveFifos + 1) == ReceiveFifos) != is_priority(packet))
        fail("wrong reception FIFO for packet", packet);
      if (delivered[packet]) fail("second copy of packet", packet);
      delivered[packet] = 1'b1;
      deliveries        = deliveries + 1;
      last_delivery     = cycle;
    end
  endtask

  task send_beats;
    reg [Senders-1:0]          valid;
    reg [Senders*DataBits-1:0] data;
    integer                    s;
    begin
      valid = 0;
      data  = inject_data;
      for (s = 0; s < Senders; s = s + 1) begin
        if (packets_sent[s] < (busy ? Nodes : s == 0 ? 1 : 0)) valid[s] = !pauses(s);
        if (Priority == 0 && is_priority(s * Nodes)) valid[s] = 1'b0;
        if (valid[s]) begin
          if (beats_sent[s] == 0) leaving[s] = contents(next_packet(s));
          data[s*DataBits+:DataBits] = leaving[s][beats_sent[s]*DataBits+:DataBits];
        end
        if (valid[s] && inject_ready[s]) begin
          if (first_injection < 0) first_injection = cycle;
          beats_sent[s] = (beats_sent[s] + 1) % beats_of(next_packet(s));
          if (beats_sent[s] == 0) packets_sent[s] = packets_sent[s] + 1;
        end
      end
      inject_valid = valid;
      inject_data  = data;
    end
  endtask

  task take_beats;
    reg [Receivers-1:0] ready;
    integer             r;
    begin
      ready = 0;
      for (r = 0; r < Receivers; r = r + 1) begin
        if (receive_valid[r]) ready[r] = !pauses(Senders + r);
        if (ready[r]) begin
          if (beats_taken[r] == FullBits / DataBits) fail("no end to the packet at receiver", r);
          if (beats_taken[r] == 0) arriving[r] = 0;
          arriving[r][beats_taken[r]*DataBits+:DataBits] = receive_data[r*DataBits+:DataBits];
          beats_taken[r] = beats_taken[r] + 1;
          if (receive_last[r]) begin
            check_packet(r);
            beats_taken[r] = 0;
          end
        end
      end
      receive_ready = ready;
    end
  endtask

  task clock_edge;
    begin
      #5 clk = 1'b1;
      #5 clk = 1'b0;
    end
  endtask

  // Outputs come from registers, so a cycle's handshakes are known before the edge that ends it.
  task run_cycle;
    reg     parity;
    integer n;
    begin
      parity = ^{booted, inject_ready, receive_valid, receive_last, receive_data, reg_data, error};
      if (parity !== 1'b0 && parity !== 1'b1)
        fail("X or Z on an output; packets so far:", deliveries);
      for (n = 0; n < Nodes; n = n + 1) if (error[n]) fail("error_o is high at node", n);
      if (booted != (cycle >= BootCycles)) fail("booted_o must rise in cycle", BootCycles);
      if (deliveries < Due && cycle > last_delivery + 4 * Crossing)
        fail("time-out; packets still missing:", Due - deliveries);
      send_beats;
      take_beats;
      clock_edge;
      cycle = cycle + 1;
    end
  endtask

  // The cycles after the first delivery, counted from 0
  task try_registers(input integer step);
    integer n;
    begin
      reg_read    = step == 0 || step == 2;
      reg_write   = step == 1;
      reg_address = step == 0 ? PlaceAddress : InjectShareAddress;
      for (n = 0; n < Nodes; n = n + 1) begin
        if (step == 1 && reg_data[32*n+:32] !== place_of(n)) fail("wrong PLACE at node", n);
        if (step == 3 && reg_data[32*n+:32] !== InjectShare) fail("wrong INJECT_SHARE at node", n);
      end
    end
  endtask

  integer          i, latency;
  reg [8*1024-1:0] dump_file;

  initial begin
    if ($value$plusargs("dump=%s", dump_file)) begin
      $dumpfile(dump_file);
      $dumpvars(0, u_network);
    end

    for (i = 0; i < Senders; i = i + 1) {packets_sent[i], beats_sent[i]} = 0;
    for (i = 0; i < Receivers; i = i + 1) beats_taken[i] = 0;
    for (i = 0; i < Packets; i = i + 1) delivered[i] = 1'b0;
    {cycle, deliveries, last_delivery, busy} = 0;
    {clk, reg_read, reg_write, reg_address, inject_valid, inject_data, receive_ready} = 0;
    first_injection = -1;

    rst = 1'b1;
    clock_edge;  // one is enough (N2)
    rst = 1'b0;

    // It runs on after the last packet, for a copy that comes late.
    latency = idle_latency(beats_of(Nodes - 1));
    while (deliveries < Due || cycle < last_delivery + Crossing) begin
      if (deliveries > 0 && !busy) begin
        if (last_delivery != first_injection + latency)
          fail("the first packet was due in cycle", first_injection + latency);
        try_registers(cycle - last_delivery - 1);
        busy = cycle - last_delivery > 3;
      end
      run_cycle;
    end

    $display("PASS: %0d packets on %0dx%0dx%0d in %0d cycles; the first took %0d", Due, SizeX,
             SizeY, SizeZ, last_delivery, latency);
    $finish;
  end
endmodule

`default_nettype wire
