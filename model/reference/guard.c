/* The starvation guard: rules S. Without it no ring is ever flagged, so it allows everything. */
#include "model/reference/router_state.h"

/* S2, S4 */
static bool joins_flagged_ring(const struct reference_router *router, int source, int vc, int ring)
{
    bool stays = ring == (source ^ 1) && hardware_vc_is_bubble(&router->hardware, vc);
    return ring != NONE && !stays && (router->guard.raised[ring] || router->guard.held[ring]);
}

/* S6 */
static bool is_reserved(const struct reference_router *router, int port)
{
    const int *tokens = router->ports[port].tokens;
    int two_packets = 2 * router->hardware.max_chunks;
    if (!router->guard.raised[port])
        return false;
    if (!hardware_routes_in_order(&router->hardware))
        return tokens[ESCAPE_VC] >= two_packets;
    for (int index = 0; index < router->hardware.dynamic_vcs; index++)
        if (tokens[dynamic_vc_number(index)] < two_packets)
            return false;
    return true;
}

/* S6. The urgent heads are the starved ones and those with priority. */
bool guard_allows_escape(const struct reference_router *router, const struct request *request)
{
    int ring = request->port;
    if (!request->urgent && joins_flagged_ring(router, request->source, request->source_vc, ring))
        return NO_BECAUSE(request, "S6", "it may not join the flagged ring of %p", ring);
    return true;
}

bool guard_allows_adaptive(const struct reference_router *router, const struct request *request)
{
    return !is_reserved(router, request->port) ||
           NO_BECAUSE(request, "S6", "%p is reserved for a starved head", request->port);
}

/* S2 to S4. Gives the ring that the queue raises for the next cycle, or NONE. */
static int age_queue(struct reference_router *router, int source, int vc, bool tick)
{
    struct queue *queue = &router->sources[source].queues[vc];
    int raises = queue->state == STARVED ? queue->ring : NONE;
    if (!is_present(router, queue->waiting) || starts_now(router, queue) ||
        is_priority(router, source, vc)) {
        queue->state = FRESH;
    } else if (queue->state < DUE && tick) {
        queue->state++;
    } else if (queue->state == DUE) {
        unsigned hints = queue->waiting->malformed ? 0 : queue->waiting->header.hints;
        queue->ring = hints ? escape_port(router, hints) : NONE;
        if (!joins_flagged_ring(router, source, vc, queue->ring))
            queue->state = STARVED;
    }
    return raises;
}

/* S5: the flags of the ring of `port`, which leave by the opposite port. */
static unsigned flags_upstream(const struct reference_router *router, int port)
{
    unsigned flags = router->guard.held[port] | router->guard.raised[port];
    bool leaves_by_minus = port % 2 == 0;
    int end = leaves_by_minus ? 0 : register_byte(router, REG_LIMITS, port / 2);
    bool wraps = register_byte(router, REG_PLACE, port / 2) == end;
    return wraps ? (flags & 1) << 1 : flags;
}

/* S1, S3 to S6. A reliable link carries the flags in its acknowledgements instead (K15). */
void advance_guard(struct reference_router *router, const struct input_pins *inputs)
{
    struct guard *guard = &router->guard;
    uint32_t period = router->registers[REG_GUARD];
    bool tick = period > 0 && (router->now - guard->written) % period == 0;
    bool raised[PORTS] = {false};
    for (int source = 0; source < source_count(router); source++)
        for (int vc = 0; vc < queue_count(router, source); vc++) {
            int ring = age_queue(router, source, vc, tick);
            if (ring != NONE)
                raised[ring] = true;
        }
    bool any_reserved = false;
    for (int port = 0; port < port_count(router); port++) {
        any_reserved |= is_reserved(router, port);
        guard->upstream[port ^ 1] = flags_upstream(router, port);
        guard->raised[port] = raised[port];
        if (!router->hardware.reliable) {
            router->next.link_guard |= (uint16_t)(guard->upstream[port ^ 1] << 2 * (port ^ 1));
            guard->held[port] = pin_pair(inputs->link_guard, port);
        }
    }
    guard->frozen = any_reserved && (tick || guard->frozen);
}
