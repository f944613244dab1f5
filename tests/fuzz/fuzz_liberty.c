/* A Liberty file, as a library of cells and as RAM macros. */
#include <math.h>
#include <stdlib.h>

#include "synth/liberty.h"
#include "synth/macros.h"
#include "tests/fuzz/harness.h"

static void claim_cells_are_sound(const struct liberty *file)
{
    struct library library;
    if (accepted(liberty_read_cells(file, 1, &library), TORUS_BAD_INPUT, "cells.lib")) {
        CLAIM(library_nand(&library) && library_smallest(&library, 1, TRUTH_A));
        CLAIM(library.gate_delay_ns > 0);
        for (const struct cell_type *type = library.types; type < library.types + library.count;
             type++) {
            CLAIM(strcmp(cell_type_find(&library, type->name)->name, type->name) == 0);
            CLAIM(isfinite(type->area));
        }
    }
    free(library.types);
}

static void claim_macros_are_sound(const struct liberty *file)
{
    struct macros macros = {0};
    if (accepted(macros_add(&macros, file), TORUS_BAD_INPUT, "cells.lib"))
        for (const struct macro *macro = macros.list; macro < macros.list + macros.count; macro++) {
            CLAIM(macro->depth > 0 && macro->width > 0 && macro->area > 0);
            for (int edge = 0; edge < CLOCK_EDGES; edge++)
                CLAIM(!macro->timing.reads_on[edge] ||
                      isfinite(macro->timing.access[edge][TYPICAL_POINT]));
        }
    free(macros.list);
}

void fuzz(char *text, size_t size)
{
    struct liberty file;
    if (accepted(liberty_parse("cells.lib", strndup(text, size), &file), TORUS_BAD_INPUT,
                 "cells.lib")) {
        claim_cells_are_sound(&file);
        claim_macros_are_sound(&file);
        liberty_write_merged((struct liberty[]){file, file}, 2, capture());
    }
    liberty_release(&file);
}
