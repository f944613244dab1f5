// RAMs of odd shapes. Reset fills them, if `sweep_i` counts, and hides what they held before.
module rams (
  input  wire         clk_i, rst_i,
  input  wire [3:0]   sweep_i,
  input  wire [199:0] random_i,
  output wire [15:0]  never_written_o,
  output wire [299:0] read_o
);
  wire [15:0]  control = random_i[199:184];
  wire [129:0] data    = random_i[129:0];
  wire [16:0]  first;

  // These share addresses, data or both.
  filled_ram #(1, 2)   u_bit    (.*, .control, .data(data[0]), .shown(read_o[0]), .raw());
  filled_ram #(7, 5)   u_narrow (.*, .control, .data(data[9:3]), .shown(read_o[7:1]), .raw());
  filled_ram #(13, 11) u_deep   (.*, .control, .data(data[72:60]), .shown(read_o[20:8]), .raw());
  filled_ram #(130, 7) u_wide   (.*, .control(~control), .data, .shown(read_o[150:21]), .raw());
  filled_ram #(65, 6)  u_macro  (.*, .control(random_i[180:165]), .data(data[64:0]),
                                 .shown(read_o[215:151]), .raw());
  filled_ram #(9, 3)   u_bypass (.*, .control, .data(data[8:0]), .shown(read_o[224:216]), .raw());

  // One takes its enables, addresses and data straight from another.
  filled_ram #(17, 8)  u_first  (.*, .control, .data(data[116:100]), .shown(read_o[241:225]),
                                 .raw(first));
  filled_ram #(58, 4)  u_second (.*, .control(first[15:0]), .data({first, 1'b1, data[39:0]}),
                                 .shown(read_o[299:242]), .raw());

  torus_ram #(16, 2) u_never_written (
    .clk_i, .write_i(1'b0), .write_address_i(1'b0), .write_data_i(16'b0),
    .read_i(1'b1), .read_address_i(1'b1), .read_data_o(never_written_o));
endmodule

// Addresses may be beyond its depth. Such a write must change nothing, and such a read is hidden.
module filled_ram #(
  parameter int Width = 1, Depth = 2
) (
  input  wire             clk_i, rst_i,
  input  wire [3:0]       sweep_i,
  input  wire [15:0]      control,
  input  wire [Width-1:0] data,
  output wire [Width-1:0] raw, shown
);
  localparam int Bits = $clog2(Depth);

  wire [Bits-1:0] write_address = rst_i ? sweep_i[Bits-1:0] : control[0 +: Bits];
  wire [Bits-1:0] read_address  = rst_i ? sweep_i[Bits-1:0] : control[4 +: Bits];
  wire            read          = rst_i || control[8];
  logic           is_valid_q;

  torus_ram #(Width, Depth) u_ram (
    .clk_i, .write_i(rst_i || control[9]), .write_address_i(write_address), .write_data_i(data),
    .read_i(read), .read_address_i(read_address), .read_data_o(raw));

  always_ff @(posedge clk_i) if (read) is_valid_q <= 32'(read_address) < Depth;
  assign shown = is_valid_q && !rst_i ? raw : '0;
endmodule

// At a depth of 3 it is write-through, and at 6 its words are two modules down, as a macro's are.
module torus_ram #(
  parameter  int Width = 1, Depth = 2,
  localparam int AddressBits = $clog2(Depth)
) (
  input  wire                    clk_i, write_i, read_i,
  input  wire  [AddressBits-1:0] write_address_i, read_address_i,
  input  wire  [Width-1:0]       write_data_i,
  output logic [Width-1:0]       read_data_o
);
  if (Depth == 6) begin : g_wrapped
    wrapper #(Width, Depth) u_wrapper (.*);
  end else begin : g_bare
    macro #(Width, Depth) u_macro (.*);
  end
endmodule

module wrapper #(
  parameter  int Width = 1, Depth = 2,
  localparam int AddressBits = $clog2(Depth)
) (
  input  wire                    clk_i, write_i, read_i,
  input  wire  [AddressBits-1:0] write_address_i, read_address_i,
  input  wire  [Width-1:0]       write_data_i,
  output logic [Width-1:0]       read_data_o
);
  macro #(Width, Depth) u_macro (.*);
endmodule

module macro #(
  parameter  int Width = 1, Depth = 2,
  localparam int AddressBits = $clog2(Depth)
) (
  input  wire                    clk_i, write_i, read_i,
  input  wire  [AddressBits-1:0] write_address_i, read_address_i,
  input  wire  [Width-1:0]       write_data_i,
  output logic [Width-1:0]       read_data_o
);
  logic [Width-1:0] words_q[Depth];

  wire bypass = Depth == 3 && write_i && write_address_i == read_address_i;

  always_ff @(posedge clk_i) begin
    if (write_i) words_q[write_address_i] <= write_data_i;
    if (read_i) read_data_o <= bypass ? write_data_i : words_q[read_address_i];
  end
endmodule
