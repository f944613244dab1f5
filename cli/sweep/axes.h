/* The settings that a sweep varies, and their values. */
#ifndef TORUS_CLI_SWEEP_AXES_H
#define TORUS_CLI_SWEEP_AXES_H

#include "cli/sweep/sweep.h"
#include "model/settings/table.h"

enum { MAX_CASES = 100000 };

struct axis {
    const struct setting *setting;
    json_t *values; /* strings, which need not be UTF-8 */
};

struct axes {
    struct axis axes[MAX_AXES];
    int count;
    bool has_curves; /* load=auto, which is no axis */
    size_t cases;
};

/* Release them also after a failure. */
torus_status axes_parse(const struct sweep_request *request, struct axes *axes);
void axes_release(struct axes *axes);

/* The last axis changes fastest. */
size_t axes_place(const struct axes *axes, size_t number, int axis);
const char *axes_value(const struct axes *axes, size_t number, int axis);

/* Its axis, or -1. */
int axes_find(const struct axes *axes, const char *key);

/* "link_bytes 8, zones off", without the axis `left_out`. */
struct phrase axes_name(const struct axes *axes, size_t number, int left_out);

#endif
