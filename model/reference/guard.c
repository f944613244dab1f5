/* The starvation guard: rules S. Without it no ring is ever flagged, so it allows everything. */
#include "model/reference/router_state.h"

/* S1 */
static bool is_tick(const struct reference_router *router)
{
    uint32_t period = router->registers[REG_GUARD];
    return period > 0 && (router->now - router->guard.written) % period == 0;
}

/* S2. Gives the ring's port, or NONE. */
static int ring_of(const struct reference_router *router, const struct stored_packet *head)
{
    return head->malformed || !head->header.hints ? NONE : escape_port(router, head->header.hints);
}

/* S2, S4 */
static bool joins_flagged_ring(const struct reference_router *router, const struct queue *queue,
                               int ring)
{
    if (ring == NONE)
        return false;
    bool stays = ring == (queue->source ^ 1) && hardware_vc_is_bubble(&router->hardware, queue->vc);
    return !stays && (router->guard.raised[ring] || router->guard.held[ring]);
}

/* S6 */
static bool is_reserved(const struct reference_router *router, int port)
{
    const int *tokens = router->ports[port].tokens;
    if (!router->guard.raised[port])
        return false;
    if (!hardware_routes_in_order(&router->hardware))
        return tokens[ESCAPE_VC] >= 2 * MAX_CHUNKS;
    for (int index = 0; index < router->hardware.dynamic_vcs; index++)
        if (tokens[dynamic_vc_number(index)] < 2 * MAX_CHUNKS)
            return false;
    return true;
}

/* S6. The urgent heads are the starved ones and those with priority. */
bool guard_allows_escape(const struct reference_router *router, const struct request *request)
{
    if (!request->urgent && joins_flagged_ring(router, request->queue, request->port))
        return NO_BECAUSE(request->why, "S6", "it may not join the flagged ring of %p",
                          request->port);
    return true;
}

bool guard_allows_adaptive(const struct reference_router *router, const struct request *request)
{
    if (is_reserved(router, request->port))
        return NO_BECAUSE(request->why, "S6", "%p is reserved for a starved head", request->port);
    return true;
}

bool guard_allows_pick(const struct reference_router *router, const struct request *request)
{
    if (!request->urgent && router->guard.frozen)
        return NO_BECAUSE(request->why, "S6", "allocation is frozen for a starved head");
    return true;
}

/* S3, S4. Sets the flag in `raised` of the ring that a starved head has. */
static void age_queue(const struct reference_router *router, struct queue *queue, bool tick,
                      bool raised[PORTS])
{
    const struct stored_packet *head = head_of(router, queue);
    if (queue->age == STARVED && queue->ring != NONE)
        raised[queue->ring] = true;
    if (starts_now(router, queue) || !head || is_priority(router, queue)) {
        queue->age = FRESH;
    } else if (queue->age < DUE && tick) {
        queue->age++;
    } else if (queue->age == DUE) {
        queue->ring = ring_of(router, head);
        if (!joins_flagged_ring(router, queue, queue->ring))
            queue->age = STARVED;
    }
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

/* S3 to S6. A reliable link carries the flags in its acknowledgements instead (K15). */
void advance_guard(struct reference_router *router, const struct input_pins *inputs)
{
    struct guard *guard = &router->guard;
    bool tick = is_tick(router);
    bool raised[PORTS] = {false};
    for (int source = 0; source < source_count(router); source++)
        for (int vc = 0; vc < queue_count(router, source); vc++)
            age_queue(router, &router->sources[source].queues[vc], tick, raised);
    bool any_reserved = false;
    for (int port = 0; port < PORTS; port++) {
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
