#include "model/common/pins.h"
#include "model/router/crossing.h"
#include "model/router/header_check.h"
#include "model/router/network.h"
#include "model/router/route.h"

enum { FIRST_LAP = 1, SECOND_LAP = 2, NO_RING = PORTS };

void guard_lay_out(struct guard *guard, struct arena *arena,
                   const struct network_settings *settings, size_t nodes)
{
    guard->period = guard_period(settings);
    guard->next_tick = guard->period ? guard->period - 1 : NEVER; /* SPEC S1, G1 */
    if (!guard->period)
        return;
    guard->watches = arena_take(arena, nodes, sizeof *guard->watches);
    calendar_lay_out(&guard->reviews, arena, nodes);
    calendar_lay_out(&guard->freezes, arena, nodes);
    delay_line_lay_out(&guard->flags, arena, nodes * PORTS * ((size_t)settings->link_delay + 1));
}

void guard_find_wraps(struct network *network, uint32_t node)
{
    const struct boot_registers *boot = &network->injectors[node].boot;
    for (unsigned port = 0; port < PORTS; port++) {
        uint8_t end = port % 2 ? 0 : register_byte(boot, REG_LIMITS, port / 2);
        if (register_byte(boot, REG_PLACE, port / 2) == end)
            network->guard.watches[node].wrapping_ports |= (uint8_t)bit(port);
    }
}

void guard_hold(struct network *network, int64_t cycle, uint32_t node, unsigned port,
                unsigned flags)
{
    struct notice notice = {cycle, node, .place = (uint8_t)port, .tokens = (uint8_t)flags};
    if (network->rules.reliable) /* they have crossed the link already, in an acknowledgement */
        delay_line_send(&network->guard.flags, notice);
    else
        notify(network, LINE_GUARD_FLAGS, notice);
}

void guard_refresh(struct network *network, int64_t cycle, uint32_t node, unsigned source,
                   unsigned vc)
{
    struct router *router = &network->routers[node];
    struct watch *watch = &network->guard.watches[node];
    uint16_t others = (uint16_t)~bit(vc);
    router->sources[source].aged &= others;
    if (!(watch->due[source] & bit(vc)))
        return;
    router->starved[source] &= others;
    watch->due[source] &= others;
    watch->next_starved[source] &= others;
    calendar_set(&network->guard.reviews, node, cycle + 1);
}

void guard_check_freeze(struct network *network, uint32_t node)
{
    calendar_set(&network->guard.freezes, node, network->now);
}

static void wake_all_sources(struct network *network, uint32_t node)
{
    wheel_wake(&network->wheel, network->now, node, bit(network->rules.priority_source + 1) - 1);
}

static void take_flags(struct network *network)
{
    struct guard *guard = &network->guard;
    const struct notice *notice;
    while ((notice = delay_line_take(&guard->flags, network->now))) {
        struct watch *watch = &guard->watches[notice->node];
        unsigned change = pin_pair(watch->held, notice->place) ^ notice->tokens;
        watch->held ^= (uint16_t)(change << 2 * notice->place);
        calendar_set(&guard->reviews, notice->node, network->now);
    }
}

static void send_flags(struct network *network, uint32_t node, unsigned port, unsigned flags)
{
    uint32_t neighbor = network->routers[node].neighbor[port];
    if (network->rules.reliable)
        link_set_flags(link_end_at(network, node, port), flags);
    else if (neighbor != NO_NEIGHBOR)
        guard_hold(network, network->now + network->settings->link_delay, neighbor, port ^ 1,
                   flags);
}

/* Takes on what the last review worked out. Any of it may let a head pick (SPEC S6). */
static void advance(struct network *network, uint32_t node)
{
    struct router *router = &network->routers[node];
    struct watch *watch = &network->guard.watches[node];
    memcpy(router->starved, watch->next_starved, sizeof router->starved);
    router->raised = watch->next_raised;
    router->flagged = router->raised;
    for (int port = 0; port < PORTS; port++) {
        if (pin_pair(watch->held, port))
            router->flagged |= (uint8_t)(1U << port);
        if (pin_pair(watch->flags_out ^ watch->next_flags_out, port))
            send_flags(network, node, (unsigned)port, pin_pair(watch->next_flags_out, port));
    }
    watch->flags_out = watch->next_flags_out;
    wake_all_sources(network, node);
    if (router->frozen)
        guard_check_freeze(network, node);
}

/* SPEC S2 */
static unsigned ring_of(const struct rules *rules, const struct descriptor *packet)
{
    return packet->header.hints && !packet->is_malformed ? rules->escape_port[packet->header.hints]
                                                         : NO_RING;
}

