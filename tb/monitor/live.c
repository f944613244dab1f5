#include "tb/monitor/live.h"

#include <inttypes.h>

#include "model/common/ports.h"
#include "model/settings/table.h"
#include "tb/monitor/monitor.h"
#include "util/fail.h"

enum { REPORT_BYTES = 32768 };

struct checker {
    struct monitor monitor;
    struct sample sample;
    torus_status status;
    struct phrase refusal; /* of its parameters */
    char *scope;
};

/* A simulator calls these functions from one thread at a time. */
static const struct checker *first_failed;
static bool has_reported;
static char message[REPORT_BYTES];

static void note_failure(const struct checker *checker)
{
    if (!first_failed || monitor_failed_first(&checker->monitor, checker->scope,
                                              &first_failed->monitor, first_failed->scope))
        first_failed = checker;
}

/* Its memory lasts as long as the simulation. */
void *torus_checker_new(const struct logic_word *parameters, const char *scope)
{
    struct checker *checker = calloc(1, sizeof *checker);
    if (checker)
        checker->scope = strdup(scope);
    if (!checker || !checker->scope) {
        free(checker);
        return NULL;
    }
    struct hardware hardware;
    for (const struct setting *row = setting_table; row < setting_table + SETTING_COUNT; row++)
        if (row->parameter)
            *hardware_field(&hardware, row) = (int)parameters++->value;
    bool check_trace = parameters[0].value;
    bool allow_missing_beats = parameters[1].value;
    checker->status = monitor_init(
        &checker->monitor,
        (struct monitor_settings){hardware, check_trace, check_trace, allow_missing_beats});
    if (checker->status != TORUS_OK)
        checker->refusal = phrase_of("%s", torus_last_error());
    return checker;
}

/* Copies a port that begins at bit `first`, and gives the bit after it. */
static size_t unpack(const struct logic_word *pins, size_t first, struct pin_port port,
                     void *values, void *unknowns)
{
    enum { BITS = 32 };
    size_t width = (size_t)port.elements * (size_t)port.bits;
    for (size_t done = 0; done < width; done += 8) {
        const struct logic_word *word = &pins[(first + done) / BITS];
        size_t shift = (first + done) % BITS;
        uint64_t mask = width - done < 8 ? (1U << (width - done)) - 1 : UINT8_MAX;
        uint64_t unknown = ((uint64_t)word[1].unknown << BITS | word->unknown) >> shift & mask;
        uint64_t value = ((uint64_t)word[1].value << BITS | word->value) >> shift & mask;
        ((uint8_t *)values)[port.offset + done / 8] = (uint8_t)(value & ~unknown);
        ((uint8_t *)unknowns)[port.offset + done / 8] = (uint8_t)unknown;
    }
    return first + width;
}

static torus_status take_edge(struct checker *checker, const struct logic_word *pins)
{
    const struct hardware *hardware = &checker->monitor.settings.hardware;
    struct sample *sample = &checker->sample;
    size_t next = 0;
    for (int port = 0; port < INPUT_PORTS; port++)
        next = unpack(pins, next, input_port(hardware, port), &sample->inputs,
                      &sample->unknown_inputs);
    for (int port = 0; port < OUTPUT_PORTS; port++)
        next = unpack(pins, next, output_port(hardware, port), &sample->outputs,
                      &sample->unknown_outputs);
    return monitor_clock(&checker->monitor, sample);
}

int torus_checker_clock(void *handle, const struct logic_word *pins)
{
    struct checker *checker = handle;
    if (!checker)
        return 1;
    if (checker->status == TORUS_OK)
        checker->status = take_edge(checker, pins);
    if (checker->status != TORUS_OK)
        note_failure(checker);
    return checker->status != TORUS_OK;
}

/* Two mistakes of a bench that look like faults of the router. */
static void write_advice(const struct monitor *monitor, FILE *text)
{
    static const uint8_t none[sizeof monitor->seen.trace_tokens];
    if (monitor->bench_fault.text[0])
        return;
    if (monitor->cycles == 0 && memcmp(monitor->seen.trace_tokens, none, sizeof none) == 0)
        fputs("\nIf the checker's trace pins are open, connect them to the router's, or set "
              "CheckTrace to 0.\n",
              text);
    fputs("\nIf the bench changes inputs by blocking assignments at the clock edge, router and "
          "checker may\n"
          "have seen different values. Use <= there, or the falling edge.\n",
          text);
}

const char *torus_checker_report(const char *time)
{
    if (has_reported)
        return "";
    has_reported = true;
    FILE *text = first_failed ? fmemopen(message, sizeof message, "w") : NULL;
    if (!text)
        return "torus_checker: out of memory\n";
    if (first_failed->refusal.text[0]) {
        fprintf(text, "%s: %s\n", first_failed->scope, first_failed->refusal.text);
    } else {
        monitor_write_report(&first_failed->monitor, first_failed->scope, time, text);
        write_advice(&first_failed->monitor, text);
    }
    fclose(text);
    return message;
}

const char *torus_checker_summary(void *handle)
{
    const struct checker *checker = handle;
    if (!checker || first_failed)
        return torus_checker_report("the last edge");
    const struct monitor *monitor = &checker->monitor;
    if (monitor->cycles == 0)
        snprintf(message, sizeof message,
                 "NOT CHECKED: %s saw no reset that ended. rst_i must be 1 at a rising edge of "
                 "clk_i, and then 0.\n",
                 checker->scope);
    else
        snprintf(message, sizeof message,
                 "%s: checked %" PRId64 " cycles and %" PRId64 " packets\n", checker->scope,
                 monitor->cycles, monitor->log.departures);
    return message;
}

int torus_checker_has_passed(void *handle)
{
    const struct checker *checker = handle;
    return checker && !first_failed && checker->monitor.cycles > 0;
}
