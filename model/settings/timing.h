/* How long packets take when nothing is in their way. */
#ifndef TORUS_SETTINGS_TIMING_H
#define TORUS_SETTINGS_TIMING_H

#include "settings.h"

/* SPEC Z2, K16 */
int64_t idle_latency(const struct settings *settings, int chunks, int hops);

/* The idle latency of the largest packet on the longest path, with the hosts' pauses. */
int64_t crossing_cycles(const struct settings *settings);

#endif
