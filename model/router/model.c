#include <assert.h>
#include <stdlib.h>

#include "model/common/settings.h"
#include "model/router/model_parts.h"
#include "util/fail.h"

static void lay_out(struct model *model, const struct settings *settings, struct span own)
{
    network_lay_out(&model->network, &model->arena, &settings->network, own);
    if (traffic_has_messages(&settings->traffic) || output_observes(&settings->output))
        link_statistics_lay_out(&model->network.statistics, &model->arena, &settings->traffic,
                                model->network.nodes);
    model->network.statistics.followed = settings->output.follow;
    if (!model->with_pins)
        return;
    renderer_lay_out(&model->renderer, &model->arena, &model->network);
    history_lay_out(&model->history, &model->arena, model->network.nodes);
}

size_t model_node_bytes(const struct settings *settings, bool with_pins)
{
    struct model measured = {.with_pins = with_pins};
    lay_out(&measured, settings,
            (struct span){.count = geometry_nodes(&settings->network.geometry)});
    return measured.arena.taken / measured.network.nodes + 1;
}

static torus_status refuse_size(const struct settings *settings, const char *reason)
{
    return failure(TORUS_SYSTEM,
                   "a %s network is too large for the model: %s\n"
                   "  Use fewer nodes, or fewer or smaller buffers.",
                   geometry_label(&settings->network.geometry).text, reason);
}

torus_status model_new(const struct settings *settings, struct workload *workload, bool with_pins,
                       struct model **model)
{
    if (settings->network.hardware.vc_policy == POLICY_VOQNET &&
        (with_pins || geometry_nodes(&settings->network.geometry) > MAX_WIDE_NODES))
        return failure(TORUS_BAD_INPUT, "voqnet has no pins, and takes %d nodes at most",
                       MAX_WIDE_NODES);
    struct span own = workload_boundary(workload)->own;
    size_t packets = (size_t)own.count * network_node_packets(&settings->network);
    if (packets >= UINT32_MAX)
        return refuse_size(settings, "its buffers hold more than 2^32 packets");
    struct model *made = calloc(1, sizeof *made);
    if (!made)
        return out_of_memory();
    made->with_pins = with_pins;
    lay_out(made, settings, own);
    if (!arena_reserve(&made->arena)) {
        free(made);
        return refuse_size(settings, "out of memory");
    }
    lay_out(made, settings, own);
    made->network.senders_pause = settings->traffic.sender_duty < 100;
    made->network.receivers_pause = settings->traffic.receiver_duty < 100;
    made->network.receivers_take_time = settings->traffic.receive_overhead > 0;
    network_boot(&made->network, workload);
    if (with_pins)
        renderer_boot(&made->renderer, &made->network, &settings->run);
    *model = made;
    return TORUS_OK;
}

void model_free(struct model *model)
{
    if (!model)
        return;
    arena_release(&model->arena);
    free(model);
}

void model_run(struct model *model, int64_t until)
{
    assert(!model->with_pins);
    struct network *network = &model->network;
    while (network->now < until)
        network->now = earlier(network_run_cycle(network), until);
}

int64_t model_run_cycle(struct model *model)
{
    assert(!model->with_pins);
    return network_run_cycle(&model->network);
}

void model_skip_to(struct model *model, int64_t cycle)
{
    model->network.now = later(model->network.now, cycle);
}

void model_ask_host(struct model *model, int node)
{
    inject_plan(&model->network, node_of(&model->network, node), model->network.now);
}

void model_keep_history(struct model *model)
{
    assert(model->with_pins);
    model->history.is_kept = true;
}

const struct output_pins *model_step(struct model *model)
{
    assert(model->with_pins);
    int64_t cycle = model->network.now;
    network_run_cycle(&model->network);
    render(&model->renderer, &model->network, cycle);
    if (model->history.is_kept)
        history_record(&model->history, &model->network, model->renderer.shown,
                       model->renderer.shown_count, cycle);
    return model->renderer.pins;
}
