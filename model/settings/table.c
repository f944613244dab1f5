#include "model/settings/table.h"

#include <assert.h>

#include "model/settings/config.h"
#include "util/words.h"

#define FIELD(name, its_kind)                                                                      \
    .offset = offsetof(struct settings, name), .size = sizeof(((struct settings *)0)->name),       \
    .kind = (its_kind)
#define RANGE(from, to) .least = (from), .most = (to)
#define NAMES(...) .choices = ((const char *const[]){__VA_ARGS__, NULL})
#define COUNT(name, from, to) FIELD(name, KIND_INT), RANGE(from, to), .placeholder = "N"
#define LARGE(name, from, to) FIELD(name, KIND_INT64), RANGE(from, to), .placeholder = "N"
#define PERCENT(name, from) FIELD(name, KIND_INT), RANGE(from, 100), .placeholder = "PERCENT"
#define CHOICE(name, ...) FIELD(name, KIND_CHOICE), NAMES(__VA_ARGS__), .placeholder = "NAME"
#define REAL(name, to, what) FIELD(name, KIND_REAL), RANGE(0, to), .placeholder = (what)
#define OUTPUT .commands = FOR_RUNS, .is_incidental = true, .is_for_one_run = true
#define PATH(name, what) FIELD(name, KIND_PATH), .placeholder = (what)
#define FILES(name) FIELD(name, KIND_PATHS), .placeholder = "FILE"
#define OPTIONAL(name) .parameter = (name), .is_optional = true
#define OF_JOBS .commands = FOR_RUNS, .only_work = WORK_MESSAGES
#define ANY_NETWORK .networks = ON_TOPOLOGIES_TOO
#define TOPOLOGY .networks = ON_TOPOLOGIES_ALONE

