/* The target that a ready head picks (SPEC R1 to R4, with C2, O1, O2, S6 and V2 to V4): pure
 * functions of a router's state. */
#ifndef TORUS_ROUTER_ROUTE_H
#define TORUS_ROUTER_ROUTE_H

#include "model/router/tokens.h"

enum {
    ENTRY_ROOM = 2, /* SPEC V4 */
    MERGE_ROOM = 2  /* SPEC O2 */
};

/* Why a ready head has no pick. */
enum refusal {
    NOT_REFUSED,
    REFUSED_FROZEN,    /* SPEC S6 */
    REFUSED_TRANSFER,  /* SPEC A2 */
    REFUSED_COPY_ROOM, /* SPEC C2 */
    REFUSED_RING,      /* SPEC S6: no adaptive port will do, and its last resort is flagged */
    REFUSED_TARGETS    /* each is busy, reserved or short of tokens */
};

/* The head of a queue, in the cycle in which it chooses. */
struct head {
    const struct router *router;
    const struct descriptor *packet;
    unsigned source;
    unsigned vc;
    int64_t now;
};

/* SPEC H4 lets the header's VC stand for the priority FIFO too. */
static inline bool has_priority(const struct head *head)
{
    return head->packet->header.vc == PRIORITY_VC;
}

static inline bool is_starved(const struct head *head)
{
    return head->router->sources[head->source].aged &&
           head->router->starved[head->source] & bit(head->vc);
}

/* SPEC S2, for a head whose escape port is `port`. */
static inline bool joins_ring(const struct rules *rules, const struct head *head, unsigned port)
{
    return port != (head->source ^ 1) || !is_bubble_vc(rules, head->vc);
}

/* SPEC S6, its first line. `target` is that of the head's last resort. */
static inline bool is_kept_off_ring(const struct rules *rules, const struct head *head,
                                    unsigned target)
{
    return head->router->flagged & bit(target) && joins_ring(rules, head, target) &&
           !is_starved(head) && !has_priority(head);
}

/* SPEC S6 */
static inline bool is_reserved(const struct rules *rules, const struct router *router,
                               unsigned port)
{
    if (!(router->raised & bit(port)))
        return false;
    for (uint64_t vcs = rules->in_order ? rules->dynamic_vcs : bit(ESCAPE_VC); vcs;)
        if (router->targets[port].tokens[take_lowest(&vcs)] < 2 * rules->slot)
            return false;
    return true;
}

/* SPEC S6, its last line. It goes by the queue, as a malformed header may name any VC. */
static inline bool is_frozen(const struct rules *rules, const struct head *head)
{
    return head->router->frozen && !is_starved(head) && head->vc != PRIORITY_VC &&
           head->source != rules->priority_source;
}

static inline struct pick fifo_pick(const struct rules *rules, unsigned target)
{
    return (struct pick){.target = (uint8_t)target, .needed = rules->slot};
}

/* SPEC R2 */
static inline unsigned reception_target(const struct rules *rules, const struct head *head)
{
    return has_priority(head)
               ? rules->priority_target
               : rules->reception[head->source] + head->packet->header.group * rules->group_offset;
}

/* SPEC C1 */
static inline unsigned copy_target(const struct rules *rules, const struct head *head)
{
    const struct header *header = &head->packet->header;
    bool deposits = header->deposit && rules->deposit && header->hints && is_port(head->source);
    return deposits ? reception_target(rules, head) : NO_COPY;
}

static inline struct pick bubble_pick(const struct rules *rules, const struct head *head,
                                      uint8_t port, unsigned vc)
{
    return (struct pick){.target = port,
                         .next_vc = (uint16_t)vc,
                         .needed = bubble_tokens_needed(rules, head->source, head->vc, port, vc)};
}

/* SPEC V3, V4 */
static inline struct pick policy_pick(const struct rules *rules, const struct head *head,
                                      uint8_t port)
{
    if (rules->policy != POLICY_OODET)
        return bubble_pick(rules, head, port, (unsigned)dynamic_vc_number(head->packet->vc_class));
    struct pick any = {.target = port, .next_vc = ANY_DYNAMIC_VC, .needed = ENTRY_ROOM};
    bool must_continue = port == (head->source ^ 1) && head->vc != ESCAPE_VC &&
                         !has_tokens(rules, head->router, any);
    return must_continue ? bubble_pick(rules, head, port, head->vc) : any;
}

/* What a head falls back on: its reception FIFO (SPEC R2) or its escape port (SPEC R4). */
static inline struct pick last_resort(const struct rules *rules, const struct head *head)
{
    unsigned hints = head->packet->header.hints;
    if (!hints)
        return fifo_pick(rules, reception_target(rules, head));
    uint8_t port = rules->escape_port[hints];
    if (rules->in_order && !has_priority(head))
        return policy_pick(rules, head, port);
    return bubble_pick(rules, head, port, has_priority(head) ? PRIORITY_VC : ESCAPE_VC);
}

