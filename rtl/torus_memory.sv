// Storage with the ports of torus_ram. A few words are flip-flops, as any RAM would be larger.
`default_nettype none

module torus_memory #(
  parameter  int   Width       = 64,
  parameter  int   Depth       = 128,
  parameter  logic Bypass      = 1'b0,  // a word may be read in the cycle in which it is written
  localparam int   AddressBits = $clog2(Depth)
) (
  input  wire                    clk_i,
  input  wire                    write_i,
  input  wire  [AddressBits-1:0] write_address_i,
  input  wire  [Width-1:0]       write_data_i,
  input  wire                    read_i,
  input  wire  [AddressBits-1:0] read_address_i,   // with Bypass, it changes only with read_i
  output logic [Width-1:0]       read_data_o
);
  if (Depth <= torus_pkg::ShallowDepth) begin : g_flip_flops
    logic [Depth*Width-1:0] words;
    logic [Depth-1:0]       read_q;

    for (genvar i = 0; i < Depth; i++) begin : g_word
      logic [Width-1:0] word_q;

      always_ff @(posedge clk_i) begin
        if (write_i && write_address_i == AddressBits'(i)) word_q <= write_data_i;
      end
      assign words[i*Width+:Width] = word_q;
    end

    always_ff @(posedge clk_i) if (read_i) read_q <= Depth'(1) << read_address_i;

    torus_select #(.Count(Depth), .Width(Width)) u_read (
      .select_i(read_q), .words_i(words), .word_o(read_data_o)
    );
  end else begin : g_ram
    logic [Width-1:0] fetched, written_q;
    logic             collided, collided_q;

    // After a collision the register stands in for a cycle, while the RAM is read again.
    always_ff @(posedge clk_i) begin
      written_q  <= write_data_i;
      collided_q <= write_i && write_address_i == read_address_i;
    end
    assign collided    = Bypass && collided_q;
    assign read_data_o = collided ? written_q : fetched;

    torus_ram #(.Width(Width), .Depth(Depth)) u_ram (
      .clk_i,
      .write_i,
      .write_address_i,
      .write_data_i,
      .read_i     (read_i || collided),
      .read_address_i,
      .read_data_o(fetched)
    );
  end
endmodule

`default_nettype wire
