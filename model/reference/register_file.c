/* The registers, and the error flags among them: rules G. */
#include "model/reference/router_state.h"

/* G1, G4 */
static uint32_t register_value(const struct reference_router *router, int address)
{
    if (address < BOOT_REGISTERS)
        return router->registers[address];
    if (address == REG_ERRORS)
        return router->errors;
    int port = (address - REG_COUNTERS) / REG_PORT_STRIDE;
    if (router->hardware.counters && address >= REG_COUNTERS && port < PORTS)
        return router->ports[port].counters[address % REG_PORT_STRIDE];
    return 0;
}

/* G2, G3 */
void serve_bus_read(struct reference_router *router, const struct input_pins *inputs)
{
    if (inputs->reg_read)
        router->next.reg_data = register_value(router, inputs->reg_address);
    router->next.error = router->errors != 0;
}

/* G2, G3, S1. A flag that is raised and cleared in the same cycle is set. */
void serve_bus_write(struct reference_router *router, const struct input_pins *inputs)
{
    int address = inputs->reg_write ? inputs->reg_address : NONE;
    if (address != NONE && address < BOOT_REGISTERS)
        router->registers[address] = inputs->reg_data & register_mask(&router->hardware, address);
    if (address == REG_GUARD)
        router->guard.written = router->now;
    if (address == REG_ERRORS)
        router->errors &= ~inputs->reg_data;
    router->errors |= router->raised_errors;
    router->raised_errors = 0;
}
