/* What the parts of a sweep share. */
#ifndef TORUS_CLI_SWEEP_SWEEP_STATE_H
#define TORUS_CLI_SWEEP_SWEEP_STATE_H

#include "cli/sweep/axes.h"
#include "cli/sweep/point.h"

/* One value of each axis. */
struct sweep_case {
    json_t *points; /* one, or a curve's by load */
    double top;     /* the load at its bound, if the sweep chooses the load */
};

struct sweep {
    const torus_config *config;
    const struct sweep_request *request;
    struct settings first; /* of the first case */
    struct axes axes;
    struct sweep_case *cases;
    bool has_unlike_defaults;
    int64_t runs, planned, failures;
};

/* cases.c */
torus_status sweep_prepare(struct sweep *sweep);

/* A case's settings, and those for its runs. The caller frees `*config`, also after a failure. */
torus_status sweep_case_config(const struct sweep *sweep, size_t number, torus_config **config);
torus_status sweep_run_config(const struct sweep *sweep, size_t number, torus_config **config);

/* Puts the case's values before the last report. */
torus_status sweep_blame(const struct sweep *sweep, size_t number, torus_status status);

/* area.c */
torus_status area_check(const torus_config *config, const struct settings *settings);
torus_status area_add(const struct sweep *sweep);

/* table.c */
void table_write_csv(const struct sweep *sweep, FILE *out);
torus_status table_write_json(const struct sweep *sweep, bool is_complete, FILE *out);

/* picture.c */
torus_status sweep_check_picture(const struct sweep *sweep);
torus_status sweep_draw(struct sweep *sweep);

#endif