/* torus_checker.sv hands the parameters over in the order of their rows. */
// clang-format off
const struct setting setting_table[] = {
    {.heading = "Hardware",
     .key = "preset", .kind = KIND_PRESET, NAMES("none", "bgl", "noc", "fast", "mini"), .placeholder = "NAME",
     .initial = "none", .commands = FOR_HARDWARE | FOR_ROUTE,
     .help = "Other defaults: bgl is IBM's machine, noc a router for a network on a chip, fast has the "
             "shortest hops, and mini the least area"},
    {.key = "link_bytes", COUNT(network.hardware.link_bytes, 1, MAX_LINK_BYTES),
     NAMES("1", "2", "4", "8", "16", "32"),
     .initial = "8", .commands = FOR_HARDWARE | FOR_ROUTE, .parameter = "LinkBytes", ANY_NETWORK,
     .help = "Bytes in a beat, which a link moves in a cycle"},
    {.key = "link", CHOICE(network.hardware.reliable, "direct", "reliable"),
     .initial = "direct", .commands = FOR_HARDWARE | FOR_ROUTE, .parameter = "Reliable",
     .help = "Tokens on side wires, or all in band with CRC and retransmission"},
    {.key = "dynamic_vcs", COUNT(network.hardware.dynamic_vcs, 0, MAX_VCS - 2),
     .initial = "2", .commands = FOR_HARDWARE | FOR_ROUTE, .parameter = "DynamicVcs",
     .help = "Adaptive virtual channels, beside the escape and priority VCs"},
    {.key = "buffer_tokens", COUNT(network.hardware.buffer_tokens, 2, MAX_BUFFER_TOKENS),
     .initial = "32", .commands = FOR_HARDWARE | FOR_ROUTE, .parameter = "BufferTokens",
     .too_small = " for a bubble channel\n"
                  "  A packet may enter a ring only with room for two full packets: 2 x max_chunks tokens.",
     .help = "Each VC's buffer, in tokens of 32 bytes; at least twice max_chunks"},
    {.key = "inject_fifos", COUNT(network.hardware.inject_fifos, 1, MAX_INJECT_PORTS - 1),
     .initial = "6", .commands = FOR_HARDWARE, .parameter = "InjectFifos", ANY_NETWORK,
     .help = "Injection FIFOs, beside the priority FIFO"},
    {.key = "receive_fifos", COUNT(network.hardware.receive_fifos, 1, MAX_RECEIVE_PORTS - 1),
     NAMES("1", "2", "3", "4", "5", "6", "12"),
     .initial = "6", .commands = FOR_HARDWARE, .parameter = "ReceiveFifos", ANY_NETWORK,
     .help = "Reception FIFOs, beside the priority FIFO"},
    {.key = "transfers", COUNT(network.hardware.transfers, 1, 4),
     .initial = "2", .commands = FOR_HARDWARE, .parameter = "Transfers", ANY_NETWORK,
     .help = "Packets that one input sends to links at once"},
    {.key = "counters", CHOICE(network.hardware.counters, "off", "on"),
     .initial = "on", .commands = FOR_HARDWARE, .parameter = "Counters",
     .help = "Packet and chunk counters on the register bus"},
    {.key = "deposit", CHOICE(network.hardware.deposit, "off", "on"),
     .initial = "on", .commands = FOR_HARDWARE, .parameter = "Deposit",
     .help = "Broadcast along a line"},
    {.key = "zones", CHOICE(network.hardware.zones, "off", "on"),
     .initial = "on", .commands = FOR_HARDWARE, .parameter = "Zones",
     .help = "Favour the longest dimension, which pays on a torus with unequal sides"},
    {.key = "guard", CHOICE(network.hardware.guard, "off", "on"),
     .initial = "on", .commands = FOR_HARDWARE, .parameter = "Guard",
     .help = "Bound the time that a packet can wait"},
    {.key = "vc_policy",
     CHOICE(network.hardware.vc_policy, "any", "oodet", "dbbm", "iodet", "xordet", "xoradap", "voqsw",
            "voqnet"),
     .initial = "any", .commands = FOR_HARDWARE | FOR_ROUTE, .parameter = "VcPolicy",
     .help = "Which of the dynamic VCs a packet may take"},
    {.key = "vc_groups", COUNT(network.hardware.vc_groups, 1, MAX_VCS - 2), NAMES("1", "2", "4", "8"),
     .commands = FOR_HARDWARE | FOR_ROUTE, .parameter = "VcGroups",
     .help = "The classes into which xoradap splits the dynamic VCs; by default as many as fit"},
    {.key = "dimensions", COUNT(network.hardware.dimensions, 1, DIMENSIONS),
     .initial = "3", .commands = FOR_HARDWARE | FOR_ROUTE, OPTIONAL("Dimensions"),
     .help = "The dimensions that have ports: X, X and Y, or all three"},
    {.key = "max_chunks", COUNT(network.hardware.max_chunks, 1, MAX_CHUNKS), NAMES("1", "2", "4", "8"),
     .initial = "8", .commands = FOR_HARDWARE | FOR_ROUTE, OPTIONAL("MaxChunks"),
     .help = "The longest packet, in chunks of 32 bytes"},
    {.key = "fifo_tokens", COUNT(network.hardware.fifo_tokens, 1, 128),
     .initial = "32", .commands = FOR_HARDWARE | FOR_ROUTE, OPTIONAL("FifoTokens"),
     .help = "Each injection and reception FIFO, in tokens; at least max_chunks"},
    {.key = "priority", CHOICE(network.hardware.priority, "off", "on"),
     .initial = "on", .commands = FOR_HARDWARE, OPTIONAL("Priority"),
     .help = "The priority VC and its FIFOs"},
    {.key = "pipeline", CHOICE(network.hardware.pipeline, "deep", "short"),
     .initial = "deep", .commands = FOR_HARDWARE | FOR_ROUTE, OPTIONAL("Pipeline"),
     .help = "With short, a hop takes three cycles fewer, at a slower clock"},
    {.key = "arbitration", CHOICE(network.hardware.arbitration, "backlog", "oldest"),
     .initial = "backlog", .commands = FOR_HARDWARE, OPTIONAL("Arbitration"),
     .help = "Who wins a port: the longest queue, or the oldest packet"},
    {.key = "clock_mhz", REAL(network.clock_mhz, 100000, "MHZ"),
     .initial = "0", .commands = FOR_RUNS | FOR_ROUTE, ANY_NETWORK,
     .help = "A clock, for results in nanoseconds and MB/s too; 0 for none"},
    {.key = "rtl", PATH(input.rtl, "DIR"), .commands = FOR_HARDWARE & ~FOR_DIFF,
     .help = "A folder from torus export, in place of the installed RTL; its torus.ini is read too"},
    {.key = "netlist", CHOICE(run.netlist, "off", "on"), .initial = "off", .commands = FOR_RUNS,
     .help = "Simulate the gates that Yosys makes of the RTL, in its place; fast on many nodes"},

    {.heading = "Network",
     .key = "dims", FIELD(network.geometry, KIND_DIMS), .placeholder = "XxYxZ",
     .initial = "4x4x4", .commands = FOR_RUNS | FOR_ROUTE | FOR_TOPO,
     .help = "The shape; an m makes an axis a mesh, as in 8x8x4m"},
    {.key = "link_delay", COUNT(network.link_delay, 1, MAX_LINK_DELAY),
     .initial = "1", .commands = FOR_RUNS | FOR_ROUTE, ANY_NETWORK,
     .help = "Cycles on the wire; 1 adds no flip-flop"},
    {.key = "routing",
     CHOICE(network.routing, "adaptive", "deterministic", "mixed", "min", "val", "ugal-l", "ugal-g", "par",
            "pb", "crt", "res"),
     .initial = "adaptive", .commands = FOR_RUNS, ANY_NETWORK,
     .help = "How packets are routed; mixed is half of each. A dimension-order vc_policy makes it "
             "deterministic. Those from min on are a dragonfly's"},
    {.key = "hints", CHOICE(network.hints, "auto", "plus", "minus"),
     .initial = "auto", .commands = FOR_RUNS | FOR_ROUTE,
     .help = "Which way packets go round a ring; auto is the shortest"},
    {.key = "inject_share", PERCENT(network.inject_share, 0),
     .initial = "0", .commands = FOR_RUNS,
     .help = "Contested grants that injection wins from traffic in transit"},
    {.key = "break_rule",
     CHOICE(network.break_rule, "none", "no-bubble", "true-size", "free-entry", "free-turn"),
     .initial = "none", .commands = FOR_SIM,
     .help = "Break a rule in the model, to see the deadlock that it prevents"},
    {.key = "bit_error_rate", REAL(network.bit_error_rate, 1, "RATE"),
     .initial = "0", .commands = FOR_RUNS,
     .help = "The chance that a data bit flips on a reliable link, such as 1e-6"},
    {.key = "dead_link", FIELD(network.dead_links, KIND_LINKS), .placeholder = "X,Y,Z:+x",
     .initial = "none", .commands = FOR_RUNS | FOR_ROUTE,
     .help = "A link that is dead in both directions; may be repeated"},
    {.key = "dead_node", FIELD(network.dead_nodes, KIND_NODES), .placeholder = "X,Y,Z",
     .initial = "none", .commands = FOR_RUNS | FOR_ROUTE,
     .help = "A node that is dead, with its links; may be repeated"},

    {.heading = "Other topologies",
     .key = "topology", FIELD(network.topology, KIND_TOPOLOGY), .placeholder = "NAME:SIZE",
     .initial = "none", .commands = FOR_SIM | FOR_TOPO, TOPOLOGY,
     .help = "A network with no RTL behind it, in place of the torus of dims"},
    {.key = "switching",
     CHOICE(network.fabric.switching, "cut-through", "store-and-forward", "wormhole", "circuit"),
     .initial = "cut-through", .commands = FOR_SIM, TOPOLOGY,
     .help = "How a packet passes a topology's routers"},
    {.key = "escape", CHOICE(network.fabric.escape, "bubble", "dateline"), .commands = FOR_SIM,
     TOPOLOGY,
     .help = "What keeps its rings free of deadlock; by default the bubble, but for wormhole"},
    {.key = "vcs", COUNT(network.fabric.vcs, 1, MAX_TOPOLOGY_VCS), .commands = FOR_SIM, TOPOLOGY,
     .help = "Virtual channels on each of its links, escape included; by default chosen for the "
             "routing"},
    {.key = "vc_tokens", COUNT(network.fabric.vc_tokens, 1, 4096), .initial = "32", .commands = FOR_SIM,
     TOPOLOGY,
     .help = "The buffer of each, in tokens of 32 bytes"},
    {.key = "speedup", COUNT(network.fabric.speedup, 1, 8), .initial = "1", .commands = FOR_SIM,
     TOPOLOGY,
     .help = "How many times as fast as a link its crossbars are"},
    {.key = "global_delay", COUNT(network.fabric.global_delay, 1, MAX_LINK_DELAY),
     .initial = "100", .commands = FOR_SIM, TOPOLOGY,
     .help = "Cycles on a dragonfly's links between groups"},
    {.key = "global_tokens", COUNT(network.fabric.global_tokens, 1, 4096),
     .initial = "128", .commands = FOR_SIM, TOPOLOGY,
     .help = "The buffer of each VC on those links"},

    {.heading = "Work",
     .key = "traffic", FIELD(traffic, KIND_TRAFFIC), .placeholder = "PATTERN",
     NAMES("uniform", "transpose", "bitrev", "bitcomp", "shuffle", "tornado", "neighbor",
           "randperm", "shift:DX,DY,DZ", "hotspot:X,Y,Z", "next-group", "alltoall", "linefill",
           "halo", "broadcast", "broadcast-tree", "allreduce", "allgather", "reducescatter",
           "pingpong", "none"),
     .initial = "uniform", .commands = FOR_RUNS, .only_work = WORK_AT_LOAD | WORK_FINITE | WORK_NONE,
     ANY_NETWORK,
     .help = "Who sends to whom; those before alltoall are steady, the others finite. With "
             "none, a program sends through the library"},
    {.key = "trace", PATH(input.trace, "FILE"), .commands = FOR_RUNS, .only_work = WORK_FILES,
     ANY_NETWORK,
     .help = "Replay a CSV file with the columns cycle,source,destination,bytes, or a .goal schedule"},
    {.key = "flows", PATH(input.flows, "FILE"), .commands = FOR_RUNS, .only_work = WORK_FLOWS, ANY_NETWORK,
     .help = "Steady traffic from a CSV file with the columns source,destination,load"},
    {.key = "map", FIELD(input.map, KIND_MAP), .placeholder = "MAP",
     .initial = "xyz", .commands = FOR_RUNS, .only_work = WORK_OF_RANKS, ANY_NETWORK,
     .help = "Where the ranks of a trace, flow table, halo or collective are placed"},
    {.key = "ranks_per_node", COUNT(traffic.ranks_per_node, 1, MAX_RANKS_PER_NODE),
     .initial = "1", .commands = FOR_RUNS, .only_work = WORK_OF_RANKS, ANY_NETWORK,
     .help = "Ranks that share a node's router; the map calls their axis t"},
    {.key = "load", REAL(traffic.load, PORTS, "RATE"),
     .initial = "0.3", .commands = FOR_RUNS, .only_work = WORK_AT_LOAD, ANY_NETWORK,
     .help = "Beats that a node offers in a cycle; 1 is one link's rate"},
    {.key = "burst_duty", PERCENT(traffic.burst_duty, 1),
     .initial = "100", .commands = FOR_RUNS, .only_work = WORK_STEADY, ANY_NETWORK,
     .help = "Time in which a source is on; it offers all of its load then"},
    {.key = "burst_cycles", COUNT(traffic.burst_cycles, 1, 1000000),
     .initial = "1000", .commands = FOR_RUNS, .only_work = WORK_STEADY, ANY_NETWORK,
     .help = "The mean time for which it stays on"},
    {.key = "hot_share", PERCENT(traffic.hot_share, 0),
     .initial = "100", .commands = FOR_RUNS, .only_work = WORK_HOTSPOT, ANY_NETWORK,
     .help = "Nodes that send to the hot spot; the others send uniform traffic"},
    {.key = "background_load", REAL(traffic.background_load, PORTS, "RATE"),
     .initial = "0", .commands = FOR_RUNS, .only_work = WORK_HOTSPOT, ANY_NETWORK,
     .help = "The load of each of those others"},
    {.key = "chunks", FIELD(traffic.chunk_sizes, KIND_CHUNKS), .placeholder = "SIZES",
     .initial = "8", .commands = FOR_RUNS | FOR_ROUTE, .only_work = WORK_STEADY | WORK_FINITE,
     ANY_NETWORK,
     .help = "Packet sizes, in chunks of 32 bytes"},
    {.key = "warmup", LARGE(traffic.warmup, 0, MAX_CYCLE), .commands = FOR_RUNS, .only_work = WORK_STEADY,
     ANY_NETWORK,
     .help = "Cycles before steady traffic is measured; by default chosen for the network"},
    {.key = "cycles", LARGE(traffic.cycles, 1, MAX_CYCLE), .commands = FOR_RUNS, .only_work = WORK_STEADY,
     ANY_NETWORK,
     .help = "Cycles over which it is measured; by default chosen for the network"},
    {.key = "packets", COUNT(traffic.packets, 1, 1000000),
     .initial = "1", .commands = FOR_RUNS, .only_work = WORK_FINITE, ANY_NETWORK,
     .help = "Packets for each pair of nodes in alltoall, each line in linefill, or each message "
             "of other finite traffic"},
    {.key = "bytes", FIELD(traffic.bytes, KIND_BYTES), RANGE(1, INT64_C(16) << 30), .placeholder = "SIZE",
     .commands = FOR_RUNS, .only_work = WORK_SIZED, ANY_NETWORK,
     .help = "In place of packets: a collective's whole vector, or the message of a halo or broadcast"},
    {.key = "algorithm", CHOICE(traffic.algorithm, "doubling", "bucket"),
     .commands = FOR_RUNS, .only_work = WORK_ALGORITHMS, ANY_NETWORK,
     .help = "For allreduce, allgather and reducescatter; by default doubling, or with bytes the one "
             "that should be faster"},
    {.key = "priority_share", PERCENT(traffic.priority_share, 0),
     .initial = "0", .commands = FOR_RUNS,
     .help = "Packets sent on the priority VC"},
    {.key = "deposit_share", PERCENT(traffic.deposit_share, 0),
     .initial = "0", .commands = FOR_RUNS, .only_work = WORK_AT_LOAD | WORK_ALLTOALL | WORK_TRACE,
     .help = "Packets sent along a line, which leave a copy at each node"},
    {.key = "malformed_share", PERCENT(traffic.malformed_share, 0),
     .initial = "0", .commands = FOR_RUNS, .only_work = WORK_LOSSY,
     .help = "Packets whose header is corrupted on purpose"},
    {.key = "sender_duty", PERCENT(traffic.sender_duty, 1),
     .initial = "100", .commands = FOR_RUNS,
     .help = "Cycles in which a sender has the next beat of its packet"},
    {.key = "receiver_duty", PERCENT(traffic.receiver_duty, 1),
     .initial = "100", .commands = FOR_RUNS,
     .help = "Cycles in which a receiver is ready"},
    {.key = "send_overhead", COUNT(traffic.send_overhead, 0, 1000000),
     .initial = "0", .commands = FOR_RUNS, .only_work = WORK_OF_HOSTS,
     .help = "Cycles that a host spends on each packet before it is injected"},
    {.key = "receive_overhead", COUNT(traffic.receive_overhead, 0, 1000000),
     .initial = "0", .commands = FOR_RUNS, .only_work = WORK_OF_HOSTS,
     .help = "Cycles that a host spends on each packet after its last beat"},
    {.key = "seed", LARGE(network.seed, 0, INT64_C(999999999999999999)),
     .initial = "1", .commands = FOR_RUNS, ANY_NETWORK,
     .help = "Fixes every random choice"},

    {.heading = "Checkpoints and failures",
     .key = "fail_node", FIELD(job.failures, KIND_FAILURES), .placeholder = "X,Y,Z@CYCLE",
     .initial = "none", OF_JOBS,
     .help = "A node that fails in that cycle, so that the job restarts without it; may be repeated"},
    {.key = "midplane", FIELD(job.midplane, KIND_DIMS), .placeholder = "XxYxZ", .initial = "8x8x8", OF_JOBS,
     .help = "The unit that a restart can skip"},
    {.key = "checkpoint_every", LARGE(job.checkpoint_every, 0, MAX_CYCLE), .initial = "0", OF_JOBS,
     .help = "Cycles of work from one checkpoint to the next; 0 for none"},
    {.key = "checkpoint_cycles", LARGE(job.checkpoint_cycles, 0, MAX_CYCLE), .initial = "0", OF_JOBS,
     .help = "What a checkpoint takes once the network has drained"},
    {.key = "restart_cycles", LARGE(job.restart_cycles, 0, MAX_CYCLE), .initial = "0", OF_JOBS,
     .help = "What a restart takes before the routers boot"},

    {.heading = "Run",
     .key = "engine", CHOICE(run.engine, "model", "rtl", "cosim"),
     .initial = "model", .commands = FOR_SIM, ANY_NETWORK,
     .help = "What is simulated; the command torus cosim chooses cosim"},
    {.key = "check", CHOICE(run.check, "quick", "rules", "all"), .commands = FOR_RUNS, ANY_NETWORK,
     .help = "By default quick for the model, else all; rules runs the checkers, but does not "
             "compare RTL and model"},
    {.key = "rtl_nodes", FIELD(run.rtl_nodes, KIND_BOX), .placeholder = "X,Y,Z:X,Y,Z",
     .initial = "all", .commands = FOR_COSIM,
     .help = "Two corners of a box: only its nodes run as RTL too, driven by the model's pins"},
    {.key = "qualify", CHOICE(run.qualify, "off", "on"),
     .initial = "on", .commands = FOR_COSIM, .is_incidental = true,
     .help = "After a run that passes, give RTL that differs from the installed one the qualifying "
             "runs"},
    {.key = "threads", COUNT(run.threads, 1, MAX_THREADS), .commands = FOR_RUNS, .is_incidental = true,
     ANY_NETWORK,
     .help = "Threads for one run, for each MPI rank or for a sweep; by default chosen for the network"},
    {.key = "record", PATH(output.record, "FILE"), OUTPUT,
     .help = "Record every pin on every cycle, for torus diff"},
    {.key = "failure_dir", PATH(output.failure_dir, "DIR"),
     .initial = "torus-failure", OUTPUT, ANY_NETWORK,
     .help = "Where a failed run leaves its settings and waveform"},
    {.key = "waveform", FIELD(output.waveform, KIND_WAVEFORM), .placeholder = "FILE",
     .initial = "failure", OUTPUT,
     .help = "Dump the RTL's signals in the whole run; by default only a failure leaves a waveform, "
             "and none skips that too"},
    {.key = "waveform_nodes", FIELD(output.waveform_nodes, KIND_BOX), .placeholder = "X,Y,Z:X,Y,Z",
     .initial = "0,0,0", OUTPUT,
     .help = "Two corners of the box of nodes that the waveform shows"},

    /* A run refuses these on a topology, but a sweep has uses of its own for some. */
    {.heading = "Observing a run",
     .key = "plot", PATH(output.plot, "FILE"), .commands = FOR_RUNS, .is_incidental = true, ANY_NETWORK,
     .help = "Draw a picture, as .svg or .png, and keep its data beside it"},
    {.key = "link_csv", PATH(output.link_csv, "FILE"), OUTPUT, ANY_NETWORK,
     .help = "Write each link's use and token stalls"},
    {.key = "message_csv", PATH(output.message_csv, "FILE"), OUTPUT, .only_work = WORK_MESSAGES,
     ANY_NETWORK,
     .help = "Write each message's time"},
    {.key = "timeline", PATH(output.timeline, "FILE"), OUTPUT, ANY_NETWORK,
     .help = "Write what each link does when, as JSON for Perfetto"},
    {.key = "follow", LARGE(output.follow, 0, INT64_C(999999999999999999)), OUTPUT, ANY_NETWORK,
     .help = "Report the path of the packet with this id, and where and why it waited"},

    {.heading = "Synthesis",
     .key = "target", CHOICE(synth.target, "asic", "generic", "xilinx", "ecp5", "ice40"),
     .initial = "asic", .commands = FOR_SYNTH | FOR_RUNS,
     .help = "Standard cells with area and timing, plain gates, or an FPGA's LUTs; ice40 is also "
             "placed and routed"},
    {.key = "liberty", FILES(synth.liberty), .commands = FOR_SYNTH | FOR_RUNS,
     .help = "The cell library for asic, in place of osu018; repeat it for a library in several "
             "files"},
    {.key = "ram_liberty", FILES(synth.ram_liberty), .commands = FOR_SYNTH,
     .help = "A RAM macro to build the RAMs from, in place of an estimate; may be repeated"},
    {.key = "ram_access_ns", REAL(synth.ram_access_ns, 1000, "NS"), .initial = "0", .commands = FOR_SYNTH,
     .help = "The time from a clock edge to a RAM's read data; 0 takes the estimate's or the "
             "macros'"},
    {.key = "interface", CHOICE(synth.interface, "off", "on"), .initial = "off", .commands = FOR_SYNTH,
     .help = "Also measure what the network interface of torus_axis_node adds"},
};
// clang-format on

