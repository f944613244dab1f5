/* The routers as they were in the last few cycles. A start shows two cycles after the choice that
 * led to it, so explaining one means looking back. */
#include "model/router/model_parts.h"

void history_lay_out(struct history *history, struct arena *arena, size_t nodes)
{
    for (size_t slot = 0; slot < HISTORY_CYCLES; slot++)
        history->snapshots[slot] = arena_take(arena, nodes, sizeof(struct snapshot));
}

static void record_node(struct history *history, const struct network *network, uint32_t node,
                        int64_t cycle)
{
    const struct router *router = &network->routers[node];
    size_t *count = &history->counts[cycle % HISTORY_CYCLES];
    struct snapshot *snapshot = &history->snapshots[cycle % HISTORY_CYCLES][*count];
    bool is_needed = false;
    for (unsigned source = 0; source < MAX_SOURCES; source++)
        for (uint64_t occupied = router->sources[source].occupied; occupied; is_needed = true) {
            unsigned queue = queue_index(source, take_lowest(&occupied));
            snapshot->router.queues[queue] = router->queues[queue];
        }
    for (size_t port = 0; network->rules.reliable && port < PORTS; port++) {
        snapshot->halted_vcs[port] =
            receiver_halted_vcs(&network->links.ends[(size_t)node * PORTS + port].receiver);
        is_needed |= snapshot->halted_vcs[port] != 0;
    }
    if (!is_needed)
        return;
    memcpy(&snapshot->router, router, offsetof(struct router, queues));
    snapshot->node = node;
    ++*count;
}

void history_record(struct history *history, const struct network *network, const uint32_t *nodes,
                    size_t count, int64_t cycle)
{
    history->counts[cycle % HISTORY_CYCLES] = 0;
    for (size_t at = 0; at < count; at++)
        record_node(history, network, nodes[at], cycle);
}

const struct snapshot *history_at(const struct history *history, uint32_t node, int64_t cycle)
{
    for (size_t at = 0; cycle >= 0 && at < history->counts[cycle % HISTORY_CYCLES]; at++)
        if (history->snapshots[cycle % HISTORY_CYCLES][at].node == node)
            return &history->snapshots[cycle % HISTORY_CYCLES][at];
    return NULL;
}
