/* Where a VC's queue and tokens are kept: in the router or, under voqnet, whose ports have a VC for
 * each node (SPEC V5), in tables beside it. The stages are the same for both. */
#ifndef TORUS_ROUTER_VCS_H
#define TORUS_ROUTER_VCS_H

#include "model/router/router.h"
#include "model/router/rules.h"

enum { MAX_WIDE_NODES = 1024, WIDE_WORDS = MAX_WIDE_NODES / WORD_BITS + 1 };

struct wide_vc {
    struct queue queue;
    uint8_t present;
    uint8_t tokens; /* of the output */
};

struct wide_port {
    struct wide_vc *vcs;
    uint64_t occupied[WIDE_WORDS];
};

static inline bool is_wide(const struct rules *rules, unsigned source_or_target)
{
    return __builtin_expect(source_or_target < rules->wide_ports, false);
}

static inline struct queue *queue_of(const struct rules *rules, struct router *router,
                                     unsigned source, unsigned vc)
{
    return is_wide(rules, source) ? &router->wide[source].vcs[vc].queue
                                  : &router->queues[queue_index(source, vc)];
}

/* The count of the queue's packets that are present. */
static inline uint8_t *present_in(const struct rules *rules, struct router *router, unsigned source,
                                  unsigned vc)
{
    return is_wide(rules, source) ? &router->wide[source].vcs[vc].present
                                  : &router->sources[source].present[vc];
}

/* Call when that count has left zero or come back to it. */
static inline void flip_occupied(const struct rules *rules, struct router *router, unsigned source,
                                 unsigned vc)
{
    if (is_wide(rules, source))
        router->wide[source].occupied[vc / WORD_BITS] ^= bit(vc);
    else
        router->sources[source].occupied ^= (uint16_t)bit(vc);
}

static inline unsigned tokens_of(const struct rules *rules, const struct router *router,
                                 unsigned target, unsigned vc)
{
    return is_wide(rules, target) ? router->wide[target].vcs[vc].tokens
                                  : router->targets[target].tokens[vc];
}

static inline void add_tokens(const struct rules *rules, struct router *router, unsigned target,
                              unsigned vc, int tokens)
{
    uint8_t *count = is_wide(rules, target) ? &router->wide[target].vcs[vc].tokens
                                            : &router->targets[target].tokens[vc];
    *count = (uint8_t)(*count + tokens);
}

/* The VC numbers of a port are below this. */
static inline unsigned vc_numbers(const struct rules *rules)
{
    return rules->wide_vcs ? rules->wide_vcs : MAX_VCS;
}

static inline bool vc_exists(const struct hardware *hardware, unsigned port, unsigned vc)
{
    bool is_for_a_node = hardware->vc_policy == POLICY_VOQNET && vc_is_dynamic((int)vc);
    return (int)port < hardware_ports(hardware) &&
           (is_for_a_node || hardware_has_vc(hardware, (int)vc));
}

#endif
