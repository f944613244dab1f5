// The host and the rest of the network for one channel, as F1 to F8 describe them.
module channel_peer #(
  parameter LinkBytes = 8, MaxChunks = 8, Interleave = 0, Fifos = 1, Vc = 2
) (
  input                              tick, network_edge, host_edge, rst, aresetn,
  input                              busy,    // frames may begin
  input      [6:0]                   faults, sending, taking, injecting, arriving,  // in percent
  input      [23:0]                  place, limits,
  output reg                         quiet,   // every frame has ended
  output reg [1:0]                   flags,   // of FRAME_ERRORS, for one tick
  output reg [31:0]                  frames = 0,

  output reg [8*LinkBytes-1:0]       s_data,
  output reg [LinkBytes-1:0]         s_keep,
  output reg [23:0]                  s_dest,
  output reg                         s_last, s_valid, m_ready, inject_ready,
  input      [8*LinkBytes-1:0]       m_data, inject_data,
  input      [LinkBytes-1:0]         m_keep,
  input      [23:0]                  m_id,
  input                              s_ready, m_last, m_user, m_valid, inject_valid,
  output reg [Fifos*8*LinkBytes-1:0] receive_data,
  output reg [Fifos-1:0]             receive_valid, receive_last,
  input      [Fifos-1:0]             receive_ready
);
  `include "dice.vh"

  localparam Bits    = 8 * LinkBytes, PacketBits = 256 * MaxChunks;
  localparam Header  = (12 + LinkBytes - 1) / LinkBytes * LinkBytes;
  localparam Payload = 32 * MaxChunks - Header;
  localparam More = 0, Last = 1, Aborted = 2, Request = 4, Grant = 5, Credit = 6;
  localparam integer Remotes = 8, Nobody = -1, MostPackets = 8, MostBeats = 16 * Payload / LinkBytes;

  // F1. `count` is that of the payload's bytes, or of credits.
  function [PacketBits-1:0] packet_of(input [2:0] kind, input [23:0] from, to, input integer count,
                                      input [PacketBits-1:0] payload);
    reg [7:0] last;
    begin
      last            = kind < Request ? Header + count - 1 : count;
      packet_of       = payload << 8 * Header;
      packet_of[95:0] = {kind, last[4:0], from, 16'd0, to, last[7:5], 3'd0, Vc[1:0], 16'd0};
    end
  endfunction

  function [2:0] kind_of(input [PacketBits-1:0] packet);
    kind_of = packet[95:93];
  endfunction

  function integer beats_of(input [PacketBits-1:0] packet);
    beats_of = (packet[23:21] + 1) * 32 / LinkBytes;
  endfunction

  function [PacketBits-1:0] any_bytes(input integer count);
    integer i;
    begin
      any_bytes = 0;
      for (i = 0; i < count; i = i + 4) any_bytes[8*i+:32] = any_word(0);
      any_bytes = any_bytes & ~({PacketBits{1'b1}} << 8 * count);
    end
  endfunction

  // The host sends. What the interface takes becomes the packets that are due.

  reg [PacketBits-1:0] packets_due[0:MostPackets-1], payload;
  reg [23:0]           dest;
  reg                  in_frame, has_packets, is_dropped;
  reg [1:0]            raised;
  integer              packets_made, packets_seen, payload_bytes, beats_left, until_full = 1000;

  task end_packet(input [2:0] kind);
    begin
      if (dest[7:0] > limits[7:0] || dest[15:8] > limits[15:8] || dest[23:16] > limits[23:16]) begin
        raised[0] = 1;
      end else if (kind != Aborted || has_packets) begin
        packets_due[packets_made%MostPackets] = packet_of(kind, place, dest, payload_bytes, payload);
        packets_made = packets_made + 1;
        until_full   = kind != Aborted && packets_made - packets_seen == 4 ? 1000 : until_full - 1;
        `EXPECT(until_full > 0, "a send buffer that never holds four packets")
      end
      {payload, payload_bytes, has_packets} = kind == More;
    end
  endtask

  task abort_frame;  // F5
    begin
      {payload, payload_bytes, raised[1], is_dropped} = 2'b11;
      end_packet(Aborted);
    end
  endtask

  task beat_sent;  // F4
    integer kept;
    begin
      if (!in_frame) {dest, is_dropped} = {s_dest, 1'b0};
      kept = 0;
      while (kept < LinkBytes && s_keep[kept]) kept = kept + 1;
      if (!is_dropped && (s_keep >> kept != 0 || kept < (!s_last ? LinkBytes : !in_frame))) abort_frame;
      if (!is_dropped) begin
        payload[8*payload_bytes+:Bits] = s_data & ~({Bits{1'b1}} << 8 * kept);
        payload_bytes                  = payload_bytes + kept;
        if (s_last || payload_bytes == Payload) end_packet(s_last ? Last : More);
      end
      in_frame   = !s_last;
      beats_left = beats_left - 1;
    end
  endtask

  function [23:0] any_dest(input is_bad);
    integer d;
    begin
      for (d = 0; d < 24; d = d + 8) any_dest[d+:8] = chance(30) ? limits[d+:8] : below(limits[d+:8] + 1);
      d = 8 * below(3);
      if (is_bad) any_dest[d+:8] = limits[d+:8] + 1 + (chance(30) ? 0 : below(255 - limits[d+:8]));
    end
  endfunction

  // All that the interface should ignore is random.
  task offer_beat;
    reg offers;
    begin
      offers = aresetn && (in_frame || busy) && chance(sending);
      if (!in_frame) beats_left = chance(50) ? 1 + below(3) : (1 + below(4)) * Payload / LinkBytes + below(3) - 1;
      s_valid <= offers;
      s_data  <= any_bytes(LinkBytes);
      s_last  <= offers ? beats_left <= 1 : chance(50);
      s_dest  <= !offers || in_frame ? any_word(0) : any_dest(chance(faults));
      if (!offers || below(100 * beats_left + 1) < faults) s_keep <= chance(25) ? 0 : any_word(0);
      else if (beats_left > 1)                             s_keep <= {LinkBytes{1'b1}};
      else s_keep <= {LinkBytes{1'b1}} >> below(LinkBytes + in_frame);
    end
  endtask

  task host_sends;
    begin
      if (!aresetn) begin
        `EXPECT(!s_ready, "tready in reset")
        if (in_frame && !is_dropped) abort_frame;
        in_frame = 0;
      end
      if (s_valid && s_ready) beat_sent;
      if (!s_valid || s_ready || !aresetn) offer_beat;
    end
  endtask

  // The host receives (F6).

  reg  [Bits+LinkBytes+25:0] beats_due[0:MostBeats-1];
  wire [Bits+LinkBytes+25:0] m_beat = {m_data, m_keep, m_id, m_user, m_last};
  reg                        is_stalled, was_reset, is_partway, skips;
  integer                    beats_made, beats_seen;

  task host_receives;
    begin
      while (skips && beats_seen < beats_made) begin
        skips      = !beats_due[beats_seen%MostBeats][0];
        beats_seen = beats_seen + 1;
      end
      if (!aresetn || was_reset) `EXPECT(!m_valid, "tvalid in reset")
      if (aresetn && is_stalled) `EXPECT(m_valid, "a beat was withdrawn")
      if (m_valid !== 1'b0)
        `EXPECT(beats_seen < beats_made && m_beat === beats_due[beats_seen%MostBeats], "a wrong beat")
      if (m_valid && m_ready) begin
        is_partway = !m_last;
        beats_seen = beats_seen + 1;
        frames     = frames + m_last;
      end
      if (!aresetn && is_partway) {skips, is_partway} = {Interleave == 0, 1'b0};
      {is_stalled, was_reset} = {m_valid && !m_ready, !aresetn};
      m_ready <= chance(taking) && (m_valid || taking > 50);  // a slow host waits for tvalid
    end
  endtask

  // The network takes packets (F3, F7).

  reg [23:0]           remote[0:Remotes-1], peer;
  reg [Remotes-1:0]    remote_busy, remote_began;
  reg [PacketBits-1:0] injected;
  reg                  is_asked, owes_grant, is_open, is_fresh;
  integer              requests[0:Remotes-1], requests_made, requests_seen, granted, last_granted;
  integer              beats_injected, credits, promised;

  task packet_injected(input [2:0] kind, input [4:0] count);
    reg [PacketBits-1:0] due;
    begin
      due = packets_due[packets_seen%MostPackets];
      if (kind >= Request) `EXPECT(Interleave == 0, "a control packet with Interleave")
      if (kind <= Request) `EXPECT(packets_seen < packets_made, "a packet of no frame")
      if (kind < Request) begin
        `EXPECT(Interleave != 0 || (is_open && credits > 0), "data without a credit")
        packets_seen = packets_seen + 1;
        credits      = credits - 1;
        is_open      = kind == More;
        frames       = frames + !is_open;
      end else if (kind == Request) begin
        `EXPECT(!is_asked && !is_open, "a second request")
        {is_asked, owes_grant, peer} = {2'b11, due[47:24]};
        due = packet_of(Request, place, peer, 0, 0);
      end else begin
        if (kind == Grant) begin
          `EXPECT(granted == Nobody && requests_seen < requests_made, "a grant out of turn")
          `EXPECT(!is_fresh || count == 8, "a grant that leaves out a free slot")
          granted       = requests[requests_seen%Remotes];
          last_granted  = granted;
          requests_seen = requests_seen + 1;
          promised      = 0;
        end
        promised = promised + count;
        `EXPECT(last_granted != Nobody && count >= 4 && (granted == Nobody || promised <= 8), "a wrong count")
        due = packet_of(kind == Grant ? Grant : Credit, place, remote[last_granted], count, 0);
      end
      `EXPECT(injected === due, "a wrong packet")
    end
  endtask

  task network_takes;
    begin
      if (beats_injected > 0) `EXPECT(inject_valid, "a pause inside a packet")
      if (inject_valid !== 1'b0 && inject_ready) begin
        injected[beats_injected*Bits+:Bits] = inject_data;
        beats_injected                      = beats_injected + 1;
        `EXPECT(injected[23:21] < MaxChunks, "a packet that is too long")
        if (beats_injected == beats_of(injected)) begin
          packet_injected(kind_of(injected), injected[92:88]);
          {injected, beats_injected} = 0;
        end
      end
      inject_ready <= beats_injected > 0 || chance(injecting);  // I2
    end
  endtask

  // The network brings packets. Those of one node all come through one FIFO (R5).

  reg [PacketBits-1:0] in_fifo[0:Fifos-1];
  reg [Fifos-1:0]      holds;
  integer              sender[0:Fifos-1], bytes_held[0:Fifos-1], beats_taken[0:Fifos-1];
  integer              overtaken[0:Fifos-1], reading;

  task make_data(input integer f, r);
    reg [2:0] kind;
    begin
      kind            = chance(70) ? More : remote_began[r] && chance(20) ? Aborted : Last;
      bytes_held[f]   = kind == More                      ? Payload :
                        kind == Aborted                   ? 0 :
                        remote_began[r] && chance(10)     ? 0 : 1 + below(Payload);
      in_fifo[f]      = packet_of(kind, remote[r], place, bytes_held[f], any_bytes(bytes_held[f]));
      remote_began[r] = kind == More;
      remote_busy[r]  = kind == More;
      promised        = promised - 1;
      if (kind != More) granted = Nobody;
    end
  endtask

  // A credit that is left over may come from any node at any time, and must change nothing.
  task make_packet(input integer f);
    integer r;
    reg     is_peers;
    begin
      r        = granted != Nobody && chance(80) ? granted : below(Remotes);
      is_peers = Interleave == 0 && peer % Fifos == f;
      {holds[f], sender[f], beats_taken[f], overtaken[f]} = {1'b1, r, 64'd0};
      if (is_peers && owes_grant && chance(30)) begin
        in_fifo[f] = packet_of(Grant, peer, place, 1 + below(chance(70) ? 2 : 20), 0);
        owes_grant = 0;
      end else if (is_peers && (is_open ? credits == 0 : is_asked) && chance(10) ||
                   is_peers && busy && credits < 8 && chance(2)) begin
        in_fifo[f] = packet_of(Credit, peer, place, 1 + below(chance(70) ? 2 : 20), 0);
      end else if (Interleave == 0 && is_open && credits == 0 && chance(20)) begin
        in_fifo[f] = packet_of(Credit, peer ^ 1 << below(24), place, 4, 0);
      end else if (r % Fifos != f) begin
        holds[f] = 0;
      end else if (Interleave != 0 ? busy || remote_busy[r] : r == granted && promised > 0) begin
        make_data(f, r);
      end else if (Interleave == 0 && busy && !remote_busy[r]) begin
        in_fifo[f]     = packet_of(Request, remote[r], place, 0, 0);
        remote_busy[r] = 1;
      end else begin
        holds[f] = 0;
      end
    end
  endtask

  task packet_arrives(input [PacketBits-1:0] packet, input integer r, bytes);
    reg [LinkBytes-1:0] keep;
    reg                 ends;
    integer             at;
    case (kind_of(packet))
      Request: begin
        requests[requests_made%Remotes] = r;
        requests_made                   = requests_made + 1;
      end
      Grant:  {is_asked, is_open, credits} = {2'b01, 27'd0, packet[92:88]};
      Credit: if (is_open && packet[87:64] == peer) credits = credits + packet[92:88];
      default:
        for (at = 0; at == 0 || at < bytes; at = at + LinkBytes) begin
          keep = ~({LinkBytes{1'b1}} << bytes - at);
          ends = kind_of(packet) != More && at + LinkBytes >= bytes;
          beats_due[beats_made%MostBeats] =
              {packet[8*(Header+at)+:Bits], keep, remote[r], kind_of(packet) == Aborted, ends};
          beats_made = beats_made + 1;
          is_fresh   = 0;
        end
    endcase
  endtask

  task beat_taken(input integer f);
    integer other;
    begin
      `EXPECT(reading == (beats_taken[f] == 0 ? Nobody : f), "two packets at once")
      if (beats_taken[f] == 0) begin
        packet_arrives(in_fifo[f], sender[f], bytes_held[f]);
        for (other = 0; other < Fifos; other = other + 1) begin
          if (other != f && receive_valid[other]) overtaken[other] = overtaken[other] + 1;
          `EXPECT(!receive_valid[other] || overtaken[other] < Fifos, "a FIFO that misses its turn")
        end
      end
      beats_taken[f] = beats_taken[f] + 1;
      holds[f]       = !receive_last[f];
      reading        = holds[f] ? f : Nobody;
    end
  endtask

  task network_brings;
    integer f;
    reg     shows;
    begin
      if (Interleave == 0 && (reading == Nobody ? receive_valid != 0 : receive_valid[reading]))
        `EXPECT((receive_valid & receive_ready) != 0, "a packet that has to wait")  // F8
      for (f = 0; f < Fifos; f = f + 1) begin
        if (receive_valid[f] && receive_ready[f]) beat_taken(f);
        if (!holds[f] && chance(arriving)) make_packet(f);
        shows = holds[f] && ((receive_valid[f] && !receive_ready[f]) || chance(90));
        receive_valid[f]           <= shows;
        receive_last[f]            <= shows && beats_taken[f] == beats_of(in_fifo[f]) - 1;
        receive_data[f*Bits+:Bits] <= shows ? in_fifo[f][beats_taken[f]*Bits+:Bits] : 0;
      end
    end
  endtask

  task forget_all;
    integer r;
    begin
      for (r = 0; r < Remotes; r = r + 1) remote[r] = any_word(0) + Vc;
      {packets_made, packets_seen, payload, payload_bytes, in_frame, has_packets, is_dropped} = 0;
      {beats_made, beats_seen, is_stalled, was_reset, is_partway, skips} = 0;
      {remote_busy, remote_began, peer, injected, is_asked, owes_grant, is_open, holds} = 0;
      {requests_made, requests_seen, beats_injected, credits, promised, is_fresh} = 1;
      {granted, last_granted, reading} = {3{Nobody}};
      {s_valid, m_ready, inject_ready, receive_valid, receive_last, receive_data} <= 0;
    end
  endtask

  initial dice = 32'h9e3779b1 * Vc;

  always @(posedge tick) begin
    raised = 0;
    if (rst) forget_all;
    if (!rst && host_edge) host_sends;
    if (!rst && host_edge) host_receives;
    if (!rst && network_edge) network_takes;
    if (!rst && network_edge) network_brings;
    flags <= raised;
    quiet <= !s_valid && !in_frame && packets_seen == packets_made && remote_busy == 0 && holds == 0 &&
             beats_seen == beats_made;
  end
endmodule
