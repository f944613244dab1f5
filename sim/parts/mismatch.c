/* What the part that has a mismatch can say of it: the pins, and what the model was doing. */
#include "tb/monitor/mismatch.h"
#include "sim/parts/part.h"
#include "tb/record/signals.h"
#include "util/fail.h"

struct scene {
    const struct settings *settings;
    const struct model *model;
    int node;
    const struct workload *totals;
    int64_t cycles; /* that the model has run */
};

static void write_packet(const struct scene *scene, const char *role, struct model_packet packet,
                         FILE *text)
{
    if (packet.exists)
        fprintf(text, "  packet    %s%s\n",
                packet_text(&scene->settings->network.geometry, packet.id, &packet.header).text,
                role);
}

/* For any signal but a grant, whose packets come with their queues. */
static void write_nearest_packet(const struct scene *scene, struct signal signal, FILE *text)
{
    int node = scene->node;
    int element = signal.element;
    struct model_packet packet = {0};
    const char *role = "\n            the model's latest on this link";
    switch (signal.port) {
    case SIGNAL_TRACE_TOKENS:
        packet = model_link_packet(
            scene->model, node, element / hardware_vc_numbers(&scene->settings->network.hardware));
        break;
    case SIGNAL_LINK_START:
    case SIGNAL_LINK_VALID:
    case SIGNAL_LINK_DATA:
        packet = model_link_packet(scene->model, node, element);
        break;
    case SIGNAL_LINK_REFUND:
        packet = model_source_packet(scene->model, node, element);
        role = "\n            the model's latest out of this input";
        break;
    case SIGNAL_INJECT_READY:
        packet = model_source_packet(scene->model, node, PORTS + element);
        role = "\n            the model's latest out of this FIFO";
        break;
    case SIGNAL_RECEIVE_VALID:
    case SIGNAL_RECEIVE_LAST:
    case SIGNAL_RECEIVE_DATA:
        packet = model_reception_packet(scene->model, node, element);
        role = "\n            the model's latest at the head of this FIFO";
        break;
    default:
        break;
    }
    write_packet(scene, role, packet, text);
    if (packet.exists)
        fputc('\n', text);
}

/* A model of the whole network, with pins and a history only around the scene's node. */
struct second_run {
    struct settings settings;
    struct boundary boundary;
    struct workload *workload;
    struct model *model;
};

/* Keeping the history of all nodes would slow every run, and the model is quick to run again. */
static torus_status run_again(const struct scene *scene, struct second_run *second)
{
    const struct geometry *geometry = &scene->settings->network.geometry;
    struct place place = geometry_place(geometry, scene->node);
    int nodes = geometry_nodes(geometry);
    second->settings = *scene->settings;
    second->settings.run.rtl_nodes = (struct box){true, place, place};
    second->boundary = (struct boundary){{0, nodes}, nodes, .parts = 1};
    TRY(workload_new_part(scene->totals, &second->boundary, &second->workload));
    TRY(model_new(&second->settings, second->workload, true, &second->model));
    model_keep_history(second->model);
    for (int64_t cycle = 0; cycle < scene->cycles; cycle++)
        model_step(second->model);
    return TORUS_OK;
}

/* What the model did with the queue that one side's grant names. */
static void explain_queue(const void *of_scene, int source, int vc, FILE *text)
{
    const struct scene *scene = of_scene;
    write_packet(scene, "", model_queue_packet(scene->model, scene->node, source, vc), text);
    fputs("  model     ", text);
    model_explain(scene->model, scene->node, source, vc, text);
    fputc('\n', text);
}

static void explain_grants(struct scene scene, const struct output_pins *model,
                           const struct output_pins *rtl, FILE *text)
{
    if (memcmp(model->trace_grant, rtl->trace_grant, sizeof rtl->trace_grant) == 0)
        return;
    struct second_run second = {0};
    if (!traffic_takes_messages(&scene.settings->traffic))
        scene.model = run_again(&scene, &second) == TORUS_OK ? second.model : NULL;
    if (scene.model)
        signals_explain_grants(model, rtl, explain_queue, &scene, text);
    else
        fprintf(text, "The model cannot explain its grants: %s\n\n", torus_last_error());
    model_free(second.model);
    workload_free(second.workload);
}

static const struct output_pins *rtl_pins_at(const struct rtl_network *rtl, int node)
{
    int router = 0;
    while (rtl_network_node(rtl, router) != node)
        router++;
    return &rtl_network_pins(rtl)[router];
}

struct label part_write_mismatch(const struct part *part, int node, int64_t cycles, FILE *text)
{
    struct scene scene = {part->setup->settings, part->model, node, part->setup->totals, cycles};
    const struct hardware *hardware = &scene.settings->network.hardware;
    const struct output_pins *model = &part->model_pins[node - part->boundary.own.first];
    const struct output_pins *rtl = rtl_pins_at(part_rtl(part), node);
    struct signal signal = {SIGNAL_ERROR, 0};
    signals_first_difference(hardware, model, rtl, NULL, &signal);
    signals_write_differences(hardware, "model", model, "RTL", rtl, NULL, text);
    fputs("\nEvery pin of every node agreed until now, so both routers had the same inputs.\n\n",
          text);
    explain_grants(scene, model, rtl, text);
    write_nearest_packet(&scene, signal, text);
    mismatch_write_rule(signal_label(hardware, signal), text);
    return signal_label(hardware, signal);
}
