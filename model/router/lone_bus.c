/* A lone router's register bus (SPEC G1 to G3). */
#include <stdio.h>

#include "lone_parts.h"

static bool source_has_packet(const struct lone_state *state, unsigned source)
{
    static const uint8_t none[MAX_VCS];
    if (state->partly_taken & bit(source))
        return true;
    return is_port(source) ? memcmp(state->charged[source], none, sizeof none) != 0
                           : state->network.injectors[LONE_NODE].held[source - PORTS] > 0;
}

/* Gives whether a packet is inside (SPEC N2), and names a place that has one. */
static bool find_packet(const struct lone_state *state, struct label *place)
{
    for (unsigned source = 0; source < MAX_SOURCES; source++) {
        if (!source_has_packet(state, source))
            continue;
        if (is_port(source))
            snprintf(place->text, sizeof place->text, "input %s", port_name((int)source));
        else
            snprintf(place->text, sizeof place->text, "injection FIFO %u", source - PORTS);
        return true;
    }
    if (state->sending)
        snprintf(place->text, sizeof place->text, "port %s",
                 port_name((int)lowest(state->sending)));
    return state->sending;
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
    struct label place;
    if (address != REG_GUARD && address != REG_INJECT_SHARE && find_packet(&router->state, &place))
        lone_violation(router,
                       "%s: it had a packet when register %u was changed (SPEC N2)\n"
                       "  Write the registers before any packet is sent, or once all have arrived.",
                       place.text, address);
    boot->value[address] = value;
    rules_follow_registers(&network->rules, boot);
    router_follow_registers(network, LONE_NODE);
    if (hardware->guard) /* flags that pass through may wrap elsewhere now (SPEC S5) */
        calendar_set(&network->guard.reviews, LONE_NODE, network->now);
}

/* A test of the register's bits may leave any value in it, as long as no packet comes. */
static void check_inject_share(struct lone_router *router)
{
    unsigned share = router->state.network.rules.inject_share;
    struct label place;
    if (share > FULL_CREDIT && find_packet(&router->state, &place))
        lone_violation(router,
                       "%s: it had a packet while INJECT_SHARE was %u (SPEC G1)\n"
                       "  Write 0 to %d to that register.",
                       place.text, share, FULL_CREDIT);
}

void lone_serve_bus(struct lone_router *router, const struct input_pins *inputs,
                    struct output_pins *outputs)
{
    struct lone_state *state = &router->state;
    check_inject_share(router);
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
