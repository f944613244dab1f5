/* The routers as they were in the last few cycles. A start shows two cycles after the choice that
 * led to it, so explaining one means looking back. */
#include "model/router/model_parts.h"

void history_lay_out(struct history *history, struct arena *arena, size_t nodes)
{
    for (size_t slot = 0; slot < HISTORY_CYCLES; slot++)
        history->snapshots[slot] = arena_take(arena, nodes, sizeof(struct snapshot));
}

void history_record(struct history *history, const struct network *network, uint32_t node,
                    int64_t cycle)
{
    struct snapshot *snapshot = &history->snapshots[cycle % HISTORY_CYCLES][node];
    const struct router *router = &network->routers[node];
    unsigned vcs = 0;
    for (size_t source = 0; source < MAX_SOURCES; source++)
        vcs |= router->sources[source].occupied;
    for (size_t port = 0; network->rules.reliable && port < PORTS; port++) {
        snapshot->halted_vcs[port] =
            receiver_halted_vcs(&network->links.ends[(size_t)node * PORTS + port].receiver);
        vcs |= snapshot->halted_vcs[port];
    }
    unsigned last_vc = (unsigned)hardware_vc_numbers(&network->settings->hardware) - 1;
    size_t used_bytes =
        offsetof(struct router, queues) + (queue_index(0, last_vc) + 1) * sizeof(struct queue);
    snapshot->is_taken = vcs != 0;
    if (snapshot->is_taken)
        memcpy(&snapshot->router, router, used_bytes);
}

const struct snapshot *history_at(const struct history *history, uint32_t node, int64_t cycle)
{
    if (cycle < 0)
        return NULL;
    const struct snapshot *snapshot = &history->snapshots[cycle % HISTORY_CYCLES][node];
    return snapshot->is_taken ? snapshot : NULL;
}
