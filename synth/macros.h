/* RAM macros, as their Liberty files describe them. */
#ifndef TORUS_SYNTH_MACROS_H
#define TORUS_SYNTH_MACROS_H

#include "synth/cells.h"
#include "synth/liberty_syntax.h"
#include "synth/ram_timing.h"
#include "util/paths.h"

struct macro {
    char name[CELL_NAME_BYTES];
    int depth, width;
    double area;
    struct ram_timing timing; /* of one write port and one read port */
};

/* Starts as zeros. The caller frees `list` in any case. */
struct macros {
    struct macro *list;
    int count;
    uint64_t hash; /* of the files */
};

/* Adds every cell of the file, or of the files. One that cannot stand for torus_ram is bad input.
 */
torus_status macros_add(struct macros *macros, const struct liberty *liberty);
torus_status macros_read(struct macros *macros, const struct paths *files);

#endif
