#ifndef TORUS_TESTS_FUZZ_ROUND_TRIP_H
#define TORUS_TESTS_FUZZ_ROUND_TRIP_H

#include "model/settings/config.h"
#include "tests/fuzz/harness.h"

/* Resolves `config`. If that is accepted, claims that the settings file and the JSON that are
 * written of the run both give the same run again. */
bool resolves_and_reads_back(const torus_config *config, struct settings *settings);

#endif
