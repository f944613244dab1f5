/* Pictures, through gnuplot. Its scripts are fixed, and all that users wrote reaches it as data. */
#ifndef TORUS_SIM_PLOT_PLOT_H
#define TORUS_SIM_PLOT_PLOT_H

#include "util/tools.h"

struct plot {
    const char *path; /* ends in .svg or .png */
    char folder[PATH_MAX];
    FILE *labels;
    FILE *table; /* the one that is being written */
};

/* End it, by plot_draw or plot_abandon, if this succeeds. */
torus_status plot_begin(struct plot *plot, const char *path);

/* The script finds these as label[1], label[2] and so on. */
void plot_label(struct plot *plot, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Opens `table`, for a CSV file of numbers that the script reads. */
torus_status plot_open_table(struct plot *plot, const char *name);

/* Runs share/torus/plots/`script`. */
torus_status plot_draw(struct plot *plot, const char *script);
void plot_abandon(struct plot *plot);

#endif