static inline bool lacks_transfer(const struct head *head)
{
    return head->router->sources[head->source].transfer_free_from > head->now &&
           head->packet->header.hints;
}

static inline bool is_available(const struct rules *rules, const struct head *head,
                                struct pick pick)
{
    return head->router->targets[pick.target].free_from <= head->now &&
           has_tokens(rules, head->router, pick);
}

/* The ports among which SPEC R3 lets a packet pick. */
static inline uint64_t adaptive_ports(const struct rules *rules, const struct header *header)
{
    return header->dynamic && rules->adaptive ? header->hints : 0;
}

/* SPEC O1, O2 */
static inline unsigned room_needed(const struct rules *rules, const struct head *head,
                                   unsigned port)
{
    if (rules->deferred_ports[head->packet->header.hints] & bit(port))
        return MAX_ROOM;
    return rules->merging_ports[head->source] & bit(port) ? MERGE_ROOM : 1;
}

static inline struct pick adaptive_pick(const struct rules *rules, const struct head *head,
                                        unsigned port)
{
    return (struct pick){.target = (uint8_t)port,
                         .next_vc = ANY_DYNAMIC_VC,
                         .needed = (uint8_t)room_needed(rules, head, port),
                         .vc_class = (uint8_t)head->packet->vc_class};
}

/* The bid of the best of `ports`, by SPEC R3 with O1, O2, Q5, S6 and V2. */
static inline unsigned best_restricted_port(const struct rules *rules, const struct head *head,
                                            uint64_t ports)
{
    unsigned best = 0;
    unsigned straight = 0;
    while (ports) {
        unsigned port = take_lowest(&ports);
        const struct target *target = &head->router->targets[port];
        if (target->free_from > head->now || is_reserved(rules, head->router, port))
            continue;
        unsigned room = bid_room(roomiest_vc(rules, target, head->packet->vc_class));
        unsigned bid = room >= room_needed(rules, head, port) ? room_bid(room, port) : 0;
        best = bid > best ? bid : best;
        straight = port == (head->source ^ 1) ? bid : straight;
    }
    return rules->prefers_straight && bid_room(straight) == bid_room(best) ? straight : best;
}

/* The same by SPEC R3 alone. A dimension has one hint at most, and three rounds with no branch beat
 * a loop over the hints, whose end cannot be predicted. */
static inline unsigned best_port(const struct head *head, uint64_t ports)
{
    unsigned best = 0;
    for (unsigned plus = 0; plus < PORTS; plus += 2) {
        unsigned port = plus + (ports >> (plus + 1) & 1);
        const struct target *target = &head->router->targets[port];
        bool usable = (ports >> port) & (target->free_from <= head->now);
        unsigned bid = room_bid(bid_room(target->roomiest_vc), port) & -(unsigned)usable;
        best = bid > best ? bid : best;
    }
    return best;
}

static inline bool pick_adaptively(const struct rules *rules, const struct head *head,
                                   struct pick *pick)
{
    uint64_t ports = adaptive_ports(rules, &head->packet->header);
    if (!ports)
        return false;
    if (rules->restricts_room | rules->prefers_straight | head->router->raised) {
        unsigned best = best_restricted_port(rules, head, ports);
        *pick = adaptive_pick(rules, head, bid_number(best));
        return bid_room(best) > 0;
    }
    unsigned best = best_port(head, ports);
    *pick = (struct pick){.target = bid_number(best), .next_vc = ANY_DYNAMIC_VC, .needed = 1};
    return bid_room(best) > 0;
}

/* For the last three refusals, `*pick` is the FIFO or the last resort that the head cannot have. */
static inline enum refusal route(const struct rules *rules, const struct head *head,
                                 struct pick *pick)
{
    if (is_frozen(rules, head))
        return REFUSED_FROZEN;
    if (head->packet->is_malformed) {
        *pick = (struct pick){.target = TARGET_DISCARD};
        return NOT_REFUSED;
    }
    if (lacks_transfer(head))
        return REFUSED_TRANSFER;
    unsigned copy = copy_target(rules, head);
    if (copy != NO_COPY && !is_available(rules, head, fifo_pick(rules, copy))) {
        *pick = fifo_pick(rules, copy);
        return REFUSED_COPY_ROOM;
    }
    if (!pick_adaptively(rules, head, pick)) {
        *pick = last_resort(rules, head);
        if (is_kept_off_ring(rules, head, pick->target))
            return REFUSED_RING;
        if (!is_available(rules, head, *pick))
            return REFUSED_TARGETS;
    }
    pick->copy = (uint8_t)copy;
    return NOT_REFUSED;
}

#endif
