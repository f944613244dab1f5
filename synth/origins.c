#include "synth/origins.h"

#include "util/fail.h"
#include "util/json.h"

enum { NO_CELL = -1 };

/* A net of the RTL. Equal signatures are sorted with drivers before what they drive. */
struct twin {
    uint64_t signature;
    int rank;
};

struct search {
    const struct circuit *rtl, *netlist;
    struct twin *twins;
    struct origin *origins;
    int count;
    int *drivers; /* the cell of each net of the netlist */
    int *queue;
};

static int twin_order(const void *left, const void *right)
{
    const struct twin *a = left;
    const struct twin *b = right;
    if (a->signature != b->signature)
        return a->signature < b->signature ? -1 : 1;
    return a->rank - b->rank;
}

static const struct twin *first_twin(const struct search *search, uint64_t signature)
{
    const struct twin *first = search->twins;
    for (int count = search->rtl->net_count; count > 0; count /= 2)
        if (first[count / 2].signature < signature) {
            first += count / 2 + 1;
            count--;
        }
    return first;
}

static void match(const struct search *search, uint64_t signature, struct origin *origin)
{
    const struct circuit *rtl = search->rtl;
    const struct twin *end = search->twins + rtl->net_count;
    const struct twin *twin = signature == CONSTANT_SIGNATURE ? end : first_twin(search, signature);
    if (twin < end && twin->signature == signature)
        origin->instance = rtl->nets[rtl->order[twin->rank]].instance;
    for (; twin < end && twin->signature == signature && !origin->signal; twin++)
        if (rtl->nets[rtl->order[twin->rank]].name)
            origin->signal = &rtl->nets[rtl->order[twin->rank]];
}

static bool is_output(const json_t *cell, const struct cell_type *type, const char *pin)
{
    for (int at = 0; at < MAX_GATE_OUTPUTS; at++)
        if (strcmp(type->outputs[at].pin, pin) == 0)
            return true;
    return is(json_object_get(cell, "port_directions"), pin, "output");
}

static void match_outputs(struct search *search, const json_t *cell)
{
    struct origin *origin = &search->origins[search->count];
    FOR_EACH_PAIR (pin, bits, origin->connections)
        FOR_EACH_ELEMENT (bit, is_output(cell, origin->type, pin) ? bits : NULL) {
            int net = circuit_net(search->netlist->instances, bit);
            search->drivers[net] = search->count;
            if (origin->instance == NO_INSTANCE)
                match(search, search->netlist->nets[net].signature, origin);
        }
}

/* Breadth first, from the cells that have an instance back to those that feed them. */
static void inherit(struct search *search)
{
    int queued = 0;
    for (int at = 0; at < search->count; at++)
        if (search->origins[at].instance != NO_INSTANCE)
            search->queue[queued++] = at;
    for (int next = 0; next < queued; next++) {
        const struct origin *reader = &search->origins[search->queue[next]];
        FOR_EACH_PAIR (pin, bits, reader->connections)
            FOR_EACH_ELEMENT (bit, bits) {
                int driver = search->drivers[circuit_net(search->netlist->instances, bit)];
                if (driver == NO_CELL || search->origins[driver].instance != NO_INSTANCE)
                    continue;
                search->origins[driver].instance = reader->instance;
                search->queue[queued++] = driver;
            }
    }
    for (int at = 0; at < search->count; at++)
        if (search->origins[at].instance == NO_INSTANCE)
            search->origins[at].instance = 0;
}

static torus_status find(struct search *search, const struct library *library)
{
    const struct circuit *rtl = search->rtl;
    const json_t *cells = json_object_get(search->netlist->instances[0].module, "cells");
    ALLOCATE(search->twins, rtl->net_count);
    ALLOCATE(search->origins, json_object_size(cells) + 1);
    ALLOCATE(search->drivers, search->netlist->net_count);
    ALLOCATE(search->queue, json_object_size(cells) + 1);
    for (int rank = 0; rank < rtl->net_count; rank++)
        search->twins[rank] = (struct twin){rtl->nets[rtl->order[rank]].signature, rank};
    qsort(search->twins, (size_t)rtl->net_count, sizeof *search->twins, twin_order);
    for (int net = 0; net < search->netlist->net_count; net++)
        search->drivers[net] = NO_CELL;

    FOR_EACH_PAIR (name, cell, cells) {
        const char *type = string(cell, "type");
        search->origins[search->count] = (struct origin){
            name,        type, cell_type_find(library, type), json_object_get(cell, "connections"),
            NO_INSTANCE, NULL};
        match_outputs(search, cell);
        search->count++;
    }
    inherit(search);
    return TORUS_OK;
}

torus_status origins_find(const struct circuit *rtl, const struct circuit *netlist,
                          const struct library *library, struct origin **origins, int *count)
{
    struct search search = {.rtl = rtl, .netlist = netlist};
    torus_status status = find(&search, library);
    free(search.twins);
    free(search.drivers);
    free(search.queue);
    *origins = search.origins;
    *count = search.count;
    return status;
}
