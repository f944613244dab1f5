/* What the routers of this process have covered of their RTL, in the runs that measure it. */
#ifndef TORUS_TB_VERILATOR_COVERAGE_H
#define TORUS_TB_VERILATOR_COVERAGE_H

#include "model/common/settings.h"
#include "tb/verilator/plugin.h"

struct coverage {
    char folder[PATH_MAX];            /* of the RTL */
    const struct cover_count *counts; /* valid until coverage is taken again */
    size_t size;
};

/* For the RTL and the hardware of `settings`, since it was last taken. No router may be running. */
torus_status coverage_take(const struct settings *settings, struct coverage *coverage);

/* As torus.f names it. */
const char *cover_file(const struct cover_count *count);

/* In the format that verilator_coverage reads. */
torus_status coverage_write(const struct coverage *coverage, const char *path);

#endif