static_assert(sizeof setting_table / sizeof *setting_table == SETTING_COUNT, "count the settings");

#define SMALL_NODE                                                                                 \
    "inject_fifos", "1", "receive_fifos", "1", "transfers", "1", "counters", "off", "deposit",     \
        "off", "zones", "off", "guard", "off"

/* A name, and then keys and their values in turn. */
// clang-format off
static const char *const *const presets[] = {
    (const char *const[]){"bgl", "link_bytes", "1", "link", "reliable", "receive_fifos", "12",
                          "zones", "off", "guard", "off", "clock_mhz", "175", NULL},
    (const char *const[]){"noc", SMALL_NODE, NULL},
    (const char *const[]){"fast", "pipeline", "short", "arbitration", "oldest", NULL},
    (const char *const[]){"mini", SMALL_NODE, "dimensions", "2", "priority", "off",
                          "pipeline", "short", "link_bytes", "4", "dynamic_vcs", "1",
                          "max_chunks", "1", "buffer_tokens", "2", "fifo_tokens", "2", NULL},
};
// clang-format on

const struct setting *setting_find(const char *key)
{
    for (size_t index = 0; index < SETTING_COUNT; index++)
        if (same_name(setting_table[index].key, key))
            return &setting_table[index];
    return NULL;
}