/* The last line of SPEC S3, and S4. */
static void review_heads(struct network *network, uint32_t node, unsigned source)
{
    const struct router *router = &network->routers[node];
    struct watch *watch = &network->guard.watches[node];
    for (uint64_t vcs = watch->due[source]; vcs;) {
        struct head head = {.router = router, .source = source, .vc = take_lowest(&vcs)};
        packet_handle packet = router->queues[queue_index(source, head.vc)].packets.head;
        unsigned ring = ring_of(&network->rules, &network->pool.descriptors[packet]);
        if (is_starved(&head) && ring != NO_RING)
            watch->next_raised |= (uint8_t)bit(ring);
        if (!(router->flagged & bit(ring)) || !joins_ring(&network->rules, &head, ring))
            watch->next_starved[source] |= (uint16_t)bit(head.vc);
    }
}

/* SPEC S5 */
static uint16_t flags_upstream(const struct router *router, const struct watch *watch)
{
    unsigned all = 0;
    for (int ring = 0; ring < PORTS; ring++) {
        unsigned flags = pin_pair(watch->held, ring) | (router->raised >> ring & FIRST_LAP);
        if (watch->wrapping_ports >> (ring ^ 1) & 1)
            flags = flags & FIRST_LAP ? SECOND_LAP : 0;
        all |= flags << 2 * (ring ^ 1);
    }
    return (uint16_t)all;
}

static void review(struct network *network, uint32_t node)
{
    const struct router *router = &network->routers[node];
    struct watch *watch = &network->guard.watches[node];
    advance(network, node);
    watch->next_raised = 0;
    for (unsigned source = 0; source < network->rules.priority_source; source++)
        review_heads(network, node, source);
    watch->next_flags_out = flags_upstream(router, watch);
    if (watch->next_raised != router->raised || watch->next_flags_out != watch->flags_out ||
        memcmp(watch->next_starved, router->starved, sizeof router->starved) != 0)
        calendar_set(&network->guard.reviews, node, network->now + 1);
}

/* An injection FIFO counts as occupied before its packet is present. */
static uint16_t vcs_with_head(const struct network *network, const struct router *router,
                              unsigned source)
{
    if (is_port(source))
        return router->sources[source].occupied & (uint16_t)~bit(PRIORITY_VC);
    packet_handle head = router->queues[queue_index(source, 0)].packets.head;
    return network->pool.descriptors[head].stamp + network->rules.present_delay <= network->now;
}

/* SPEC S3 */
static void tick(struct network *network, uint32_t node)
{
    struct router *router = &network->routers[node];
    struct watch *watch = &network->guard.watches[node];
    for (unsigned number = 0; number < network->rules.priority_source; number++) {
        struct source *source = &router->sources[number];
        if (!source->occupied)
            continue;
        if (source->aged != watch->due[number])
            calendar_set(&network->guard.reviews, node, network->now + 1);
        watch->due[number] = source->aged;
        source->aged = vcs_with_head(network, router, number);
        if (source->aged != watch->due[number])
            network->guard.tick_matters = true;
    }
    if (router->raised)
        guard_check_freeze(network, node);
}

void guard_stage(struct network *network)
{
    struct guard *guard = &network->guard;
    take_flags(network);
    for (uint32_t node; calendar_take(&guard->reviews, network->now, &node);)
        review(network, node);

    if (guard->next_tick < network->now)
        guard->next_tick = (network->now / guard->period + 1) * guard->period - 1;
    guard->tick_matters = guard->next_tick != network->now;
    if (guard->tick_matters)
        return;
    for (uint32_t node = 0; node < network->nodes; node++)
        tick(network, node);
    guard->next_tick += guard->period;
}

static bool has_reserved_port(const struct rules *rules, const struct router *router)
{
    for (uint64_t ports = router->raised; ports;)
        if (is_reserved(rules, router, take_lowest(&ports)))
            return true;
    return false;
}

void freeze_stage(struct network *network)
{
    struct guard *guard = &network->guard;
    bool ticked = guard->next_tick - guard->period == network->now;
    for (uint32_t node; calendar_take(&guard->freezes, network->now, &node);) {
        struct router *router = &network->routers[node];
        struct watch *watch = &guard->watches[node];
        if (router->frozen && !watch->next_frozen)
            wake_all_sources(network, node);
        router->frozen = watch->next_frozen;
        watch->next_frozen =
            (ticked || router->frozen) && has_reserved_port(&network->rules, router);
        if (watch->next_frozen != router->frozen)
            calendar_set(&guard->freezes, node, network->now + 1);
    }
}

int64_t guard_next_cycle(const struct guard *guard)
{
    int64_t change = earlier(calendar_next(&guard->reviews), delay_line_next(&guard->flags));
    change = earlier(change, calendar_next(&guard->freezes));
    return guard->tick_matters ? earlier(change, guard->next_tick) : change;
}
