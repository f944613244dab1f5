// A ring of heads that stores only the bits in use. The others read as zero.
//
// Allocation leaves no time for a RAM, so a deep ring has its oldest head in a register. In the
// short pipeline a pop also comes too late for a RAM. The ring then pops a cycle later, and a
// second register stands in until it has.
`default_nettype none

module torus_heads #(
  parameter  int          Depth    = 32,
  parameter  logic [32:0] Kept     = {33{1'b1}},
  parameter  int          Erases   = 0,
  parameter  int          Pipeline = 0,
  localparam int          HeadBits = torus_pkg::HeadBits
) (
  input  wire                 clk_i,
  input  wire                 rst_i,
  input  wire                 push_i,
  input  wire  [HeadBits-1:0] head_i,
  input  wire                 replace_i,
  input  wire                 pop_i,
  output logic [HeadBits-1:0] head_o      // from the cycle after its push, or after a pop
);
  function automatic int place_of(input int head_bit);
    place_of = 0;
    for (int i = 0; i < head_bit; i++) if (Kept[i]) place_of = place_of + 1;
  endfunction

  localparam int Width     = place_of(HeadBits);
  localparam int Registers = Depth <= torus_pkg::ShallowDepth ? 0 :
                             Pipeline == torus_pkg::Short     ? 2 : 1;

  logic [Width-1:0] stored, oldest;

  wire unused_bits = ^head_i;

  for (genvar i = 0; i < HeadBits; i++) begin : g_bit
    localparam int Place = place_of(i);

    if (Kept[i]) begin : g_kept
      assign stored[Place] = head_i[i];
      assign head_o[i]     = oldest[Place];
    end else begin : g_left_out
      assign head_o[i] = 1'b0;
    end
  end

  wire  [Width-1:0] words[Registers+1];  // in their order; the last is the ring's
  logic [1:0]       arrives;
  logic             pop;

  wire unused_arrives = ^arrives;

  if (Registers == 2) begin : g_late_pop
    always_ff @(posedge clk_i) pop <= !rst_i && pop_i;
    assign oldest = pop ? words[1] : words[0];
  end else begin : g_pop
    assign pop    = pop_i;
    assign oldest = words[0];
  end

  for (genvar i = 0; i < Registers; i++) begin : g_register
    logic [Width-1:0] word_q;

    always_ff @(posedge clk_i) begin
      if (arrives[i]) word_q <= stored;
      else if (pop)   word_q <= words[i+1];
    end
    assign words[i] = word_q;
  end

  torus_ring #(
    .Width (Width),
    .Words (Depth),
    .Erases(Erases),
    .Bypass(1'b1),
    .Ahead (Registers)
  ) u_ring (
    .clk_i,
    .rst_i,
    .push_i,
    .data_i   (stored),
    .arrives_o(arrives),
    .first_i  (push_i),
    .replace_i,
    .pop_i    (pop),
    .read_i   (push_i || pop),
    .data_o   (words[Registers])
  );
endmodule

`default_nettype wire
