// Lets an injected packet go before it is whole, if its sender has promised not to pause (Q4).
`default_nettype none

module torus_cut_through #(
  parameter int LinkBytes = 8,
  parameter int MaxChunks = 8
) (
  input  wire       clk_i,
  input  wire       rst_i,
  input  wire       promised_i,
  input  wire       valid_i,
  input  wire       store_i,       // if the packet does not cut through
  input  wire       header_end_i,
  input  wire [2:0] size_i,        // with header_end_i
  input  wire       packet_end_i,  // by the sender's count of beats
  output logic      store_o,
  output logic      commit_o,
  output logic      broken_o
);
  localparam int BeatBits    = torus_pkg::beat_bits(LinkBytes, MaxChunks);
  localparam int HeaderBeats = LinkBytes < 8 ? 8 / LinkBytes : 1;

  logic [BeatBits-1:0] due_q;  // the beats that the promise still covers
  logic                cuts, cuts_q;

  assign cuts     = header_end_i && promised_i;
  assign store_o  = cuts_q ? due_q != '0 : store_i;
  assign commit_o = cuts || (packet_end_i && !cuts_q);
  assign broken_o = due_q != '0 && !valid_i;

  always_ff @(posedge clk_i) begin
    cuts_q <= !rst_i && !packet_end_i && (cuts || cuts_q);
    if (rst_i) due_q <= '0;
    else if (cuts)
      due_q <= BeatBits'(torus_pkg::last_beat(size_i, $clog2(LinkBytes)) - 9'(HeaderBeats - 1));
    else if (due_q != '0) due_q <= due_q - 1'b1;
  end

`ifdef TORUS_COVER
  `include "cover/torus_cut_through.svh"
`endif
endmodule

`default_nettype wire
