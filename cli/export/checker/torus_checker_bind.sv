// Puts a torus_checker into every torus_node of a design. Icarus Verilog has no `bind`.
bind torus_node torus_checker #(
  .LinkBytes   (LinkBytes),
  .DynamicVcs  (DynamicVcs),
  .BufferTokens(BufferTokens),
  .InjectFifos (InjectFifos),
  .ReceiveFifos(ReceiveFifos),
  .Transfers   (Transfers),
  .Counters    (Counters),
  .Reliable    (Reliable),
  .Deposit     (Deposit),
  .Zones       (Zones),
  .Guard       (Guard),
  .Dimensions  (Dimensions),
  .MaxChunks   (MaxChunks),
  .FifoTokens  (FifoTokens),
  .Priority    (Priority),
  .Pipeline    (Pipeline),
  .Arbitration (Arbitration),
  .VcPolicy    (VcPolicy),
  .VcGroups    (VcGroups)
) u_checker (.*);
