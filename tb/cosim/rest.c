/* The last delivery does not end a run on reliable links: tokens are still to come home. */
#include "sim.h"

static bool shows_packet(const struct output_pins *pins)
{
    for (int port = 0; port < PORTS; port++)
        if (pin_pair(pins->link_start, port) == START_PACKET)
            return true;
    return false;
}

static bool lacks_tokens(const struct hardware *hardware, const struct output_pins *pins, int port)
{
    int vcs = hardware_vc_numbers(hardware);
    for (int vc = 0; vc < vcs; vc++)
        if (hardware_has_vc(hardware, vc) &&
            pins->trace_tokens[port * vcs + vc] != hardware->buffer_tokens)
            return true;
    return false;
}

/* By the pins alone, so that both engines' recordings end in the same cycle. */
static bool pins_are_at_rest(torus_sim *sim, const struct output_pins *pins)
{
    const struct hardware *hardware = &sim->settings.hardware;
    sim->rest.node = NO_NODE;
    for (int node = geometry_nodes(&sim->settings.geometry) - 1; node >= 0; node--) {
        if (shows_packet(&pins[node]))
            sim->rest.quiet_from = sim->cycle;
        for (int port = PORTS - 1; port >= 0; port--)
            if (lacks_tokens(hardware, &pins[node], port)) {
                sim->rest.node = node;
                sim->rest.port = port;
            }
    }
    return sim->rest.node == NO_NODE &&
           sim->cycle - sim->rest.quiet_from >= 2 * hardware_full_packet_cycles(hardware);
}

void sim_watch_rest(torus_sim *sim, const struct output_pins *pins)
{
    sim->rest.reached = pins ? pins_are_at_rest(sim, pins) : model_is_at_rest(sim->model);
}

void sim_begin_rest(torus_sim *sim)
{
    sim->rest = (struct rest){
        .awaited = true,
        .reached = !sim->settings.hardware.reliable,
        .quiet_from = sim->cycle,
        .deadline = sim->cycle + 2 * checkers_patience(&sim->settings),
        .node = NO_NODE,
    };
}

torus_status sim_fail_rest(torus_sim *sim)
{
    struct finding finding = {
        .cycle = sim->cycle - 1,
        .node = sim->rest.node,
        .signal = {"progress"},
        .what = "every packet has arrived, and the links do not come to rest (SPEC K12, K13)"};
    if (sim->rest.node != NO_NODE)
        snprintf(finding.what, sizeof finding.what,
                 "every packet has arrived, and port %s still lacks tokens (SPEC K12, K13)",
                 port_name(sim->rest.port));
    return sim_fail_violation(sim, &finding);
}
