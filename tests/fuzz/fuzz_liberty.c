/* A Liberty file. */
#include <math.h>
#include <stdlib.h>

#include "harness.h"
#include "liberty.h"

static size_t count_of(char character, const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += *text == character;
    return count;
}

void fuzz(char *text, size_t size)
{
    size = strnlen(text, size);
    size_t lines = count_of('\n', text);
    liberty_tidy(text);
    CLAIM(strlen(text) == size && count_of('\n', text) == lines);

    struct library library;
    if (accepted(liberty_parse("cells.lib", text, &library), TORUS_BAD_INPUT, "cells.lib")) {
        CLAIM(library_nand(&library) && library_smallest(&library, 1, TRUTH_A));
        for (const struct cell_type *type = library.types; type < library.types + library.count;
             type++) {
            CLAIM(strcmp(cell_type_find(&library, type->name)->name, type->name) == 0);
            CLAIM(isfinite(type->area));
        }
    }
    free(library.types);
}
