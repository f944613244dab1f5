/* A passive monitor: the reference router beside one torus_node of somebody else's test bench. It
 * knows both the router and the bench by the pins alone, and tells the faults of the two apart. */
#ifndef TORUS_TB_MONITOR_MONITOR_H
#define TORUS_TB_MONITOR_MONITOR_H

#include "model/common/registers.h"
#include "model/reference/reference.h"
#include "tb/monitor/packet_log.h"

/* All pins in one cycle. A bit that is X or Z is 0 in the first two, and 1 in the others. */
struct sample {
    struct input_pins inputs;
    struct output_pins outputs;
    struct input_pins unknown_inputs;
    struct output_pins unknown_outputs;
};

struct monitor_settings {
    struct hardware hardware;
    bool sees_grants, sees_tokens; /* the trace port may be left out */
    bool allows_missing_beats;     /* for a bench that raises FRAMING on purpose */
};

struct monitor {
    struct monitor_settings settings;
    struct reference_router *reference;
    bool is_in_step;          /* with the router, which takes a reset */
    bool is_booting;          /* no register has been written since */
    int64_t cycle;            /* since the latest reset */
    struct input_pins inputs; /* of the cycle before */
    struct output_pins expected;
    struct boot_registers registers;
    struct packet_log log;
    bool has_been_reset;
    int64_t edges, cycles;    /* in all; the cycles are those that were checked outside reset */
    int64_t unchecked_cycles; /* outside reset, while it was not in step */

    /* After a failure */
    struct output_pins seen, unknown;
    struct label signal;
    struct phrase bench_fault; /* empty if the fault is the router's */
};

/* Release it even if this fails. */
torus_status monitor_init(struct monitor *monitor, struct monitor_settings settings);
void monitor_release(struct monitor *monitor);

/* A rising clock edge, with the pins as they were just before it. Gives TORUS_MISMATCH for a fault
 * of the router, and TORUS_BAD_INPUT for one of the bench. Neither sets torus_last_error(). */
torus_status monitor_clock(struct monitor *monitor, const struct sample *sample);

/* Only the comparison, for a last cycle that no edge ends. */
torus_status monitor_compare(struct monitor *monitor, const struct sample *sample);

/* Notes a fault of the bench, and gives TORUS_BAD_INPUT. */
torus_status monitor_blame_bench(struct monitor *monitor, struct label signal, struct phrase fault);

/* Of two that failed at one edge. A router's wrong output is its neighbour's wrong input in the
 * same cycle, so a mismatch comes before a fault of the bench. Then the lower name does. */
bool monitor_failed_first(const struct monitor *one, const char *name, const struct monitor *other,
                          const char *other_name);

/* stimulus.c: blames the bench for inputs that the reference router cannot judge by itself. */
torus_status monitor_check_stimulus(struct monitor *monitor, const struct sample *sample);

/* report.c: after a failure. `scope` and `time` are in the simulator's words. */
void monitor_write_report(const struct monitor *monitor, const char *scope, const char *time,
                          FILE *text);

#endif
