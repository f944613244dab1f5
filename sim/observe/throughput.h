/* Chunks over time, in spans that double as a run goes on. */
#ifndef TORUS_SIM_OBSERVE_THROUGHPUT_H
#define TORUS_SIM_OBSERVE_THROUGHPUT_H

#include <stdio.h>

#include "model/common/network_settings.h"
#include "model/router/observer.h"

enum { THROUGHPUT_SPANS = 128 };

/* Starts as zeros. */
struct throughput {
    int doublings;
    struct span_chunks {
        int64_t injected, received;
    } spans[THROUGHPUT_SPANS];
};

void throughput_add(struct throughput *throughput, const struct departure *departure);
void throughput_write(struct throughput *throughput, const struct network_settings *settings,
                      int64_t cycles, FILE *csv);

#endif
