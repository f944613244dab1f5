/* The target that a ready head picks (SPEC R1 to R4): pure functions of a router's state. */
#ifndef TORUS_ROUTER_ROUTE_H
#define TORUS_ROUTER_ROUTE_H

#include "tokens.h"

/* The head of a queue, in the cycle in which it chooses. */
struct head {
    const struct router *router;
    const struct descriptor *packet;
    unsigned source;
    unsigned vc;
    int64_t now;
};

/* What a head falls back on: its reception FIFO (SPEC R2) or its escape port (SPEC R4). SPEC H4
 * lets the header's VC stand for the priority FIFO too. */
static inline struct pick last_resort(const struct rules *rules, const struct head *head)
{
    const struct header *header = &head->packet->header;
    bool priority = header->vc == PRIORITY_VC;
    if (!header->hints) {
        unsigned fifo = priority ? rules->priority_target : rules->reception[head->source];
        return (struct pick){.target = (uint8_t)fifo, .tokens_needed = MAX_CHUNKS};
    }
    uint8_t port = rules->escape_port[header->hints];
    uint8_t vc = priority ? PRIORITY_VC : ESCAPE_VC;
    return (struct pick){port, vc, bubble_tokens_needed(rules, head->source, head->vc, port, vc)};
}

static inline bool lacks_transfer(const struct head *head)
{
    return head->router->sources[head->source].transfer_free_from > head->now &&
           head->packet->header.hints;
}

/* The ports among which SPEC R3 lets a packet pick. */
static inline uint64_t adaptive_ports(const struct rules *rules, const struct header *header)
{
    return header->dynamic && rules->dynamic_vcs ? header->hints : 0;
}

static inline struct pick adaptive_pick(unsigned port)
{
    return (struct pick){(uint8_t)port, ANY_DYNAMIC_VC, MAX_CHUNKS};
}

/* SPEC R3. A dimension has one hint at most, and three rounds with no branch beat a loop over the
 * hints, whose end cannot be predicted. */
static inline bool pick_adaptively(const struct rules *rules, const struct head *head,
                                   struct pick *pick)
{
    uint64_t ports = adaptive_ports(rules, &head->packet->header);
    if (!ports)
        return false;
    unsigned best = 0;
    for (unsigned plus = 0; plus < PORTS; plus += 2) {
        unsigned port = plus + (ports >> (plus + 1) & 1);
        const struct target *target = &head->router->targets[port];
        bool usable = (ports >> port) & (target->free_from <= head->now);
        unsigned bid = room_bid(bid_room(target->roomiest_vc), port) & -(unsigned)usable;
        best = bid > best ? bid : best;
    }
    *pick = adaptive_pick(bid_number(best));
    return bid_room(best) > 0;
}

static inline bool route(const struct rules *rules, const struct head *head, struct pick *pick)
{
    if (head->packet->flags) {
        *pick = (struct pick){.target = TARGET_DISCARD};
        return true;
    }
    if (lacks_transfer(head))
        return false;
    if (pick_adaptively(rules, head, pick))
        return true;
    *pick = last_resort(rules, head);
    const struct target *target = &head->router->targets[pick->target];
    return target->free_from <= head->now && has_tokens(target, *pick);
}

#endif