bool setting_names_path(const struct setting *setting, const char *text)
{
    return setting->kind == KIND_PATH || setting->kind == KIND_PATHS ||
           (setting->kind == KIND_WAVEFORM && strchr(text, '.')) ||
           (setting->kind == KIND_MAP && map_name_parse(text).kind == MAP_FILE);
}

const char *setting_path(const struct setting *setting, const struct settings *settings, int index)
{
    const void *field = (const char *)settings + setting->offset;
    if (setting->kind == KIND_PATHS)
        return index < ((const struct paths *)field)->count ? paths_at(field, index) : NULL;
    return index == 0 && setting_names_path(setting, field) && *(const char *)field ? field : NULL;
}

const char *preset_value(const char *preset, const struct setting *setting)
{
    for (size_t index = 0; index < sizeof presets / sizeof *presets; index++)
        for (const char *const *pair = presets[index] + 1; *pair; pair += 2)
            if (same_name(presets[index][0], preset) && same_name(pair[0], setting->key))
                return pair[1];
    return NULL;
}

unsigned work_kind(const struct settings *settings)
{
    static const unsigned kinds[PATTERN_FLOWS + 1] = {[PATTERN_HOTSPOT] = WORK_HOTSPOT,
                                                      [PATTERN_ALLTOALL] = WORK_ALLTOALL,
                                                      [PATTERN_LINEFILL] = WORK_LINEFILL,
                                                      [PATTERN_HALO] = WORK_PLACED,
                                                      [PATTERN_BROADCAST] = WORK_BROADCAST,
                                                      [PATTERN_BROADCAST_TREE] = WORK_PLACED,
                                                      [PATTERN_ALLREDUCE] = WORK_ALGORITHMS,
                                                      [PATTERN_ALLGATHER] = WORK_ALGORITHMS,
                                                      [PATTERN_REDUCESCATTER] = WORK_ALGORITHMS,
                                                      [PATTERN_PINGPONG] = WORK_PINGPONG,
                                                      [PATTERN_NONE] = WORK_NONE,
                                                      [PATTERN_TRACE] = WORK_TRACE,
                                                      [PATTERN_GOAL] = WORK_GOAL,
                                                      [PATTERN_FLOWS] = WORK_FLOWS};
    unsigned kind = kinds[settings->traffic.pattern];
    return kind ? kind : WORK_OTHER_STEADY;
}

bool setting_fits_work(const struct setting *setting, const struct settings *settings)
{
    return !setting->only_work || (setting->only_work & work_kind(settings));
}

int *hardware_field(struct hardware *hardware, const struct setting *setting)
{
    return (void *)((char *)hardware +
                    (setting->offset - offsetof(struct settings, network.hardware)));
}
