#include "model/faults/slab.h"

#include "model/common/wiring.h"
#include "util/fail.h"

struct slab slab_round(const struct geometry *geometry, const struct geometry *midplane,
                       struct fault node)
{
    struct slab slab = {0};
    int most_slabs = 2;
    for (int axis = 0; axis < DIMENSIONS; axis++) {
        int thickness = midplane->size[axis];
        if (geometry->size[axis] % thickness != 0 || geometry->size[axis] / thickness < most_slabs)
            continue;
        most_slabs = geometry->size[axis] / thickness;
        slab = (struct slab){axis, node.at[axis] / thickness * thickness, thickness};
    }
    return slab;
}

bool slab_close_up(struct slab slab, struct place *place)
{
    int *at = &place->at[slab.axis];
    if (*at < slab.first)
        return true;
    *at -= slab.thickness;
    return *at >= slab.first;
}

static bool close_up_fault(struct slab slab, struct fault *fault)
{
    struct place place = fault_place(*fault);
    bool is_left = slab_close_up(slab, &place);
    fault->at[slab.axis] = (uint8_t)place.at[slab.axis];
    return is_left;
}

/* A dead link goes with the slab if either of its ends does. */
static void close_up_faults(struct slab slab, const struct geometry *geometry, bool are_links,
                            struct faults *faults)
{
    int kept = 0;
    for (int at = 0; at < faults->count; at++) {
        struct fault fault = faults->list[at];
        int node = fault_node(geometry, fault);
        struct place far_end = geometry_place(
            geometry, are_links ? geometry_neighbor(geometry, node, fault.port) : node);
        if (slab_close_up(slab, &far_end) && close_up_fault(slab, &fault))
            faults->list[kept++] = fault;
    }
    faults->count = kept;
}

static void skip_slab(struct slab slab, struct network_settings *network)
{
    close_up_faults(slab, &network->geometry, true, &network->dead_links);
    close_up_faults(slab, &network->geometry, false, &network->dead_nodes);
    int size = network->geometry.size[slab.axis] -= slab.thickness;
    bool *gap_after = network->gap_after[slab.axis];
    memmove(gap_after + slab.first, gap_after + slab.first + slab.thickness,
            (size_t)(size - slab.first));
    gap_after[(slab.first + size - 1) % size] = true;
    network->has_gaps = true;
}

void failures_keep_live(const struct network_settings *network, struct node_failures *failures)
{
    int kept = 0;
    for (int at = 0; at < failures->count; at++)
        if (!wiring_node_is_dead(network, fault_node(&network->geometry, failures->list[at].node)))
            failures->list[kept++] = failures->list[at];
    failures->count = kept;
}

torus_status slab_take_out(struct slab slab, struct network_settings *network,
                           struct node_failures *failures)
{
    if (slab.thickness > 0)
        skip_slab(slab, network);
    else if (network->dead_nodes.count < MAX_FAULTS)
        network->dead_nodes.list[network->dead_nodes.count++] = failures->list[0].node;
    else
        return failure(TORUS_BAD_INPUT, "a network has at most %d dead nodes\n  Let fewer fail.",
                       MAX_FAULTS);
    if (network->dead_nodes.count == geometry_nodes(&network->geometry))
        return failure(TORUS_BAD_INPUT,
                       "no live node is left\n  Let fewer nodes fail, or use a larger network.");
    int kept = 0;
    for (int at = 1; at < failures->count; at++)
        if (close_up_fault(slab, &failures->list[at].node))
            failures->list[kept++] = failures->list[at];
    failures->count = kept;
    failures_keep_live(network, failures);
    return TORUS_OK;
}
