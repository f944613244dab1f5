/* The last delivery does not end a run on reliable links: tokens are still to come home. */
#include "sim/run/sim.h"
#include "util/fail.h"

/* With pins it goes by them alone, so that both engines' recordings end in the same cycle. */
torus_status sim_watch_rest(torus_sim *sim)
{
    struct summary summary;
    TRY(parts_ask(sim->pool, REQUEST_REST, sim->cycle, &summary));
    struct part_rest seen = summary.rest;
    struct rest *rest = &sim->rest;
    rest->node = seen.node;
    rest->port = seen.port;
    if (seen.is_busy)
        rest->quiet_from = sim->cycle;
    int64_t quiet = shows_all_pins(&sim->settings)
                        ? 2 * hardware_full_packet_cycles(&sim->settings.network.hardware)
                        : 0;
    rest->reached = !seen.is_busy && seen.node == NO_NODE && sim->cycle - rest->quiet_from >= quiet;
    return TORUS_OK;
}

void sim_begin_rest(torus_sim *sim)
{
    sim->rest = (struct rest){
        .awaited = true,
        .reached = !sim->settings.network.hardware.reliable,
        .quiet_from = sim->cycle,
        .deadline =
            sim->cycle + 2 * checkers_patience(&sim->settings.network, &sim->settings.traffic),
        .node = NO_NODE,
    };
}

torus_status sim_fail_rest(torus_sim *sim)
{
    struct label state = {"the links do not come to rest"};
    if (sim->rest.node != NO_NODE)
        state = label_of("port %s still lacks tokens", port_name(sim->rest.port));
    return sim_fail_now(sim, TORUS_VIOLATION, sim->rest.node, "progress",
                        "every packet has arrived, and %s (SPEC K12, K13)", state.text);
}
