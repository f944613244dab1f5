#include "tests/deadlock/kinds.h"

#include <stdlib.h>

#include "tests/deadlock/parts.h"

struct sorter {
    struct routes *routes;
    const uint32_t *parts;
    uint32_t *kind_by_traveller;
    struct kinds kinds;
};

static void sort(struct sorter *sorter, uint32_t number)
{
    struct routes *routes = sorter->routes;
    struct traveller traveller = traveller_at(routes, number);
    struct kind kind = {.buffer = buffer_of(traveller), .charged = traveller.charged};
    uint32_t part = sorter->parts[kind.buffer];
    struct step steps[MAX_STEPS];
    int count = steps_of(routes, traveller, steps);
    for (int i = 0; i < count; i++) {
        uint32_t next_part = sorter->parts[buffer_of(steps[i].after)];
        if (next_part == NO_PART)
            continue;
        uint32_t after = table_add(&routes->travellers, &steps[i].after);
        struct hop hop = {sorter->kind_by_traveller[after], steps[i].needed};
        if (next_part == part && (i == 0 || routes->problem->whole))
            kind.hops[kind.hop_count++] = hop;
        else
            table_add(&sorter->kinds.entries, &(struct entry){hop, traveller, (uint8_t)i});
    }
    if (part != NO_PART)
        sorter->kind_by_traveller[number] = table_add(&sorter->kinds.kinds, &kind);
}

struct kinds kinds_of(struct routes *routes, const uint32_t *parts)
{
    uint32_t travellers = routes->travellers.count;
    struct sorter sorter = {
        .routes = routes,
        .parts = parts,
        .kind_by_traveller = zeroed(travellers, sizeof(uint32_t)),
        .kinds.kinds = {.key_bytes = sizeof(struct kind), .row_bytes = sizeof(struct kind)},
        .kinds.entries = {.key_bytes = sizeof(struct hop), .row_bytes = sizeof(struct entry)},
    };
    /* A kind is made of those that are a hop closer. */
    for (uint32_t hops_left = 0, sorted = 0; sorted < travellers; hops_left++)
        for (uint32_t number = 0; number < travellers; number++)
            if (traveller_at(routes, number).hops_left == hops_left) {
                sort(&sorter, number);
                sorted++;
            }
    free(sorter.kind_by_traveller);
    return sorter.kinds;
}

void kinds_free(struct kinds *kinds)
{
    table_free(&kinds->kinds);
    table_free(&kinds->entries);
}
