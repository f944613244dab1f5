// Puts a Verilated torus_node behind engine.h. Compiled with the RTL, when it is first used.
#include "tb/verilator/shim.h"

#include <algorithm>
#include <cerrno>
#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <memory>
#include <mutex>
#include <new>
#include <string>
#include <vector>

#include "Vtorus_node.h"
#if VM_TRACE
#include "verilated_fst_c.h"
#endif
#if VM_COVERAGE
#include "tb/verilator/shim_coverage.h"
#endif

extern "C" {
#include "model/common/ports.h"
#include "tb/engine/engine.h"
}

namespace
{

#ifdef TORUS_TOGGLES
constexpr bool counts_toggles = true;
#else
constexpr bool counts_toggles = false;
#endif

// Verilator reports through free functions, which know nothing of the router that they are about.
thread_local std::string stop_reason;

// Verilator's contexts share a pointer to the latest. Making, destroying and changing context touch
// it. The totals of coverage are under the same lock.
std::mutex contexts;
thread_local const routers *entered;

// For the state at power-up. Verilator's own generator has one seed for all threads, so they could
// only make their routers in turn.
thread_local uint64_t power_up_seed, power_up_draws;

struct fatal_error {
};

// A port's C++ type changes with its width, but it is always little-endian bytes.
template <size_t bytes, typename Port> void drive(Port &port, const void *value)
{
    static_assert(bytes <= sizeof port, "an input of torus_node is narrower than the spec says");
    std::memcpy(static_cast<void *>(&port), value, bytes);
}

template <size_t bytes, typename Port> void sample(const Port &port, void *value)
{
    static_assert(bytes <= sizeof port, "an output of torus_node is narrower than the spec says");
    std::memcpy(value, &port, bytes);
}

void drive_inputs(Vtorus_node &node, const input_pins &pins)
{
#define DRIVE(field, elements, bits)                                                               \
    drive<((elements) * (bits) + 7) / 8>(node.field##_i, &pins.field);
    TORUS_INPUT_PORT_TABLE(DRIVE, TORUS_LinkBytes, TORUS_InjectFifos, TORUS_ReceiveFifos)
#undef DRIVE
}

void sample_outputs(const Vtorus_node &node, output_pins &pins)
{
#define SAMPLE(number, field, elements, bits)                                                      \
    sample<((elements) * (bits) + 7) / 8>(node.field##_o, &pins.field);
    TORUS_OUTPUT_PORT_TABLE(SAMPLE, TORUS_LinkBytes, TORUS_VC_NUMBERS(TORUS_DynamicVcs),
                            TORUS_InjectFifos, TORUS_ReceiveFifos)
#undef SAMPLE
}

#if VM_COVERAGE
cover_totals totals;

size_t take_coverage(const cover_count **counts)
{
    std::lock_guard<std::mutex> alone(contexts);
    const std::vector<cover_count> &list = totals.take();
    *counts = list.data();
    return list.size();
}
#else
constexpr auto take_coverage = nullptr;
#endif

} // namespace

#if VM_COVERAGE
cover_declaration torus_shim_begin_cover()
{
    return {totals.wants_words(), nullptr, {}};
}

void torus_shim_declare_cover(const cover_declaration &declaration)
{
    totals.declare(declaration);
}
#endif

struct routers {
    VerilatedContext context;
    std::vector<std::unique_ptr<Vtorus_node>> nodes;
    bool is_one_batch = false;
#if VM_TRACE
    VerilatedFstC waveform;
    size_t first_shown = 0;
    uint64_t time = 0;
#endif
#if VM_COVERAGE
    std::deque<cover_counters> counters;

    ~routers()
    {
        for (cover_counters &of_node : counters)
            totals.close(of_node);
    }
#endif
};

// plugin.mk gives these three other names, and has the router's code call them.
QData VL_RAND_RESET_Q(int obits)
{
    // Random values would pass for toggles.
    return counts_toggles ? 0 : power_up_word(power_up_seed, power_up_draws++) & VL_MASK_Q(obits);
}

IData VL_RAND_RESET_I(int obits)
{
    return static_cast<IData>(VL_RAND_RESET_Q(obits));
}

WDataOutP VL_RAND_RESET_W(int obits, WDataOutP outwp)
{
    for (int bit = 0; bit < obits; bit += VL_EDATASIZE)
        outwp[bit / VL_EDATASIZE] = VL_RAND_RESET_I(std::min(obits - bit, VL_EDATASIZE));
    return outwp;
}

int torus_shim_printf(const char *format, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    int length = std::vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    // Standard output belongs to the results, so a $display goes to standard error.
    const char *error = std::strstr(text, "%Error: ");
    if (!error)
        std::fputs(text, stderr);
    else if (stop_reason.empty())
        stop_reason.assign(error + std::strlen("%Error: "),
                           std::strcspn(error, "\n") - std::strlen("%Error: "));
    return length;
}

void vl_stop(const char *filename, int linenum, const char * /*hier*/)
{
    if (stop_reason.empty())
        stop_reason = std::string(filename) + ":" + std::to_string(linenum) + ": $stop or $finish";
}

void vl_finish(const char *filename, int linenum, const char *hier)
{
    vl_stop(filename, linenum, hier);
}

void vl_fatal(const char *filename, int linenum, const char * /*hier*/, const char *msg)
{
    stop_reason =
        std::string(filename ? filename : "") + ":" + std::to_string(linenum) + ": " + msg;
    throw fatal_error{};
}

namespace
{

// Under the lock.
void enter(routers *all)
{
    Verilated::threadContextp(&all->context);
    entered = all;
}

#if VM_COVERAGE
void add_node(routers &all)
{
    cover_counters &counters = all.counters.emplace_back();
    totals.open(counters);
    try {
        all.nodes.push_back(std::make_unique<Vtorus_node>(&all.context));
    } catch (const std::bad_alloc &) {
        counters.clear(); // they went with the node
        throw;
    }
}

void collect_coverage(routers &all, size_t index, bool only_lines)
{
    if (counts_toggles)
        totals.collect(all.counters[index], only_lines);
}

size_t read_coverage(routers *all, cover_count *counts, size_t room)
{
    return totals.read(all->counters, counts, room);
}
#else
void add_node(routers &all)
{
    all.nodes.push_back(std::make_unique<Vtorus_node>(&all.context));
}

void collect_coverage(routers & /*all*/, size_t /*index*/, bool /*only_lines*/)
{
}

constexpr auto read_coverage = nullptr;
#endif

int batch(const rtl_engine * /*engine*/)
{
    return 1;
}

routers *create(const rtl_engine * /*engine*/, int count, uint64_t seed)
{
    std::unique_lock<std::mutex> alone(contexts);
    entered = nullptr;
    power_up_seed = seed;
    power_up_draws = 0;
    try {
        auto all = std::make_unique<routers>();
        all->context.threads(1);
        all->context.traceEverOn(VM_TRACE);
        all->context.randSeed(static_cast<int>(seed % INT32_MAX) + 1); // 0 would ask for any seed
        if (!VM_COVERAGE)
            alone.unlock();
        for (int node = 0; node < count; node++)
            add_node(*all);
        return all.release();
    } catch (const std::bad_alloc &) {
        return nullptr;
    }
}

void destroy(routers *all)
{
    std::lock_guard<std::mutex> alone(contexts);
    if (all)
        enter(all);
    delete all;
    entered = nullptr;
}

#if VM_TRACE
constexpr uint64_t half_cycle = HALF_CYCLE_NS;

// A router gets its name as it is made. The new one draws the random state that the old one did.
void rename_node(routers &all, const shown_router &shown)
{
    size_t index = static_cast<size_t>(shown.router);
    uint64_t draws = power_up_draws;
    power_up_draws = draws / all.nodes.size() * index;
    all.nodes[index] = std::make_unique<Vtorus_node>(&all.context, shown.scope);
    power_up_draws = draws;
}

void start_waveform(routers *all, const shown_router *shown, int count, int64_t cycle,
                    const char *path)
{
    std::lock_guard<std::mutex> alone(contexts);
    enter(all);
    all->first_shown = static_cast<size_t>(shown->router);
    all->is_one_batch = count > 1;
    all->time = 2 * half_cycle * static_cast<uint64_t>(cycle);
    try {
        for (int at = 0; at < count; at++) {
            if (shown[at].scope[0])
                rename_node(*all, shown[at]);
            all->nodes[static_cast<size_t>(shown[at].router)]->trace(&all->waveform, 99);
        }
    } catch (const std::bad_alloc &) {
        return;
    }
    all->waveform.set_time_resolution("1ns"); // it was made before the RTL named a time scale
    all->waveform.open(path);
    all->waveform.dump(all->time);
}

// The FST writer reports no errors. A disk that it has filled is still full as it closes the file.
bool end_waveform(routers *all)
{
    bool was_open = all->waveform.isOpen();
    errno = 0;
    all->waveform.close();
    return was_open && errno != ENOSPC && errno != EDQUOT && errno != EFBIG;
}

void dump(routers &all, size_t first)
{
    if (all.waveform.isOpen() && (all.is_one_batch || first == all.first_shown))
        all.waveform.dump(all.time += half_cycle);
}
#else
constexpr auto start_waveform = nullptr;
constexpr auto end_waveform = nullptr;

void dump(routers & /*all*/, size_t /*first*/)
{
}
#endif

// Routers tick in order, and a large network outgrows the caches. Verilator puts the RAMs last.
void prefetch_next(const routers &all, size_t index)
{
    constexpr size_t logic_bytes = 12288;
    constexpr size_t cache_line = 64;
    if (index + 1 == all.nodes.size())
        return;
    const char *logic = reinterpret_cast<const char *>(all.nodes[index + 1]->rootp);
    for (size_t at = 0; at < logic_bytes; at += cache_line)
        __builtin_prefetch(logic + at, 1, 2);
}

// Until a router stops, `stop` follows the one that is being evaluated.
void evaluate(routers &all, size_t index, CData clock, rtl_stop &stop)
{
    if (stop_reason.empty())
        stop.router = static_cast<int>(index);
    all.nodes[index]->clk_i = clock;
    all.nodes[index]->eval();
}

void take_edge(routers &all, size_t first, const input_pins *inputs, output_pins *outputs,
               rtl_stop &stop)
{
    size_t count = VM_TRACE && all.is_one_batch ? all.nodes.size() : 1;
    for (size_t at = 0; at < count; at++) {
        if (inputs[at].rst)
            collect_coverage(all, first + at, false);
        drive_inputs(*all.nodes[first + at], inputs[at]);
        evaluate(all, first + at, 0, stop);
    }
    dump(all, first);
    for (size_t at = 0; at < count; at++) {
        evaluate(all, first + at, 1, stop);
        if (inputs[at].rst) // what a reset toggles says nothing of the stimulus
            collect_coverage(all, first + at, true);
        sample_outputs(*all.nodes[first + at], outputs[at]);
    }
    dump(all, first);
}

rtl_stop tick(routers *all, int first, const input_pins *inputs, output_pins *outputs)
{
    if (entered != all) {
        std::lock_guard<std::mutex> alone(contexts);
        enter(all);
    }
    rtl_stop stop = {};
    stop_reason.clear();
    prefetch_next(*all, static_cast<size_t>(first));
    try {
        take_edge(*all, static_cast<size_t>(first), inputs, outputs, stop);
    } catch (const fatal_error &) {
        return {stop_reason.c_str(), stop.router};
    }
    return {stop_reason.empty() ? nullptr : stop_reason.c_str(), stop.router};
}

} // namespace

extern "C" __attribute__((visibility("default"))) const rtl_engine torus_plugin = {
    "verilator", "fst",          batch,        create,        destroy,
    tick,        start_waveform, end_waveform, take_coverage, read_coverage};
