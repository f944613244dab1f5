/* Pictures, through gnuplot. Its scripts are fixed, and all that users wrote reaches it as data. */
#ifndef TORUS_SIM_PLOT_PLOT_H
#define TORUS_SIM_PLOT_PLOT_H

#include "util/tools.h"

struct plot {
    char folder[PATH_MAX];
    struct new_file labels;
    struct new_file table; /* the one that is being written */
};

/* Draws `path`, which ends in .svg or .png, by share/torus/plots/`script`. Before that, `prepare`
 * writes the labels and tables. */
typedef torus_status plot_preparer(void *user, struct plot *plot);
torus_status plot_draw(const char *path, const char *script, plot_preparer *prepare, void *user);

/* The script finds these as label[1], label[2] and so on. */
void plot_label(struct plot *plot, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Opens `table`, for a CSV file of numbers that the script reads. */
torus_status plot_open_table(struct plot *plot, const char *name);

#endif
