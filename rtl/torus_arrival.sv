// Reads the packets that come off a link, and says in which VC each beat is stored (L2, L3).
`default_nettype none

module torus_arrival #(
  parameter  int LinkBytes  = 8,
  parameter  int DynamicVcs = 2,
  parameter  int VcPolicy   = 0,
  parameter  int VcGroups   = 1,
  parameter  int MaxChunks  = 8,
  parameter  int Priority   = 1,
  localparam int DataBits   = 8 * LinkBytes
) (
  input  wire                            clk_i,
  input  wire                            rst_i,
  input  wire torus_pkg::setup_t         setup_i,
  input  wire  [5:0]                     port_i,
  input  wire                            link_valid_i,
  input  wire  [DataBits-1:0]            link_data_i,
  input  wire torus_pkg::verdict_t       verdict_i,
  output logic [torus_pkg::FlagBits-1:0] flags_o,
  output logic                           header_end_o,  // with head_o, and the first store_o
  output torus_pkg::head_t               head_o,
  output logic                           store_o,
  output logic [DataBits-1:0]            beat_o,
  output logic [3:0]                     vc_o           // stays until the next header
);
  localparam int         HeaderBeats = LinkBytes < 8 ? 8 / LinkBytes : 1;
  localparam logic [3:0] NoVc        = 4'hf;

  logic        partway, take, store, framing, unused_packet_end;
  logic [63:0] header;
  logic [3:0]  header_vc, vc_q;
  logic [12:0] header_flags;

  assign take    = link_valid_i || partway;
  assign framing = (partway && !link_valid_i) || verdict_i.missing_beat;
  assign flags_o = header_flags | 13'(framing) << torus_pkg::FramingBit;
  wire unused_fields = ^verdict_i;

  torus_framer #(.LinkBytes(LinkBytes), .MaxChunks(MaxChunks)) u_framer (
    .clk_i,
    .rst_i       (rst_i || verdict_i.rejected),
    .take_i      (take),
    .shift_i     (1'b1),
    .data_i      (link_data_i),
    .partway_o   (partway),
    .header_end_o,
    .header_o    (header),
    .packet_end_o(unused_packet_end),
    .store_o     (store)
  );

  torus_header_check #(
    .DynamicVcs(DynamicVcs),
    .VcPolicy  (VcPolicy),
    .VcGroups  (VcGroups),
    .MaxChunks (MaxChunks),
    .Priority  (Priority)
  ) u_check (
    .setup_i,
    .port_i,
    .valid_i (header_end_o && !verdict_i.rejected),
    .header_i(header),
    .head_o,
    .vc_o    (header_vc),
    .flags_o (header_flags)
  );

  // On a narrow link the first beat has to wait for the rest of the header, which names its VC.
  if (HeaderBeats > 1) begin : g_narrow
    logic [HeaderBeats-2:0] stored_q;
    always_ff @(posedge clk_i) stored_q <= rst_i ? '0 : (HeaderBeats - 1)'({stored_q, store});
    assign store_o = stored_q[HeaderBeats-2];
    assign beat_o  = header[DataBits-1:0];
  end else begin : g_wide
    assign store_o = store;
    assign beat_o  = link_data_i;
  end

  assign vc_o = !header_end_o ? vc_q : verdict_i.rejected ? NoVc : header_vc;
  always_ff @(posedge clk_i) vc_q <= vc_o;
endmodule

`default_nettype wire
