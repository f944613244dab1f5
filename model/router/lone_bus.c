/* A lone router's register bus (SPEC G1 to G3). */
#include "lone_parts.h"

/* A source with a packet that the registers may yet bear on, or MAX_SOURCES. */
static unsigned busy_source(const struct lone_state *state)
{
    const struct network *network = &state->network;
    for (unsigned source = 0; source < MAX_SOURCES; source++) {
        bool busy = state->partly_taken & bit(source);
        if (!is_port(source))
            busy |= network->injectors[LONE_NODE].held[source - PORTS] > 0;
        for (unsigned vc = 0; is_port(source) && vc < MAX_VCS; vc++)
            busy |= state->charged[source][vc] > 0;
        if (busy)
            return source;
    }
    return MAX_SOURCES;
}

/* SPEC N2 */
static void check_router_is_empty(struct lone_router *router, unsigned address)
{
    static const char *const fifos[MAX_INJECT_PORTS] = {"0", "1", "2", "3", "4",
                                                        "5", "6", "7", "8"};
    const struct lone_state *state = &router->state;
    unsigned source = busy_source(state);
    const char *kind = is_port(source) ? "input" : "injection FIFO";
    const char *name = NULL;
    if (source < MAX_SOURCES) {
        name = is_port(source) ? port_name((int)source) : fifos[source - PORTS];
    } else if (state->sending) {
        kind = "port";
        name = port_name((int)lowest(state->sending));
    }
    if (name)
        lone_violation(router,
                       "%s %s: it had a packet when register %u was changed (SPEC N2)\n"
                       "  Write the registers before any packet is sent, or once all have arrived.",
                       kind, name, address);
}

static void write_boot_register(struct lone_router *router, unsigned address, uint32_t data)
{
    struct network *network = &router->state.network;
    const struct hardware *hardware = &router->settings.hardware;
    struct boot_registers *boot = &network->injectors[LONE_NODE].boot;
    uint32_t value = data & register_mask(hardware, (int)address);
    if (address == REG_GUARD)
        guard_set_period(&network->guard, value, network->now - 1);
    if (value == boot->value[address])
        return;
    if (address != REG_GUARD && address != REG_INJECT_SHARE)
        check_router_is_empty(router, address);
    boot->value[address] = value;
    rules_follow_registers(&network->rules, boot);
    router_follow_registers(network, LONE_NODE);
    if (hardware->guard) /* flags that pass through may wrap elsewhere now (SPEC S5) */
        calendar_set(&network->guard.reviews, LONE_NODE, network->now);
}

void lone_serve_bus(struct lone_router *router, const struct input_pins *inputs,
                    struct output_pins *outputs)
{
    struct lone_state *state = &router->state;
    outputs->error = state->status.errors != 0;
    if (inputs->reg_read)
        outputs->reg_data =
            register_value(&state->network, LONE_NODE, &state->status, inputs->reg_address);
    if (!inputs->reg_write)
        return;
    if (inputs->reg_address == REG_ERRORS)
        state->status.errors &= (uint16_t)~inputs->reg_data;
    else if (inputs->reg_address < BOOT_REGISTERS)
        write_boot_register(router, inputs->reg_address, inputs->reg_data);
}
