// A ring of heads that stores only the option bits in use. The others read as zero.
`default_nettype none

module torus_heads #(
  parameter  int         Depth    = 32,
  parameter  logic [7:0] Options  = 8'h0,
  parameter  int         Erases   = 0,
  localparam int         HeadBits = torus_pkg::HeadBits
) (
  input  wire                 clk_i,
  input  wire                 rst_i,
  input  wire                 push_i,
  input  wire  [HeadBits-1:0] head_i,
  input  wire                 replace_i,
  input  wire                 pop_i,
  input  wire                 read_i,
  output logic [HeadBits-1:0] head_o
);
  localparam int OptionBits = torus_pkg::HeadOptionBits;
  localparam int BaseBits   = HeadBits - OptionBits;

  function automatic int place_of(input int option);
    place_of = BaseBits;
    for (int i = 0; i < option; i++) if (Options[i]) place_of = place_of + 1;
  endfunction

  localparam int Width = place_of(OptionBits);

  logic [Width-1:0] stored, fetched;

  assign stored[BaseBits-1:0] = head_i[BaseBits-1:0];
  assign head_o[BaseBits-1:0] = fetched[BaseBits-1:0];
  wire unused_options = ^head_i;

  for (genvar i = 0; i < OptionBits; i++) begin : g_option
    localparam int Place = place_of(i);

    if (Options[i]) begin : g_kept
      assign stored[Place]      = head_i[BaseBits+i];
      assign head_o[BaseBits+i] = fetched[Place];
    end else begin : g_left_out
      assign head_o[BaseBits+i] = 1'b0;
    end
  end

  torus_ring #(.Width(Width), .Depth(Depth), .Erases(Erases)) u_ring (
    .clk_i,
    .rst_i,
    .push_i,
    .data_i (stored),
    .first_i(push_i),
    .replace_i,
    .pop_i,
    .read_i,
    .data_o (fetched)
  );
endmodule

`default_nettype wire
