// Checks a torus_axis_network with random frames, then its registers, and prints PASS or FAIL.
//
// A flow is the frames from one stream to one node. All about a frame is a hash of its flow and its
// number in that flow, so the receiver knows what is due. Plusargs, with their defaults:
//
//   +seed=1
//   +frames=4         from each stream
//   +senders=N        only the first N streams send
//   +target=N         all frames go to this node
//   +longest=300      in bytes
//   +length=N         every frame has this many bytes, and none is bad
//   +pause=10         percent of the cycles in which a sender pauses
//   +stall=10         and a receiver
//   +host_period=106  the network's is 140
`default_nettype none

module torus_axis_tb #(
  parameter integer Channels     = 1,
  parameter integer Interleave   = 0,
  parameter integer OneClock     = 0,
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
  localparam integer Nodes    = SizeX * SizeY * SizeZ;
  localparam integer Streams  = Nodes * Channels;
  localparam integer Flows    = Streams * Nodes;
  localparam integer DataBits = 8 * LinkBytes;
  localparam integer Period   = 140;
  localparam integer Payload  = 32 * MaxChunks - (12 + LinkBytes - 1) / LinkBytes * LinkBytes;  // F1

  localparam integer Good = 0, BadDest = 1, BadKeep = 2;
  localparam [11:0]  PLACE = 0, INJECT_SHARE = 12'h1c, ERRORS = 12'h40, FRAME_ERRORS = 12'h404;
  localparam [11:0]  RETRIES = 12'h238;  // of the port X+

  reg                          own_clk, rst, aclk, aresetn, penable, pwrite;
  reg  [Streams*DataBits-1:0]  s_data;
  reg  [Streams*LinkBytes-1:0] s_keep;
  reg  [Streams*24-1:0]        s_dest;
  reg  [Streams-1:0]           s_last, s_valid, m_ready;
  reg  [Nodes-1:0]             psel;
  reg  [11:0]                  paddr;
  reg  [31:0]                  pwdata;
  wire [Streams*DataBits-1:0]  m_data;
  wire [Streams*LinkBytes-1:0] m_keep;
  wire [Streams*24-1:0]        m_id;
  wire [Streams-1:0]           s_ready, m_last, m_user, m_valid;
  wire [Nodes*32-1:0]          prdata;
  wire [Nodes-1:0]             pready, pslverr, irq;
  wire                         clk = OneClock != 0 ? aclk : own_clk;

  torus_axis_network #(
    .Channels    (Channels),
    .Interleave  (Interleave),
    .OneClock    (OneClock),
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
    .clk_i        (clk),
    .rst_i        (rst),
    .aclk         (aclk),
    .aresetn      (aresetn),
    .s_axis_tdata (s_data),
    .s_axis_tkeep (s_keep),
    .s_axis_tlast (s_last),
    .s_axis_tdest (s_dest),
    .s_axis_tvalid(s_valid),
    .s_axis_tready(s_ready),
    .m_axis_tdata (m_data),
    .m_axis_tkeep (m_keep),
    .m_axis_tlast (m_last),
    .m_axis_tuser (m_user),
    .m_axis_tid   (m_id),
    .m_axis_tvalid(m_valid),
    .m_axis_tready(m_ready),
    .s_apb_psel   (psel),
    .s_apb_penable({Nodes{penable}}),
    .s_apb_pwrite ({Nodes{pwrite}}),
    .s_apb_paddr  ({Nodes{paddr}}),
    .s_apb_pwdata ({Nodes{pwdata}}),
    .s_apb_prdata (prdata),
    .s_apb_pready (pready),
    .s_apb_pslverr(pslverr),
    .irq_o        (irq)
  );

  integer seed, frames, senders, target, longest, length, pause, stall, host_period;
  integer cycle, first_beat, latest_beat, unsent, in_flight, delivered;

  // For each flow: frames begun, frames ended at the receiver, and the bytes of the next so far
  integer begun[0:Flows-1], ended[0:Flows-1], bytes_got[0:Flows-1];

  // For each stream. Its flows are -1 between frames.
  integer                        frames_sent[0:Streams-1], bytes_sent[0:Streams-1];
  integer                        flow_out[0:Streams-1], flow_in[0:Streams-1];
  reg [Streams-1:0]              offered, stalled;
  reg [DataBits+LinkBytes+25:0]  stalled_beat[0:Streams-1];
  reg [1:0]                      errors_due[0:Nodes-1];

  // Not negative
  function integer hash(input integer a, input integer b);
    begin
      hash = (a + 1) * 32'h9e3779b1 + (b ^ (seed << 20));
      hash = (hash ^ (hash >> 15)) * 32'h85ebca6b;
      hash = (hash ^ (hash >> 13)) >> 1;
    end
  endfunction

  function [23:0] place_of(input integer node);
    reg [7:0] unused_high;
    {unused_high, place_of} =
        (node / SizeX / SizeY) << 16 | (node / SizeX % SizeY) << 8 | node % SizeX;
  endfunction

  // Frames are named by a hash of their flow and number. Half are short, most others end close to
  // the end of a packet, and a few have a length of any order of magnitude.
  function integer length_of(input integer frame);
    integer any;
    begin
      any = hash(frame, -1);
      if (frame % 256 == 0)    length_of = longest - any % 2;
      else if (frame % 32 < 2) length_of = 1 + any % (2 << any / 65536 % 16);
      else if (frame % 2 == 0) length_of = 1 + any % 40;
      else length_of = (1 + any / 65536 % 2) * Payload + any % (2 * LinkBytes + 1) - LinkBytes;
      if (length_of > longest) length_of = longest;
      if (length_of < 1) length_of = 1;
      if (length > 0) length_of = length;
    end
  endfunction

  function integer fault_of(input integer frame);
    fault_of = length > 0 || hash(frame, -2) % 32 > BadKeep ? Good : hash(frame, -2) % 32;
  endfunction

  // The first byte of the beat with a gap in tkeep, which is never the frame's last
  function integer gap_of(input integer frame);
    gap_of = hash(frame, -3) % length_of(frame) / LinkBytes * LinkBytes;
  endfunction

  // F5: of a frame with a gap, the packets before the gap arrive.
  function integer bytes_due(input integer frame);
    bytes_due = fault_of(frame) == Good    ? length_of(frame) :
                fault_of(frame) == BadDest ? 0 : gap_of(frame) / Payload * Payload;
  endfunction

  function [7:0] byte_of(input integer frame, input integer at);
    reg [23:0] unused_high;
    {unused_high, byte_of} = hash(frame, at);
  endfunction

  task fail(input [8*48-1:0] what, input integer number);
    begin
      $display("FAIL in cycle %0d: %0s %0d", cycle, what, number);
      $fatal(1);
    end
  endtask

  task offer_beat(input integer s);
    integer frame, left, i;
    reg     has_gap;
    begin
      if (flow_out[s] < 0)
        flow_out[s] = s * Nodes + (target >= 0 ? target : hash(-1 - s, frames_sent[s]) % Nodes);
      frame   = hash(flow_out[s], begun[flow_out[s]]);
      left    = length_of(frame) - bytes_sent[s];
      has_gap = fault_of(frame) == BadKeep && bytes_sent[s] == gap_of(frame);
      if (bytes_sent[s] == 0 && bytes_due(frame) > 0) in_flight = in_flight + 1;
      for (i = 0; i < LinkBytes; i = i + 1) begin
        s_data[s*DataBits+8*i+:8] = i < left ? byte_of(frame, bytes_sent[s] + i) : 8'hxx;
        s_keep[s*LinkBytes+i]     = i < left && !(has_gap && i == 0);
      end
      s_last[s]        = left <= LinkBytes && !has_gap;
      s_dest[24*s+:24] = fault_of(frame) == BadDest ? place_of(Nodes - 1) + (24'd1 << frame % 3 * 8)
                                                    : place_of(flow_out[s] % Nodes);
      errors_due[s/Channels] = errors_due[s/Channels] | {has_gap, fault_of(frame) == BadDest};
      offered[s] = 1'b1;
    end
  endtask

  task beat_sent(input integer s);
    if (s < senders) begin
      if (first_beat < 0) first_beat = cycle;
      latest_beat   = cycle;
      offered[s]    = 1'b0;
      bytes_sent[s] = s_last[s] ? 0 : bytes_sent[s] + LinkBytes;
      if (s_last[s]) begin
        begun[flow_out[s]] = begun[flow_out[s]] + 1;
        frames_sent[s]     = frames_sent[s] + 1;
        flow_out[s]        = -1;
        unsent             = unsent - 1;
      end
    end
  endtask

  task check_beat(input integer r);
    integer flow, frame, left, i;
    reg     aborts;
    begin
      flow = -1;
      for (i = 0; i < Nodes; i = i + 1)
        if (m_id[24*r+:24] === place_of(i))
          flow = (i * Channels + r % Channels) * Nodes + r / Channels;
      if (flow < 0) fail("unknown tid at stream", r);
      if (Interleave == 0 && flow_in[r] >= 0 && flow_in[r] != flow)
        fail("mixed frames at stream", r);
      while (bytes_due(hash(flow, ended[flow])) == 0) ended[flow] = ended[flow] + 1;
      if (ended[flow] > begun[flow]) fail("a frame that was never sent at stream", r);

      frame  = hash(flow, ended[flow]);
      left   = bytes_due(frame) - bytes_got[flow];
      aborts = fault_of(frame) == BadKeep && left == 0;
      for (i = 0; i < LinkBytes; i = i + 1) begin
        if (m_keep[r*LinkBytes+i] !== (i < left)) fail("wrong tkeep at stream", r);
        if (m_data[r*DataBits+8*i+:8] !== (i < left ? byte_of(frame, bytes_got[flow] + i) : 8'd0))
          fail("wrong byte at stream", r);
      end
      if (m_last[r] !== (aborts || (fault_of(frame) == Good && left <= LinkBytes)))
        fail("wrong tlast at stream", r);
      if (m_user[r] !== aborts) fail("wrong tuser at stream", r);

      latest_beat     = cycle;
      flow_in[r]      = m_last[r] ? -1 : flow;
      bytes_got[flow] = m_last[r] ? 0 : bytes_got[flow] + LinkBytes;
      if (m_last[r]) begin
        ended[flow] = ended[flow] + 1;
        in_flight   = in_flight - 1;
        delivered   = delivered + 1;
      end
    end
  endtask

  task watch_streams;
    reg [DataBits+LinkBytes+25:0] beat;
    integer                       s;
    for (s = 0; s < Streams; s = s + 1) begin
      beat = {m_data[s*DataBits+:DataBits], m_keep[s*LinkBytes+:LinkBytes], m_id[24*s+:24],
              m_last[s], m_user[s]};
      if (^{s_ready[s], m_valid[s]} === 1'bx) fail("X or Z on a handshake of stream", s);
      if (stalled[s] && (!m_valid[s] || beat !== stalled_beat[s]))
        fail("a beat changed before it was taken at stream", s);
      stalled[s]      = m_valid[s] && !m_ready[s];
      stalled_beat[s] = beat;
      if (s_valid[s] && s_ready[s]) beat_sent(s);
      if (m_valid[s] && m_ready[s]) check_beat(s);
    end
  endtask

  // The inputs change at the falling edge, and the outputs are read just before the rising one.
  reg        answered, refused;
  reg [31:0] answer;

  task until_rising_edge;
    reg [Streams-1:0] ready;
    integer           s;
    begin
      for (s = 0; s < Streams; s = s + 1) begin
        if (s < senders && frames_sent[s] < frames && !offered[s] && hash(s, cycle) % 100 >= pause)
          offer_beat(s);
        ready[s] = hash(Streams + s, cycle) % 100 >= stall;
      end
      {s_valid, m_ready} = {offered, ready};
      #(host_period / 2) watch_streams;
      answered = (psel & pready) != 0;
      for (s = 0; s < Nodes; s = s + 1) if (psel[s]) {refused, answer} = {pslverr[s], prdata[32*s+:32]};
      aclk = 1'b1;
    end
  endtask

  task access(input integer node, input write, input [11:0] address, input [31:0] data);
    integer began;
    begin
      {penable, pwrite, paddr, pwdata} = {1'b0, write, address, data};
      psel  = 1 << node;
      began = cycle;
      @(cycle) penable = 1'b1;
      while (!answered) begin
        if (cycle > began + 20 + 20 * Period / host_period) fail("no pready from node", node);
        @(cycle);
      end
      {psel, penable} = 0;
    end
  endtask

  task expect_register(input integer node, input [11:0] address, input [31:0] value);
    begin
      access(node, 1'b0, address, 0);
      if (refused !== 1'b0 || answer !== value) fail("wrong register at address", {20'd0, address});
    end
  endtask

  task try_registers(input integer node);
    begin
      expect_register(node, FRAME_ERRORS, {30'd0, errors_due[node]});
      if (irq[node] !== |errors_due[node]) fail("wrong irq_o at node", node);
      access(node, 1'b1, FRAME_ERRORS, 3);
      access(node, 1'b1, PLACE, 32'hff);
      if (refused !== 1'b1) fail("no pslverr for a write of PLACE at node", node);
      expect_register(node, PLACE, {8'd0, place_of(node)});
      access(node, 1'b1, INJECT_SHARE, 25);
      access(node, 1'b0, INJECT_SHARE, 0);
      if (answer[15:0] !== 25) fail("wrong INJECT_SHARE at node", node);
      expect_register(node, ERRORS, 0);
      if (irq[node] !== 1'b0) fail("irq_o stays high at node", node);
      access(node, 1'b0, RETRIES, 0);
      if (answer != 0) $display("node %0d retransmitted %0d packets on X+", node, answer);
    end
  endtask

  initial begin
    own_clk = 1'b0;
    forever #(Period / 2) own_clk = !own_clk;
  end

  integer i, patience;

  initial begin
    if (!$value$plusargs("seed=%d", seed)) seed = 1;
    if (!$value$plusargs("frames=%d", frames)) frames = 4;
    if (!$value$plusargs("senders=%d", senders) || senders > Streams) senders = Streams;
    if (!$value$plusargs("target=%d", target)) target = -1;
    if (!$value$plusargs("longest=%d", longest)) longest = 300;
    if (!$value$plusargs("length=%d", length)) length = 0;
    if (!$value$plusargs("pause=%d", pause)) pause = 10;
    if (!$value$plusargs("stall=%d", stall)) stall = 10;
    if (!$value$plusargs("host_period=%d", host_period)) host_period = 106;
    if (OneClock != 0) host_period = Period;

    for (i = 0; i < Flows; i = i + 1) {begun[i], ended[i], bytes_got[i]} = 0;
    for (i = 0; i < Streams; i = i + 1) {frames_sent[i], bytes_sent[i]} = 0;
    for (i = 0; i < Streams; i = i + 1) {flow_out[i], flow_in[i]} = -1;
    for (i = 0; i < Nodes; i = i + 1) errors_due[i] = 0;
    {cycle, latest_beat, in_flight, delivered, offered, stalled} = 0;
    {s_valid, s_data, s_keep, s_last, s_dest, m_ready} = 0;
    {aclk, psel, penable, pwrite, paddr, pwdata} = 0;
    first_beat = -1;
    unsent     = senders * frames;
    patience   = 200 * (SizeX + SizeY + SizeZ + 32 * MaxChunks / LinkBytes) *
                 (1 + Period / host_period);

    // One edge of clk_i is enough (F10).
    {rst, aresetn} = 2'b11;
    #(Period / 2) aclk = OneClock != 0;
    #(Period / 2) {rst, aclk} = 2'b00;

    // Each call of a task is compiled anew, so there is one, and all else waits for `cycle`.
    forever begin
      until_rising_edge;
      #(host_period / 2) aclk = 1'b0;
      cycle = cycle + 1;
    end
  end

  integer tried;

  initial begin
    #Period;
    while (unsent > 0 || in_flight > 0) begin
      if (cycle > latest_beat + patience) fail("time-out; frames still missing:", in_flight);
      @(cycle);
    end
    repeat (20 + 20 * Period / host_period) @(cycle);  // for the last frames that are dropped
    for (tried = 0; tried < Nodes; tried = tried + 1) try_registers(tried);

    $display("PASS: %0d frames on %0dx%0dx%0d in %0d cycles of the host", delivered, SizeX, SizeY,
             SizeZ, latest_beat - first_beat);
    $finish;
  end
endmodule

`default_nettype wire
