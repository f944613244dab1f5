// Writes one node's set-up registers after reset (G1), one in each of 12 cycles.
//
// The node ignores the register of a part that it leaves out. With place_i tied off, all that
// remains of this module is a counter and a table.
`default_nettype none

module torus_boot #(
  parameter integer SizeX      = 2,
  parameter integer SizeY      = 2,
  parameter integer SizeZ      = 1,
  parameter integer MeshX      = 0,
  parameter integer MeshY      = 0,
  parameter integer MeshZ      = 0,
  parameter integer LinkDelay  = 1,
  parameter integer LinkBytes  = 8,
  parameter integer DynamicVcs = 2,
  parameter integer Reliable   = 0,
  parameter integer VcPolicy   = 0,
  parameter integer VcGroups   = 1,
  parameter integer MaxChunks  = 8,
  parameter integer Promises   = 0   // a bit for each injection FIFO whose sender never pauses (Q4)
) (
  input  wire        clk_i,
  input  wire        rst_i,
  input  wire [23:0] place_i,  // as in the register PLACE
  output wire        reg_write_o,
  output wire [7:0]  reg_address_o,
  output reg  [31:0] reg_data_o,
  output wire        booted_o
);
  localparam [3:0] Registers = 12;
  localparam [3:0] PLACE = 0, LIMITS = 1, PLUS_NEIGHBORS = 2, MINUS_NEIGHBORS = 3, PLUS_CUTOFFS = 4,
                   MINUS_CUTOFFS = 5, ORDER = 6, ZONES = 8, VC_POLICY = 9, TIMEOUT = 10, GUARD = 11;
  localparam integer Dbbm = 2, Xordet = 4, Xoradap = 5;

  function integer max(input integer a, input integer b);
    max = a > b ? a : b;
  endfunction

  function integer beats(input integer bytes);
    beats = (bytes + LinkBytes - 1) / LinkBytes;
  endfunction

  // A mesh axis counts as twice its length.
  localparam integer LengthX = MeshX != 0 ? 2 * SizeX : SizeX;
  localparam integer LengthY = MeshY != 0 ? 2 * SizeY : SizeY;
  localparam integer LengthZ = MeshZ != 0 ? 2 * SizeZ : SizeZ;
  localparam [2:0]   Mesh    = {MeshZ != 0, MeshY != 0, MeshX != 0};
  localparam [2:0]   Order   = {LengthZ > LengthY, LengthZ > LengthX, LengthY > LengthX};

  // P, with a reliable link's trailer, gap and acknowledgement
  localparam integer VcNumbers    = max(4, DynamicVcs + 2);
  localparam integer Overhead     = beats(4) + 2 / LinkBytes + beats(VcNumbers + 4);
  localparam integer PacketCycles = beats(32 * MaxChunks) + (Reliable != 0 ? Overhead : 0);
  localparam integer Longest      = max(SizeX, max(SizeY, SizeZ));

  // K13 and S8
  localparam integer Timeout     = Reliable != 0 ? 2 * PacketCycles + 2 * LinkDelay + 16 : 0;
  localparam integer GuardPeriod = 8 * Longest * (PacketCycles + LinkDelay);

  localparam integer FoldBits = $clog2(VcPolicy == Xordet  ? DynamicVcs :
                                       VcPolicy == Xoradap ? VcGroups : 1);

  wire [23:0] limits, plus_neighbors, minus_neighbors, plus_cutoffs, minus_cutoffs, zones, policy;
  wire        odd = place_i[0] ^ place_i[8] ^ place_i[16];

  genvar d;
  generate
    for (d = 0; d < 3; d = d + 1) begin : g_dimension
      localparam integer Size   = d == 0 ? SizeX : d == 1 ? SizeY : SizeZ;
      localparam integer Length = d == 0 ? LengthX : d == 1 ? LengthY : LengthZ;
      localparam integer Limit  = Size - 1;

      // V1
      localparam integer Stride     = (d > 0 ? SizeX : 1) * (d > 1 ? SizeY : 1);
      localparam integer FirstBit   = (d > 0 ? $clog2(SizeX) : 0) + (d > 1 ? $clog2(SizeY) : 0);
      localparam integer PolicyByte = VcPolicy == Dbbm ? Stride % max(1, DynamicVcs) :
                                                         FirstBit % max(1, FoldBits);

      // H2: how far the shortest paths reach in each direction
      wire [7:0] own         = place_i[8*d+:8];
      wire [7:0] limit       = Limit[7:0];
      wire [7:0] plus_reach  = odd ? Limit[8:1] : Size[8:1];
      wire [7:0] minus_reach = limit - plus_reach;

      assign limits[8*d+:8]          = limit;
      assign plus_neighbors[8*d+:8]  = own == limit ? 8'd0 : own + 8'd1;
      assign minus_neighbors[8*d+:8] = own == 8'd0 ? limit : own - 8'd1;
      assign plus_cutoffs[8*d+:8]    = Mesh[d] || own > minus_reach ? limit : own + plus_reach;
      assign minus_cutoffs[8*d+:8]   = Mesh[d] || own <= minus_reach ? 8'd0 : own - minus_reach;
      assign zones[8*d+:8]           = {5'd0, LengthZ > Length, LengthY > Length, LengthX > Length};
      assign policy[8*d+:8]          = PolicyByte[7:0];
    end
  endgenerate

  reg [3:0] address_q;

  assign booted_o      = address_q == Registers;
  assign reg_write_o   = !booted_o;
  assign reg_address_o = {4'd0, address_q};

  always @(posedge clk_i) begin
    if (rst_i)          address_q <= 4'd0;
    else if (!booted_o) address_q <= address_q + 4'd1;
  end

  always @* begin
    case (address_q)
      PLACE:           reg_data_o = {8'd0, place_i};
      LIMITS:          reg_data_o = {5'd0, Mesh, limits};
      PLUS_NEIGHBORS:  reg_data_o = {8'd0, plus_neighbors};
      MINUS_NEIGHBORS: reg_data_o = {8'd0, minus_neighbors};
      PLUS_CUTOFFS:    reg_data_o = {8'd0, plus_cutoffs};
      MINUS_CUTOFFS:   reg_data_o = {8'd0, minus_cutoffs};
      ORDER:           reg_data_o = {29'd0, Order};
      ZONES:           reg_data_o = {8'd0, zones};
      VC_POLICY:       reg_data_o = {8'd0, policy};
      TIMEOUT:         reg_data_o = Timeout;
      GUARD:           reg_data_o = GuardPeriod;
      default:         reg_data_o = Promises << 16;  // INJECT_SHARE
    endcase
  end
endmodule

`default_nettype wire
