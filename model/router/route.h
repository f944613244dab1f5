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
    return is_port(head->source) && head->router->transfer_free_from[0][head->source] > head->now &&
           head->packet->header.hints;
}

/* The ports among which SPEC R3 lets a packet pick. */
static inline uint64_t adaptive_ports(const struct rules *rules, const struct header *header)
{
    return header->dynamic && rules->dynamic_vcs ? header->hints : 0;
}

/* SPEC R3 */
static inline bool pick_adaptively(const struct rules *rules, const struct head *head,
                                   struct pick *pick)
{
    unsigned most = 0;
    unsigned best = 0;
    for (uint64_t ports = adaptive_ports(rules, &head->packet->header); ports;) {
        unsigned port = take_lowest(&ports);
        const struct target *target = &head->router->targets[port];
        unsigned room = target->room * (unsigned)(target->free_from <= head->now);
        best = room > most ? port : best;
        most = room > most ? room : most;
    }
    *pick = (struct pick){(uint8_t)best, ANY_DYNAMIC_VC, MAX_CHUNKS};
    return most > 0;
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
