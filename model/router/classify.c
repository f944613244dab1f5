/* A packet's class under the VC policy, from its header and the registers. */
#include "model/router/header_check.h"
#include "model/router/network.h"

/* SPEC V1 */
static unsigned weighted_sum(const struct boot_registers *boot, const struct header *header)
{
    unsigned sum = 0;
    for (unsigned dimension = 0; dimension < DIMENSIONS; dimension++)
        sum += (unsigned)header->destination[dimension] *
               register_byte(boot, REG_VC_POLICY, dimension);
    return sum;
}

/* SPEC V1. `classes` is a power of 2, and not 1. */
static unsigned fold(const struct boot_registers *boot, const struct header *header,
                     unsigned classes)
{
    unsigned shifted = 0;
    for (unsigned dimension = 0; dimension < DIMENSIONS; dimension++)
        shifted ^= (unsigned)header->destination[dimension]
                   << register_byte(boot, REG_VC_POLICY, dimension);
    unsigned folded = 0;
    for (; shifted; shifted >>= lowest(classes))
        folded ^= shifted;
    return folded & (classes - 1);
}

static unsigned next_escape_port(const struct rules *rules, const struct router *router,
                                 const struct header *header)
{
    uint8_t port = rules->escape_port[header->hints];
    struct header next = *header;
    rewrite_header(router, (struct pick){.target = port}, &next);
    return next.hints ? rules->escape_port[next.hints] : port ^ 1U;
}

static unsigned class_of(const struct network *network, uint32_t node, const struct header *header)
{
    const struct rules *rules = &network->rules;
    const struct boot_registers *boot = &network->injectors[node].boot;
    switch (rules->policy) {
    case POLICY_DBBM:
        return weighted_sum(boot, header) % rules->classes;
    case POLICY_IODET:
        return header->destination[rules->escape_port[header->hints] / 2] % rules->classes;
    case POLICY_VOQSW:
        return next_escape_port(rules, &network->routers[node], header);
    case POLICY_VOQNET: /* it has no registers (SPEC V5) */
        return (unsigned)geometry_node(&network->settings->geometry, header_place(header));
    default:
        return fold(boot, header, rules->classes);
    }
}

void classify_packet(const struct network *network, uint32_t node, struct descriptor *packet)
{
    if (network->rules.classes > 1)
        packet->vc_class = class_of(network, node, &packet->header) % MAX_WIDE_NODES;
}
