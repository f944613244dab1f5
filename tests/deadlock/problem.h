/* The network and the traffic to search. */
#ifndef TORUS_TESTS_DEADLOCK_PROBLEM_H
#define TORUS_TESTS_DEADLOCK_PROBLEM_H

#include "model/common/settings.h"
#include "util/fail.h"

enum { MAX_SEARCHED_NODES = 64 };

enum service { DETERMINISTIC, ADAPTIVE, PRIORITY, SERVICES };

struct problem {
    struct settings settings;
    bool whole;      /* all buffers at once, not part by part */
    bool either_way; /* round each ring, whatever settings.network.hints says */
    bool sends[SERVICES];
    uint32_t order[MAX_SEARCHED_NODES]; /* each node's register */
};

/* From words such as "dims=4x4 buffer_tokens=16"; see docs/internals/deadlock.md. */
torus_status problem_read(const char *words, struct problem *problem);

#endif
