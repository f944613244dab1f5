#ifndef TORUS_FUZZ_ROUND_TRIP_H
#define TORUS_FUZZ_ROUND_TRIP_H

#include "config.h"
#include "harness.h"

/* Resolves `config`. If that is accepted, claims that the settings file and the JSON that are
 * written of the run both give the same run again. */
bool resolves_and_reads_back(const torus_config *config, struct settings *settings);

#endif
