// The register bus: the node's place and set-up, the error flags, and the counters' window (G1).
`default_nettype none

module torus_regs #(
  parameter  int Reliable    = 0,
  parameter  int Zones       = 1,
  parameter  int Guard       = 1,
  parameter  int VcPolicy    = 0,
  parameter  int LinkBytes   = 8,
  parameter  int InjectFifos = 6,
  parameter  int Dimensions  = 3,
  parameter  int MaxChunks   = 8,
  parameter  int Priority    = 1,
  parameter  int Pipeline    = 0,
  parameter  int Arbitration = 0,
  localparam int FlagBits    = torus_pkg::FlagBits
) (
  input  wire                 clk_i,
  input  wire                 rst_i,
  input  wire                 read_i,
  input  wire                 write_i,
  input  wire  [7:0]          address_i,
  input  wire  [31:0]         data_i,
  output logic [31:0]         data_o,
  output torus_pkg::setup_t   setup_o,
  output logic                tick_o,    // S1
  input  wire  [FlagBits-1:0] flags_i,
  output logic                error_o,
  input  wire  [31:0]         count_i    // the counter at address_i - FirstCounter
);
  localparam logic [7:0] Place          = 0;
  localparam logic [7:0] Limits         = 1;
  localparam logic [7:0] PlusNeighbors  = 2;
  localparam logic [7:0] MinusNeighbors = 3;
  localparam logic [7:0] PlusCutoffs    = 4;
  localparam logic [7:0] MinusCutoffs   = 5;
  localparam logic [7:0] Order          = 6;
  localparam logic [7:0] InjectShare    = 7;
  localparam logic [7:0] ZoneOrder      = 8;
  localparam logic [7:0] PolicyBytes    = 9;
  localparam logic [7:0] Timeout        = 10;
  localparam logic [7:0] GuardPeriod    = 11;
  localparam logic [7:0] Errors         = 16;
  localparam logic [7:0] FirstCounter   = 128;

  localparam logic HasPolicyBytes = VcPolicy == torus_pkg::Dbbm || VcPolicy == torus_pkg::Xordet ||
                                    VcPolicy == torus_pkg::Xoradap;

  // The bits that exist (H4, U1, Q4)
  localparam logic [5:0]  Links    = 6'((Reliable << 2 * Dimensions) - Reliable);
  localparam logic [12:0] Flags    = {MaxChunks < 8, Links, 6'h3f};
  localparam logic [23:0] Bytes    = 24'((1 << 8 * Dimensions) - 1);
  localparam logic [2:0]  Axes     = 3'((1 << Dimensions) - 1);
  localparam logic [8:0]  Promises = 9'((Pipeline << InjectFifos + Priority) - Pipeline);

  function automatic logic [31:0] spread(input logic [8:0] fields);
    spread = {13'b0, fields[8:6], 5'b0, fields[5:3], 5'b0, fields[2:0]};
  endfunction

  logic [23:0] period;

  if (Guard != 0) begin : g_ticks
    logic [23:0] left_q;

    assign tick_o = left_q == 24'd1;

    always_ff @(posedge clk_i) begin
      if (rst_i)                                    {period, left_q} <= '0;
      else if (write_i && address_i == GuardPeriod) {period, left_q} <= {2{data_i[23:0]}};
      else if (left_q[23:1] == '0)                  left_q <= period;
      else                                          left_q <= left_q - 1'b1;
    end
  end else begin : g_no_ticks
    assign {period, tick_o} = '0;
  end

  // E1
  localparam int StepBits = $clog2(256 * MaxChunks / LinkBytes);

  logic [StepBits+7:0] cycles_q;

  always_ff @(posedge clk_i) cycles_q <= rst_i ? '0 : cycles_q + 1'b1;

  torus_pkg::setup_t setup_q;

  always_comb begin
    setup_o           = setup_q;
    setup_o.age_clock = Arbitration == torus_pkg::Oldest ? cycles_q[StepBits+:8] : '0;
  end

  logic [FlagBits-1:0] errors_q, cleared;
  logic [23:0]         bytes;
  logic [31:0]         value;
  logic [8:0]          fields;

  assign bytes   = data_i[23:0] & Bytes;
  assign fields  = {bytes[18:16], bytes[10:8], bytes[2:0]};
  assign cleared = write_i && address_i == Errors ? data_i[FlagBits-1:0] : '0;
  wire unused_data = ^data_i[31:27];

  always_comb begin
    case (address_i)
      Place:          value = 32'(setup_q.place);
      Limits:         value = 32'({setup_q.mesh, setup_q.limits});
      PlusNeighbors:  value = 32'(setup_q.plus_neighbors);
      MinusNeighbors: value = 32'(setup_q.minus_neighbors);
      PlusCutoffs:    value = 32'(setup_q.plus_cutoffs);
      MinusCutoffs:   value = 32'(setup_q.minus_cutoffs);
      Order:          value = 32'(setup_q.order);
      InjectShare:    value = 32'({setup_q.promises, 9'b0, setup_q.inject_share});
      ZoneOrder:      value = spread(setup_q.zones);
      PolicyBytes:    value = spread(setup_q.vc_policy);
      Timeout:        value = 32'(setup_q.timeout);
      GuardPeriod:    value = 32'(period);
      Errors:         value = 32'(errors_q);
      default:        value = address_i >= FirstCounter ? count_i : '0;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      setup_q  <= '0;
      errors_q <= '0;
      error_o  <= 1'b0;
      data_o   <= '0;
    end else begin
      errors_q <= ((errors_q & ~cleared) | flags_i) & Flags;  // G3
      error_o  <= errors_q != '0;
      data_o   <= read_i ? value : '0;
      if (write_i) begin
        case (address_i)
          Place:          setup_q.place                  <= bytes;
          Limits:         {setup_q.mesh, setup_q.limits} <= {data_i[26:24] & Axes, bytes};
          PlusNeighbors:  setup_q.plus_neighbors         <= bytes;
          MinusNeighbors: setup_q.minus_neighbors        <= bytes;
          PlusCutoffs:    setup_q.plus_cutoffs           <= bytes;
          MinusCutoffs:   setup_q.minus_cutoffs          <= bytes;
          Order:          setup_q.order                  <= data_i[2:0];
          InjectShare: begin
            setup_q.inject_share <= data_i[6:0];
            setup_q.promises     <= data_i[24:16] & Promises;
          end
          ZoneOrder:      setup_q.zones                  <= fields;
          PolicyBytes:    setup_q.vc_policy              <= fields;
          Timeout:        setup_q.timeout                <= data_i[15:0];
          default:        ;
        endcase
      end
    end
    if (Zones == 0)      setup_q.zones     <= '0;
    if (!HasPolicyBytes) setup_q.vc_policy <= '0;
    if (Reliable == 0)   setup_q.timeout   <= '0;
  end

`ifdef TORUS_COVER
  `include "cover/torus_regs.svh"
`endif
endmodule

`default_nettype wire
