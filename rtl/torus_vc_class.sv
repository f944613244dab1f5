// The VC, or the group of VCs, that a policy gives a packet for its next hop (V1, V2).
`default_nettype none

module torus_vc_class #(
  parameter int VcPolicy = 0,
  parameter int Classes  = 1
) (
  input  wire  [23:0] destination_i,
  input  wire  [8:0]  bytes_i,             // of the register VC_POLICY
  input  wire  [2:0]  order_i,
  input  wire  [5:0]  hints_i,
  input  wire  [2:0]  escape_dimension_i,
  input  wire  [2:0]  last_hop_i,
  output logic [2:0]  class_o
);
  wire unused_by_some = ^{destination_i, bytes_i, order_i, hints_i, escape_dimension_i, last_hop_i};

  if (VcPolicy == torus_pkg::Dbbm) begin : g_dbbm
    logic [7:0] sum;

    always_comb begin
      sum = '0;
      for (int d = 0; d < 3; d++) begin
        sum = sum + destination_i[8*d+:8] % 8'(Classes) * 8'(bytes_i[3*d+:3]);
      end
    end
    assign class_o = 3'(sum % 8'(Classes));

  end else if (VcPolicy == torus_pkg::Iodet) begin : g_iodet
    logic [8:0] rests;

    for (genvar d = 0; d < 3; d++) begin : g_dimension
      assign rests[3*d+:3] = 3'(destination_i[8*d+:8] % 8'(Classes));
    end
    torus_select #(.Count(3), .Width(3)) u_dimension (
      .select_i(escape_dimension_i), .words_i(rests), .word_o(class_o)
    );

  end else if (VcPolicy == torus_pkg::Voqsw) begin : g_voqsw
    logic [2:0] later;
    logic [5:0] port, next_port;

    assign port  = hints_i & torus_pkg::ports_of(escape_dimension_i);
    assign later = {|hints_i[5:4], |hints_i[3:2], |hints_i[1:0]} &
                   ~(escape_dimension_i & last_hop_i);
    assign next_port =
        later == '0 ? torus_pkg::opposite(port)
                    : hints_i & torus_pkg::ports_of(torus_pkg::first_dimension(later, order_i));
    assign class_o = {|(next_port & 6'b110000), |(next_port & 6'b001100), |(next_port & 6'b101010)};

  end else if ((VcPolicy == torus_pkg::Xordet || VcPolicy == torus_pkg::Xoradap) && Classes > 1)
  begin : g_fold
    localparam int Bits = $clog2(Classes);

    logic [3*Bits-1:0] turned;

    for (genvar d = 0; d < 3; d++) begin : g_dimension
      logic [Bits-1:0] folded;

      always_comb begin
        folded = '0;
        for (int i = 0; i < 8; i++) folded[i%Bits] = folded[i%Bits] ^ destination_i[8*d+i];
      end
      assign turned[Bits*d+:Bits] = Bits'({2{folded}} << (bytes_i[3*d+:3] % 3'(Bits)) >> Bits);
    end
    assign class_o = 3'(Bits'(turned[0+:Bits] ^ turned[Bits+:Bits] ^ turned[2*Bits+:Bits]));

  end else begin : g_one_class
    assign class_o = '0;
  end
endmodule

`default_nettype wire
