/* How a router's state reads on the register bus and the trace port. */
#ifndef TORUS_ROUTER_READOUT_H
#define TORUS_ROUTER_READOUT_H

#include "model/common/pins.h"
#include "model/router/network.h"

/* The registers that the router writes itself. */
struct status_registers {
    uint16_t errors;
    uint32_t counters[PORTS * REG_PORT_STRIDE];
};

/* SPEC G1 */
static inline uint32_t register_value(const struct network *network, uint32_t node,
                                      const struct status_registers *status, unsigned address)
{
    if (address < BOOT_REGISTERS)
        return network->injectors[node].boot.value[address];
    if (address == REG_ERRORS)
        return status->errors;
    bool counter = address >= REG_COUNTERS && address < REG_COUNTERS + PORTS * REG_PORT_STRIDE;
    return counter && network->settings->hardware.counters
               ? status->counters[address - REG_COUNTERS]
               : 0;
}

/* SPEC G4, for a grant of a port. */
static inline void count_packet(struct status_registers *status, struct pick pick, uint8_t chunks)
{
    status->counters[pick.target * REG_PORT_STRIDE + pick.next_vc] += chunks;
    status->counters[pick.target * REG_PORT_STRIDE + REG_PACKETS]++;
}

/* SPEC X1 */
static inline uint8_t grant_byte(const struct request *request)
{
    struct pick pick = request->pick;
    if (is_port(pick.target))
        return pin_byte(request->vc, pick.target + (pick.copy == NO_COPY ? 1 : GRANT_DEPOSIT));
    return pin_byte(request->vc, pick.target == TARGET_DISCARD ? GRANT_DISCARD : GRANT_RECEIVE);
}

/* SPEC X2. Each copy overwrites the zeros that the one before it left beyond its last VC. */
static inline void show_tokens(const struct network *network, uint32_t node,
                               struct output_pins *pins)
{
    size_t vcs = (size_t)hardware_vc_numbers(&network->settings->hardware);
    const struct router *router = &network->routers[node];
    for (size_t port = 0; port < PORTS; port++)
        memcpy(pins->trace_tokens + port * vcs, router->targets[port].tokens, MAX_VCS);
}

#endif
