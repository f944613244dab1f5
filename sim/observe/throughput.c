/* Chunks over time, in spans that double as a run goes on. */
#include "sim/observe/observation_state.h"
#include <inttypes.h>

static void double_spans(struct throughput *throughput)
{
    struct span_chunks *spans = throughput->spans;
    for (size_t at = 0; at < THROUGHPUT_SPANS; at++) {
        struct span_chunks half = spans[at];
        spans[at] = (struct span_chunks){0};
        spans[at / 2].injected += half.injected;
        spans[at / 2].received += half.received;
    }
    throughput->doublings++;
}

static struct span_chunks *span_of(struct throughput *throughput, int64_t cycle)
{
    while (cycle >> throughput->doublings >= THROUGHPUT_SPANS)
        double_spans(throughput);
    return &throughput->spans[cycle >> throughput->doublings];
}

/* What a relay takes in and sends on does not count. */
void throughput_add(struct throughput *throughput, const struct departure *departure)
{
    const struct packet *packet = departure->packet;
    struct span_chunks *span = span_of(throughput, departure->cycle);
    if (departure->is_injected && departure->node == packet->source)
        span->injected += packet->header.chunks;
    if (departure->way == TO_RECEPTION && departure->node == packet->destination)
        span->received += packet->header.chunks;
}

/* A packet counts whole as it starts, so a span shorter than a packet would show spikes. */
void throughput_write(struct throughput *throughput, const struct network_settings *settings,
                      int64_t cycles, FILE *csv)
{
    const struct hardware *hardware = &settings->hardware;
    while (1L << throughput->doublings < hardware_full_beats(hardware))
        double_spans(throughput);
    const struct span_chunks *last = span_of(throughput, cycles);
    int64_t length = INT64_C(1) << throughput->doublings;
    double scale =
        (double)hardware_beats(hardware, 1) / (double)length / geometry_nodes(&settings->geometry);
    fputs("cycle,injected,received\n", csv);
    for (const struct span_chunks *span = throughput->spans; span <= last; span++)
        fprintf(csv, "%" PRId64 ",%.6g,%.6g\n", (span - throughput->spans) * length,
                (double)span->injected * scale, (double)span->received * scale);
}
