// Of the ports that a packet may take, the one with the most room, and of those the lowest (R3).
//
// Ports are compared in pairs, whatever the packet, so all heads can share the comparisons.
`default_nettype none

module torus_roomiest (
  input  wire  [5:0]     ports_i,  // at most one of each dimension
  input  wire  [3*6-1:0] rooms_i,  // element k: the ports with a room above k + 1
  output logic [5:0]     port_o
);
  for (genvar p = 0; p < torus_pkg::Ports; p++) begin : g_port
    localparam logic [5:0] Before = 6'((1 << p / 2 * 2) - 1);  // the ports of other dimensions
    localparam logic [5:0] After  = 6'(-4 << p / 2 * 2);

    logic [5:0] roomier, as_roomy, rivals;

    always_comb begin
      {roomier, as_roomy} = {6'h00, 6'h3f};
      for (int k = 0; k < 3; k++) begin
        if (rooms_i[6*k+p]) as_roomy = as_roomy & rooms_i[6*k+:6];
        else                roomier  = roomier | rooms_i[6*k+:6];
      end
    end

    assign rivals    = (as_roomy & Before) | (roomier & After);
    assign port_o[p] = ports_i[p] && (ports_i & rivals) == '0;
  end
endmodule

`default_nettype wire
