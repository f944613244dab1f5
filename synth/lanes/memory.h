/* Only torus-netlist has this folder's code, and it ends if memory runs out. */
#ifndef TORUS_SYNTH_LANES_MEMORY_H
#define TORUS_SYNTH_LANES_MEMORY_H

#include <stdio.h>
#include <stdlib.h>

#include "torus/torus.h"
#include "util/bytes.h"

static inline void *allocated(void *memory)
{
    if (!memory) {
        fputs("out of memory", stderr);
        exit(TORUS_SYSTEM);
    }
    return memory;
}

#define NEW_ARRAY(type, count) ((type *)allocated(calloc((size_t)(count) + 1, sizeof(type))))

/* Gives the list's new item, to be filled in. */
#define NEW_ITEM(type, list) (*(type *)allocated(bytes_extend(&(list), sizeof(type))))

#endif
