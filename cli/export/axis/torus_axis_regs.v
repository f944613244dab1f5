// The register bus of torus_axis_node: the boot logic's writes, then the host's accesses, and the
// interface's own registers (F9, F10).
`default_nettype none

module torus_axis_regs #(
  parameter integer SizeX    = 2,
  parameter integer SizeY    = 2,
  parameter integer SizeZ    = 1,
  parameter integer SelfBoot = 1
) (
  input  wire        clk_i,
  input  wire        rst_i,

  input  wire        boot_write_i,
  input  wire [7:0]  boot_address_i,
  input  wire [31:0] boot_data_i,

  input  wire        access_i,   // never with boot_write_i
  input  wire        write_i,
  input  wire [11:0] address_i,
  input  wire [31:0] data_i,
  output reg         refused_o,  // these two in the cycle after access_i
  output wire [31:0] data_o,

  output wire        reg_read_o,
  output wire        reg_write_o,
  output wire [7:0]  reg_address_o,
  output reg  [31:0] reg_data_o,
  input  wire [31:0] reg_data_i,

  output reg  [23:0] place_o,
  output reg  [23:0] limits_o,
  output reg         running_o,
  input  wire [1:0]  flags_i,
  output wire        error_o
);
  // The router's registers by their numbers (G1), and the interface's by their addresses
  localparam [7:0]  Place = 8'd0, Limits = 8'd1, InjectShare = 8'd7, Guard = 8'd11;
  localparam [11:0] Control = 12'h400, FrameErrors = 12'h404;

  wire [7:0] number     = address_i[9:2];
  wire       is_routers = address_i < Control && address_i[1:0] == 2'd0;
  wire       is_own     = address_i == Control || address_i == FrameErrors;

  // N2 and N3. The queue of requests has room for no more nodes than the parameters say.
  wire is_fixed  = running_o && number < Guard && number != InjectShare;
  wire too_large = number == InjectShare ? data_i[6:0] > 7'd100 :
                   number == Limits && ({24'd0, data_i[7:0]} >= SizeX ||
                                        {24'd0, data_i[15:8]} >= SizeY ||
                                        {24'd0, data_i[23:16]} >= SizeZ);
  wire refused   = is_routers ? write_i && (is_fixed || too_large) : !is_own;
  wire writes    = access_i && write_i && !refused;

  assign reg_read_o    = access_i && !write_i && is_routers;
  assign reg_write_o   = boot_write_i || (writes && is_routers);
  assign reg_address_o = boot_write_i ? boot_address_i : number;

  // The interface never pauses inside a packet, so it always promises that (Q4).
  always @* begin
    reg_data_o = boot_write_i ? boot_data_i : data_i;
    if (reg_address_o == InjectShare) reg_data_o[24:16] = 9'h1ff;
  end

  reg [1:0] errors_q, answer_q;

  assign data_o  = reg_data_i | {30'd0, answer_q};  // the router's is zero unless it was read (N1)
  assign error_o = |errors_q;

  always @(posedge clk_i) begin
    refused_o <= refused;
    answer_q  <= write_i ? 2'd0 : address_i == Control     ? {1'b0, running_o} :
                                  address_i == FrameErrors ? errors_q : 2'd0;
    if (rst_i) begin
      {place_o, limits_o, running_o, errors_q} <= 51'd0;
    end else begin
      if (reg_write_o && reg_address_o == Place)  place_o  <= reg_data_o[23:0];
      if (reg_write_o && reg_address_o == Limits) limits_o <= reg_data_o[23:0];
      if (SelfBoot != 0 ? !boot_write_i : writes && address_i == Control && data_i[0])
        running_o <= 1'b1;
      errors_q <= flags_i | (writes && address_i == FrameErrors ? errors_q & ~data_i[1:0] : errors_q);
    end
  end
endmodule

`default_nettype wire
