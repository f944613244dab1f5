/* What the bench of one router can say of a failure. */
#include <string.h>

#include "tb/monitor/mismatch.h"
#include "tb/node/node_bench.h"
#include "tb/record/signals.h"

struct label node_bench_failed_signal(const struct node_bench *bench)
{
    const struct hardware *hardware = &bench->bfm.hardware;
    struct signal signal;
    if (!signals_first_difference(hardware, &bench->reference_pins, &bench->rtl_pins, NULL,
                                  &signal))
        return (struct label){"assertion"};
    return signal_label(hardware, signal);
}

void node_bench_write_failure(const struct node_bench *bench, FILE *text)
{
    const struct hardware *hardware = &bench->bfm.hardware;
    if (memcmp(&bench->rtl_pins, &bench->reference_pins, sizeof bench->rtl_pins) == 0)
        fprintf(text, "  found     %s\n\n", bench->assertion);
    else
        mismatch_write(&(struct mismatch){hardware, bench->reference, &bench->inputs,
                                          &bench->reference_pins, &bench->rtl_pins,
                                          .signal = node_bench_failed_signal(bench)},
                       text);
    registers_write(hardware, &bench->bfm.boot, text);
    bfm_write_events(&bench->bfm, text);
}
