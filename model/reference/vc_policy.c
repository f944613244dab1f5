/* Which VCs a policy gives a packet: rules V1 to V3. */
#include "model/reference/router_state.h"

/* V1: the destination's id, folded to one of `classes` values, which are a power of 2. */
static int fold(const struct reference_router *router, const struct header *header, int classes)
{
    int bits = __builtin_ctz((unsigned)classes);
    int folded = 0;
    for (int dimension = 0; bits > 0 && dimension < DIMENSIONS; dimension++)
        for (int bit = 0; header->destination[dimension] >> bit; bit++)
            if (has_bit(header->destination[dimension], bit))
                folded ^= 1 << (bit + register_byte(router, REG_VC_POLICY, dimension)) % bits;
    return folded;
}

/* V1 */
static int weighted_sum(const struct reference_router *router, const struct header *header)
{
    int sum = 0;
    for (int dimension = 0; dimension < DIMENSIONS; dimension++)
        sum += header->destination[dimension] * register_byte(router, REG_VC_POLICY, dimension);
    return sum;
}

static int port_at_next_router(const struct reference_router *router, const struct header *header,
                               int port)
{
    unsigned hints = hints_after(router, header, port);
    return hints ? escape_port(router, hints) : port ^ 1;
}

/* V2, for a dynamic VC. */
bool policy_allows_vc(const struct reference_router *router, const struct header *header, int vc)
{
    const struct hardware *hardware = &router->hardware;
    if (hardware->vc_policy != POLICY_XORADAP)
        return true;
    int class_size = hardware->dynamic_vcs / hardware->vc_groups;
    return dynamic_vc_index(vc) / class_size == fold(router, header, hardware->vc_groups);
}

/* R4, V3: the bubble VC that an ordinary packet takes on its escape port. */
int policy_vc(const struct reference_router *router, const struct header *header, int port)
{
    int vcs = router->hardware.dynamic_vcs;
    switch (router->hardware.vc_policy) {
    case POLICY_DBBM:
        return dynamic_vc_number(weighted_sum(router, header) % vcs);
    case POLICY_IODET:
        return dynamic_vc_number(header->destination[port / 2] % vcs);
    case POLICY_XORDET:
        return dynamic_vc_number(fold(router, header, vcs));
    case POLICY_VOQSW:
        return dynamic_vc_number(port_at_next_router(router, header, port));
    default:
        return ESCAPE_VC;
    }
}
