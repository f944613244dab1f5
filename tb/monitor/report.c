#include <inttypes.h>

#include "model/settings/config.h"
#include "tb/monitor/mismatch.h"
#include "tb/monitor/monitor.h"

/* Its first line is the cause, and the others are the remedy. */
static void write_bench_fault(const char *fault, FILE *text)
{
    const char *remedy = strchrnul(fault, '\n');
    fprintf(text,
            "  found     %.*s\n\nThe fault is in what drives the router, and not in the router.",
            (int)(remedy - fault), fault);
    for (const char *end; *remedy; remedy = end) {
        remedy += strspn(remedy, "\n ");
        end = strchrnul(remedy, '\n');
        fprintf(text, "\n%.*s", (int)(end - remedy), remedy);
    }
    fputs("\n\n", text);
}

void monitor_write_report(const struct monitor *monitor, const char *scope, const char *time,
                          FILE *text)
{
    const struct hardware *hardware = &monitor->settings.hardware;
    bool is_mismatch = !monitor->bench_fault.text[0];
    fprintf(text, "%s at cycle %" PRId64 ", %s, %s\n\n", is_mismatch ? "MISMATCH" : "BENCH FAULT",
            monitor->cycle, scope, monitor->signal.text);
    if (is_mismatch)
        mismatch_write(&(struct mismatch){hardware, monitor->reference, &monitor->inputs,
                                          &monitor->expected, &monitor->seen, &monitor->unknown,
                                          monitor->signal},
                       text);
    else
        write_bench_fault(monitor->bench_fault.text, text);
    registers_write(hardware, &monitor->registers, text);
    packet_log_write(&monitor->log, text);
    fprintf(text,
            "\nTime:       %s, at the end of the cycle. Cycle 0 follows the latest reset.\n"
            "Hardware:  ",
            time);
    struct rtl_parameter parameter;
    for (size_t at = 0; hardware_parameter(hardware, at, &parameter); at++)
        fprintf(text, " %s=%d", parameter.name, parameter.value);
    fputc('\n', text);
}
