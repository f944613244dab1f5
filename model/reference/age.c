/* How long a packet has been in the network: E1 and E2. The arbiters of E3 are in allocation.c. */
#include "model/reference/router_state.h"

/* E1 */
static int age_clock(const struct reference_router *router, int64_t cycle)
{
    return (int)(cycle / hardware_age_step(&router->hardware) % AGE_CLOCK_STEPS);
}

/* E2, in this cycle. */
int age_of(const struct reference_router *router, const struct stored_packet *packet)
{
    int steps = age_clock(router, router->now) - age_clock(router, packet->header_end);
    return MIN(MAX_AGE, (packet->initial_age + steps + AGE_CLOCK_STEPS) % AGE_CLOCK_STEPS);
}
