#include <assert.h>
#include <stdlib.h>

#include "fail.h"
#include "model_parts.h"

static void lay_out(struct model *model, const struct settings *settings)
{
    network_lay_out(&model->network, &model->arena, settings);
    if (!model->with_pins)
        return;
    renderer_lay_out(&model->renderer, &model->arena, &model->network);
    history_lay_out(&model->history, &model->arena, model->network.nodes);
}

size_t model_node_bytes(const struct settings *settings, bool with_pins)
{
    struct model measured = {.with_pins = with_pins};
    lay_out(&measured, settings);
    return measured.arena.taken / measured.network.nodes + 1;
}

static torus_status refuse_size(const struct settings *settings, const char *reason)
{
    return failure(TORUS_SYSTEM,
                   "a %s network is too large for the model: %s\n"
                   "  Use fewer nodes, or fewer or smaller buffers.",
                   geometry_label(&settings->geometry).text, reason);
}

torus_status model_new(const struct settings *settings, struct workload *workload, bool with_pins,
                       struct model **model)
{
    if (settings->hardware.vc_policy == POLICY_VOQNET &&
        (with_pins || geometry_nodes(&settings->geometry) > MAX_WIDE_NODES))
        return failure(TORUS_BAD_INPUT, "voqnet has no pins, and takes %d nodes at most",
                       MAX_WIDE_NODES);
    size_t packets = (size_t)geometry_nodes(&settings->geometry) * network_node_packets(settings);
    if (packets >= UINT32_MAX)
        return refuse_size(settings, "its buffers hold more than 2^32 packets");
    struct model *made = calloc(1, sizeof *made);
    if (!made)
        return out_of_memory();
    made->with_pins = with_pins;
    lay_out(made, settings);
    if (!arena_reserve(&made->arena)) {
        free(made);
        return refuse_size(settings, "out of memory");
    }
    lay_out(made, settings);
    network_boot(&made->network, workload);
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
    network_run(&model->network, until);
}

void model_ask_host(struct model *model, int node)
{
    inject_plan(&model->network, (uint32_t)node, model->network.now);
}

const struct output_pins *model_step(struct model *model)
{
    assert(model->with_pins);
    int64_t cycle = model->network.now;
    network_run(&model->network, cycle + 1);
    render(&model->renderer, &model->network, cycle);
    history_record(&model->history, &model->network, cycle);
    return model->renderer.pins;
}
