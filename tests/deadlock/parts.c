#include "tests/deadlock/parts.h"

#include <stdlib.h>

/* Row `from` is the set of buffers that it waits for. */
struct waits {
    uint32_t buffers;
    bool *cells;
};

static bool *row(struct waits waits, uint32_t from)
{
    return &waits.cells[from * waits.buffers];
}

static struct waits direct_waits(const struct routes *routes)
{
    uint32_t buffers = buffer_count(routes->problem);
    struct waits waits = {buffers, zeroed(buffers, buffers * sizeof(bool))};
    for (uint32_t number = 0; number < routes->travellers.count; number++) {
        struct traveller traveller = traveller_at(routes, number);
        struct step steps[MAX_STEPS];
        if (traveller.source != INJECTION && steps_of(routes, traveller, steps))
            row(waits, buffer_of(traveller))[buffer_of(steps[0].after)] = true;
    }
    return waits;
}

/* Warshall's algorithm. */
static void add_indirect_waits(struct waits waits)
{
    for (uint32_t via = 0; via < waits.buffers; via++)
        for (uint32_t from = 0; from < waits.buffers; from++)
            if (row(waits, from)[via])
                for (uint32_t to = 0; to < waits.buffers; to++)
                    row(waits, from)[to] |= row(waits, via)[to];
}

static uint32_t number_cycles(const struct routes *routes, uint32_t *parts)
{
    struct waits waits = direct_waits(routes);
    add_indirect_waits(waits);
    uint32_t count = 0;
    for (uint32_t first = 0; first < waits.buffers; first++) {
        if (parts[first] != NO_PART || !row(waits, first)[first])
            continue;
        count++;
        for (uint32_t other = first; other < waits.buffers; other++)
            if (row(waits, first)[other] && row(waits, other)[first])
                parts[other] = count;
    }
    free(waits.cells);
    return count;
}

static uint32_t join_all(const struct routes *routes, uint32_t *parts)
{
    uint32_t count = 0;
    for (uint32_t number = 0; number < routes->travellers.count; number++)
        if (traveller_at(routes, number).source != INJECTION)
            count = parts[buffer_of(traveller_at(routes, number))] = 1;
    return count;
}

uint32_t *parts_of(const struct routes *routes, uint32_t *count)
{
    uint32_t *parts = zeroed(buffer_count(routes->problem), sizeof *parts);
    *count = routes->problem->whole ? join_all(routes, parts) : number_cycles(routes, parts);
    return parts;
}
