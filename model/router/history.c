#include "history.h"

void history_lay_out(struct history *history, struct arena *arena, size_t nodes)
{
    for (size_t slot = 0; slot < HISTORY_CYCLES; slot++) {
        history->routers[slot] = arena_take(arena, nodes, sizeof(struct router));
        history->occupied[slot] = arena_take(arena, nodes, sizeof(bool));
    }
}

static bool is_occupied(const struct router *router)
{
    unsigned occupied = 0;
    for (size_t source = 0; source < MAX_SOURCES; source++)
        occupied |= router->sources[source].occupied;
    return occupied != 0;
}

void history_record(struct history *history, const struct network *network, int64_t cycle)
{
    size_t slot = (size_t)(cycle % HISTORY_CYCLES);
    unsigned last_vc = (unsigned)hardware_vc_numbers(&network->settings->hardware) - 1;
    size_t used_bytes =
        offsetof(struct router, queues) + (queue_index(0, last_vc) + 1) * sizeof(struct queue);
    for (uint32_t node = 0; node < network->nodes; node++) {
        history->occupied[slot][node] = is_occupied(&network->routers[node]);
        if (history->occupied[slot][node])
            memcpy(&history->routers[slot][node], &network->routers[node], used_bytes);
    }
}

const struct router *history_router(const struct history *history, uint32_t node, int64_t cycle)
{
    if (cycle < 0)
        return NULL;
    size_t slot = (size_t)(cycle % HISTORY_CYCLES);
    return history->occupied[slot][node] ? &history->routers[slot][node] : NULL;
}
