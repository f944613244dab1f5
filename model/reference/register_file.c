/* The registers, and the error flags among them: rules G. */
#include "model/reference/router_state.h"

/* G1, G2, G4 */
void serve_bus_read(struct reference_router *router, const struct input_pins *inputs)
{
    int address = inputs->reg_address;
    int port = (address - REG_COUNTERS) / REG_PORT_STRIDE;
    if (!inputs->reg_read)
        return;
    if (address < BOOT_REGISTERS)
        router->next.reg_data = router->registers[address];
    else if (address == REG_ERRORS)
        router->next.reg_data = router->errors;
    else if (router->hardware.counters && address >= REG_COUNTERS && port < PORTS)
        router->next.reg_data = router->ports[port].counters[address % REG_PORT_STRIDE];
}

/* G3. It comes before all that raises a flag, so one that is cleared in the same cycle is set. */
void show_errors(struct reference_router *router, const struct input_pins *inputs)
{
    router->next.error = router->errors != 0;
    if (inputs->reg_write && inputs->reg_address == REG_ERRORS)
        router->errors &= ~inputs->reg_data;
}

/* G2, S1 */
void serve_bus_write(struct reference_router *router, const struct input_pins *inputs)
{
    int address = inputs->reg_address;
    if (inputs->reg_write && address < BOOT_REGISTERS)
        router->registers[address] = inputs->reg_data & register_mask(&router->hardware, address);
    if (inputs->reg_write && address == REG_GUARD)
        router->guard.written = router->now;
}
