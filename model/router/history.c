/* The routers as they were in the last few cycles. A start shows two cycles after the choice that
 * led to it, so explaining one means looking back. */
#include "model/router/model_parts.h"

void history_lay_out(struct history *history, struct arena *arena, size_t nodes)
{
    for (size_t slot = 0; slot < HISTORY_CYCLES; slot++) {
        history->snapshots[slot] = arena_take(arena, nodes, sizeof(struct snapshot));
        history->taken[slot] = arena_take(arena, nodes, sizeof(bool));
    }
}

/* Gives false if there is nothing to explain at the node. */
static bool take_snapshot(const struct network *network, uint32_t node, size_t router_bytes,
                          struct snapshot *snapshot)
{
    const struct router *router = &network->routers[node];
    unsigned vcs = 0;
    for (size_t source = 0; source < MAX_SOURCES; source++)
        vcs |= router->sources[source].occupied;
    for (size_t port = 0; network->rules.reliable && port < PORTS; port++) {
        snapshot->halted_vcs[port] =
            receiver_halted_vcs(&network->links.ends[(size_t)node * PORTS + port].receiver);
        vcs |= snapshot->halted_vcs[port];
    }
    if (vcs)
        memcpy(&snapshot->router, router, router_bytes);
    return vcs != 0;
}

void history_record(struct history *history, const struct network *network, uint32_t node,
                    int64_t cycle)
{
    size_t slot = (size_t)(cycle % HISTORY_CYCLES);
    unsigned last_vc = (unsigned)hardware_vc_numbers(&network->settings->hardware) - 1;
    size_t used_bytes =
        offsetof(struct router, queues) + (queue_index(0, last_vc) + 1) * sizeof(struct queue);
    history->taken[slot][node] =
        take_snapshot(network, node, used_bytes, &history->snapshots[slot][node]);
}

const struct snapshot *history_at(const struct history *history, uint32_t node, int64_t cycle)
{
    if (cycle < 0)
        return NULL;
    size_t slot = (size_t)(cycle % HISTORY_CYCLES);
    return history->taken[slot][node] ? &history->snapshots[slot][node] : NULL;
}
