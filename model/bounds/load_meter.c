#include "model/bounds/load_meter.h"

#include <math.h>
#include <stdlib.h>

#include "model/bounds/demand.h"

struct load_meter {
    const struct plan *plan;
    struct span own;
    int chunk_beats;
    struct topology_demand *topology; /* in place of the rest */
    struct cuts cuts;
    struct node_demand nodes[];
};

struct load_meter *load_meter_new(const struct plan *plan, struct span own)
{
    bool is_topology = plan->network->topology.family;
    size_t nodes = is_topology ? 0 : (size_t)own.count;
    struct load_meter *meter = calloc(1, sizeof *meter + nodes * sizeof(struct node_demand));
    if (!meter)
        return NULL;
    meter->plan = plan;
    meter->own = own;
    meter->chunk_beats = hardware_beats(&plan->network->hardware, 1);
    meter->topology = is_topology ? topology_demand_new(plan) : NULL;
    if (meter->topology || !is_topology)
        return meter;
    free(meter);
    return NULL;
}

void load_meter_free(struct load_meter *meter)
{
    if (meter)
        topology_demand_free(meter->topology);
    free(meter);
}

void load_meter_count_arrival(struct load_meter *meter, const struct packet *packet, int node)
{
    struct flow flow = {packet->header.chunks * meter->chunk_beats, 1};
    if (meter->topology) {
        topology_demand_add(meter->topology, packet->source, node, flow.beats);
        return;
    }
    const struct geometry *geometry = &meter->plan->network->geometry;
    struct place from = geometry_place(geometry, packet->sender);
    struct place to = header_place(&packet->header);
    unsigned hints = packet->header.hints;
    cuts_cross(&meter->cuts, from, to,
               hints ? hints : geometry_hints(geometry, from, to, HINTS_AUTO), flow);
    struct node_demand *own = &meter->nodes[node - meter->own.first];
    flow_add(&own->received, flow, 1);
    flow_add(&own->to_itself, flow, packet->source == node);
}

void load_meter_count_source(struct load_meter *meter, int source, int chunks)
{
    if (!meter->topology)
        flow_add(&meter->nodes[source - meter->own.first].sent,
                 (struct flow){chunks * meter->chunk_beats, 1}, 1);
}

void load_meter_read(const struct load_meter *meter, struct load_reading *reading)
{
    reading->cuts = meter->cuts;
    reading->cycles = meter->topology
                          ? topology_demand_cycles(meter->topology)
                          : demand_node_cycles(meter->plan, meter->own, meter->nodes, false);
}

void load_reading_add(struct load_reading *sum, const struct load_reading *more)
{
    for (int port = 0; port < PORTS; port++)
        for (int cut = 0; cut <= MAX_AXIS_NODES; cut++)
            flow_add(&sum->cuts.steps[port][cut], more->cuts.steps[port][cut], 1);
    sum->cycles = fmax(sum->cycles, more->cycles);
}

double load_reading_cycles(const struct plan *plan, const struct load_reading *reading)
{
    if (plan->network->topology.family)
        return reading->cycles;
    return fmax(reading->cycles, demand_cut_cycles(plan, &reading->cuts));
}
