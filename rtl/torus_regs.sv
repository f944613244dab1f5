// The register bus: the node's place and set-up, the error flags, and the counters' window (G1).
`default_nettype none

module torus_regs #(
  localparam int FlagBits = torus_pkg::FlagBits
) (
  input  wire                 clk_i,
  input  wire                 rst_i,
  input  wire                 read_i,
  input  wire                 write_i,
  input  wire  [7:0]          address_i,
  input  wire  [31:0]         data_i,
  output logic [31:0]         data_o,
  output torus_pkg::setup_t   setup_o,
  input  wire  [FlagBits-1:0] flags_i,
  output logic                error_o,
  input  wire  [31:0]         count_i    // the counter at address_i - 128
);
  localparam logic [7:0] Place          = 0;
  localparam logic [7:0] Limits         = 1;
  localparam logic [7:0] PlusNeighbors  = 2;
  localparam logic [7:0] MinusNeighbors = 3;
  localparam logic [7:0] PlusCutoffs    = 4;
  localparam logic [7:0] MinusCutoffs   = 5;
  localparam logic [7:0] Order          = 6;
  localparam logic [7:0] InjectShare    = 7;
  localparam logic [7:0] Errors         = 8;

  logic [FlagBits-1:0] errors_q, cleared;
  logic [31:0]         value;

  assign cleared = write_i && address_i == Errors ? data_i[FlagBits-1:0] : '0;
  wire unused_data = ^data_i[31:27];

  always_comb begin
    case (address_i)
      Place:          value = 32'(setup_o.place);
      Limits:         value = 32'({setup_o.mesh, setup_o.limits});
      PlusNeighbors:  value = 32'(setup_o.plus_neighbors);
      MinusNeighbors: value = 32'(setup_o.minus_neighbors);
      PlusCutoffs:    value = 32'(setup_o.plus_cutoffs);
      MinusCutoffs:   value = 32'(setup_o.minus_cutoffs);
      Order:          value = 32'(setup_o.order);
      InjectShare:    value = 32'(setup_o.inject_share);
      Errors:         value = 32'(errors_q);
      default:        value = address_i[7] ? count_i : '0;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      setup_o  <= '0;
      errors_q <= '0;
      error_o  <= 1'b0;
      data_o   <= '0;
    end else begin
      errors_q <= (errors_q & ~cleared) | flags_i;  // G3
      error_o  <= errors_q != '0;
      data_o   <= read_i ? value : '0;
      if (write_i) begin
        case (address_i)
          Place:          setup_o.place                  <= data_i[23:0];
          Limits:         {setup_o.mesh, setup_o.limits} <= data_i[26:0];
          PlusNeighbors:  setup_o.plus_neighbors         <= data_i[23:0];
          MinusNeighbors: setup_o.minus_neighbors        <= data_i[23:0];
          PlusCutoffs:    setup_o.plus_cutoffs           <= data_i[23:0];
          MinusCutoffs:   setup_o.minus_cutoffs          <= data_i[23:0];
          Order:          setup_o.order                  <= data_i[2:0];
          InjectShare:    setup_o.inject_share           <= data_i[6:0];
          default:        ;
        endcase
      end
    end
  end
endmodule

`default_nettype wire
