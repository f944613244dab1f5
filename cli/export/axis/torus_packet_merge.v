// Reads several reception FIFOs as one, a whole packet from each in turn.
`default_nettype none

module torus_packet_merge #(
  parameter integer Fifos    = 6,
  parameter integer DataBits = 64
) (
  input  wire                      clk_i,
  input  wire                      rst_i,
  input  wire [Fifos-1:0]          valid_i,
  input  wire [Fifos-1:0]          last_i,
  input  wire [Fifos*DataBits-1:0] data_i,
  output wire [Fifos-1:0]          ready_o,
  output wire                      valid_o,
  output wire                      last_o,
  output reg  [DataBits-1:0]       data_o,
  input  wire                      ready_i
);
  localparam [Fifos-1:0] None = 0;

  reg [Fifos-1:0] latest_q;  // one-hot, or none after reset
  reg             partway_q;

  wire [Fifos-1:0] later      = valid_i & ~(latest_q | (latest_q - 1'b1));
  wire [Fifos-1:0] candidates = |later ? later : valid_i;
  wire [Fifos-1:0] chosen     = Fifos == 1 ? ~None : partway_q ? latest_q : candidates & -candidates;

  assign valid_o = |(valid_i & chosen);
  assign last_o  = |(last_i & chosen);
  assign ready_o = ready_i ? chosen : None;

  integer i;

  always @* begin
    data_o = {DataBits{1'b0}};
    for (i = 0; i < Fifos; i = i + 1) if (chosen[i]) data_o = data_o | data_i[i*DataBits+:DataBits];
  end

  always @(posedge clk_i) begin
    if (rst_i)                   {latest_q, partway_q} <= {None, 1'b0};
    else if (valid_o && ready_i) {latest_q, partway_q} <= {chosen, !last_o};
  end
endmodule

`default_nettype wire
