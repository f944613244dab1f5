/* What the bench of one router can say of a failure. */
#include <inttypes.h>
#include <string.h>

#include "tb/node/node_bench.h"
#include "tb/record/signals.h"

struct label node_bench_failed_signal(const struct node_bench *bench)
{
    const struct hardware *hardware = &bench->bfm.hardware;
    struct signal signal;
    if (!signals_first_difference(hardware, &bench->reference_pins, &bench->rtl_pins, &signal))
        return (struct label){"assertion"};
    return signal_label(hardware, signal);
}

static void explain_queue(const void *reference, int source, int vc, FILE *text)
{
    fputs("  model     ", text);
    reference_explain(reference, source, vc, text);
    fputc('\n', text);
}

void node_write_rule(struct label signal, FILE *text)
{
    signal.text[strcspn(signal.text, "[")] = '\0';
    fprintf(text, "  rule      %s\n\n", reference_rule_of(signal.text));
}

void node_bench_write_failure(const struct node_bench *bench, FILE *text)
{
    if (memcmp(&bench->rtl_pins, &bench->reference_pins, sizeof bench->rtl_pins) == 0) {
        fprintf(text, "  found     %s\n\n", bench->assertion);
    } else {
        signals_write_differences(&bench->bfm.hardware, "model", &bench->reference_pins, "RTL",
                                  &bench->rtl_pins, text);
        fputs("\nEvery pin agreed until now, and both routers had the same inputs.\n\n", text);
        signals_explain_grants(&bench->reference_pins, &bench->rtl_pins, explain_queue,
                               bench->reference, text);
        if (bench->rtl_pins.reg_data != bench->reference_pins.reg_data && bench->inputs.reg_read)
            fprintf(text, "  read      register %d, in the cycle before\n",
                    bench->inputs.reg_address);
        node_write_rule(node_bench_failed_signal(bench), text);
    }
    bfm_write_registers(&bench->bfm, text);
    bfm_write_events(&bench->bfm, text);
}
