#include "tb/monitor/monitor.h"

#include "tb/record/signals.h"
#include "util/fail.h"

torus_status monitor_init(struct monitor *monitor, struct monitor_settings settings)
{
    *monitor = (struct monitor){.settings = settings};
    return reference_new(&settings.hardware, &monitor->reference);
}

void monitor_release(struct monitor *monitor)
{
    reference_free(monitor->reference);
}

torus_status monitor_compare(struct monitor *monitor, const struct sample *sample)
{
    static const struct output_pins none;
    const struct output_pins *expected = &monitor->expected;
    struct output_pins *seen = &monitor->seen;
    if (!monitor->is_in_step)
        return TORUS_OK;
    *seen = sample->outputs;
    monitor->unknown = sample->unknown_outputs;
    if (!monitor->settings.sees_grants) {
        memcpy(seen->trace_grant, expected->trace_grant, sizeof seen->trace_grant);
        memset(monitor->unknown.trace_grant, 0, sizeof seen->trace_grant);
    }
    if (!monitor->settings.sees_tokens) {
        memcpy(seen->trace_tokens, expected->trace_tokens, sizeof seen->trace_tokens);
        memset(monitor->unknown.trace_tokens, 0, sizeof seen->trace_tokens);
    }
    if (memcmp(seen, expected, sizeof *seen) == 0 &&
        memcmp(&monitor->unknown, &none, sizeof none) == 0)
        return TORUS_OK;
    struct signal signal;
    signals_first_difference(&monitor->settings.hardware, expected, seen, &monitor->unknown,
                             &signal);
    monitor->signal = signal_label(&monitor->settings.hardware, signal);
    return TORUS_MISMATCH;
}

torus_status monitor_blame_bench(struct monitor *monitor, struct label signal, struct phrase fault)
{
    monitor->signal = signal;
    monitor->bench_fault = fault;
    return TORUS_BAD_INPUT;
}

bool monitor_failed_first(const struct monitor *one, const char *name, const struct monitor *other,
                          const char *other_name)
{
    bool is_mismatch = !one->bench_fault.text[0];
    return is_mismatch == !other->bench_fault.text[0] ? strverscmp(name, other_name) < 0
                                                      : is_mismatch;
}

/* SPEC N2 */
static torus_status reset(struct monitor *monitor)
{
    monitor->has_been_reset = monitor->is_in_step = monitor->is_booting = true;
    monitor->cycle = 0;
    monitor->inputs = (struct input_pins){.rst = 1};
    monitor->registers = (struct boot_registers){0};
    monitor->log = (struct packet_log){.departures = monitor->log.departures};
    return reference_tick(monitor->reference, &monitor->inputs, &monitor->expected);
}

torus_status monitor_clock(struct monitor *monitor, const struct sample *sample)
{
    const struct input_pins *inputs = &sample->inputs;

    /* A clock that starts high gives a first edge that the router may not have seen. */
    if (monitor->edges++ != 1 || !inputs->rst)
        TRY(monitor_compare(monitor, sample));
    if (inputs->rst)
        return reset(monitor);
    if (!monitor->is_in_step) {
        monitor->unchecked_cycles += !sample->unknown_inputs.rst;
        return TORUS_OK;
    }
    TRY(monitor_check_stimulus(monitor, sample));
    packet_log_watch(&monitor->log, &monitor->settings.hardware, monitor->cycle, inputs,
                     &monitor->expected);
    if (reference_tick(monitor->reference, inputs, &monitor->expected) != TORUS_OK)
        return monitor_blame_bench(monitor, label_of("undefined input"),
                                   reference_violation(monitor->reference));
    if (inputs->reg_write && inputs->reg_address < BOOT_REGISTERS) {
        monitor->registers.value[inputs->reg_address] = inputs->reg_data;
        monitor->is_booting = false;
    }
    monitor->inputs = *inputs;
    monitor->cycle++;
    monitor->cycles++;
    return TORUS_OK;
}
