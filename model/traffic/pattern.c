#include "model/traffic/pattern.h"

#include <sys/param.h>

#include "model/common/random.h"
#include "model/topology/topology.h"

static int shifted(const struct geometry *geometry, int node, struct place offset)
{
    struct place place = geometry_place(geometry, node);
    for (int dimension = 0; dimension < DIMENSIONS; dimension++) {
        int size = geometry->size[dimension];
        place.at[dimension] = (place.at[dimension] + offset.at[dimension] % size + size) % size;
    }
    return geometry_node(geometry, place);
}

static struct place tornado_offset(const struct geometry *geometry)
{
    struct place offset;
    for (int dimension = 0; dimension < DIMENSIONS; dimension++)
        offset.at[dimension] = (geometry->size[dimension] + 1) / 2 - 1;
    return offset;
}

static int rotated_left(int node, int bits, int by)
{
    int64_t moved = (int64_t)node << by;
    return (int)((moved | moved >> bits) & ((1 << bits) - 1));
}

static int mirrored(int node, int bits)
{
    int mirror = 0;
    for (int bit = 0; bit < bits; bit++)
        mirror = mirror << 1 | (node >> bit & 1);
    return mirror;
}

static int far_end_of_line(const struct geometry *geometry, int node)
{
    int axis = 0;
    while (axis < DIMENSIONS - 1 && geometry->size[axis] == 1)
        axis++;
    /* The axes before it have one node each, so the line's ids are in a row. */
    return node % geometry->size[axis] == 0 ? node + geometry->size[axis] - 1 : NO_NODE;
}

int pattern_fixed_destination(const struct network_settings *network,
                              const struct traffic_settings *traffic, int node)
{
    const struct geometry *geometry = &network->geometry;
    int nodes = geometry_nodes(geometry);
    int bits = __builtin_ctz((unsigned)nodes);
    bool is_tornado = traffic->pattern == PATTERN_TORNADO;
    if (network->topology.axes > DIMENSIONS && (is_tornado || traffic->pattern == PATTERN_NEIGHBOR))
        return topology_shift(&network->topology, node, is_tornado);
    switch (traffic->pattern) {
    case PATTERN_NONE:
        return NO_NODE;
    case PATTERN_TRANSPOSE:
        return rotated_left(node, bits, bits / 2);
    case PATTERN_BITREV:
        return mirrored(node, bits);
    case PATTERN_BITCOMP:
        return nodes - 1 - node;
    case PATTERN_SHUFFLE:
        return rotated_left(node, bits, 1);
    case PATTERN_TORNADO:
        return shifted(geometry, node, tornado_offset(geometry));
    case PATTERN_NEIGHBOR:
        return shifted(geometry, node, (struct place){{1, 1, 1}});
    case PATTERN_RANDPERM:
        return random_permute(random_draw(network->seed, STREAM_RANDPERM, 0, 0), nodes, node);
    case PATTERN_SHIFT:
        return shifted(geometry, node, traffic->argument);
    case PATTERN_LINEFILL:
        return far_end_of_line(geometry, node);
    default:
        return geometry_node(geometry, traffic->argument);
    }
}

int pattern_foreground_nodes(const struct network_settings *network,
                             const struct traffic_settings *traffic)
{
    int nodes = geometry_nodes(&network->geometry);
    if (traffic->pattern != PATTERN_HOTSPOT)
        return nodes;
    return (int)howmany((int64_t)nodes * traffic->hot_share, 100);
}

/* The ids are cut into runs of equal length, and a node drawn from each is in the foreground. */
bool pattern_is_background(const struct network_settings *network,
                           const struct traffic_settings *traffic, int node)
{
    int64_t nodes = geometry_nodes(&network->geometry);
    int64_t runs = pattern_foreground_nodes(network, traffic);
    if (runs == 0 || runs == nodes)
        return runs == 0;
    int64_t run = node * runs / nodes;
    int first = (int)howmany(run * nodes, runs);
    int length = (int)howmany((run + 1) * nodes, runs) - first;
    struct draw draw = random_draw(network->seed, STREAM_HOT, first, 0);
    return node != first + random_below(draw.word[0], length);
}

int pattern_alltoall_destination(const struct network_settings *network, int node, int64_t index)
{
    int others = geometry_nodes(&network->geometry) - 1;
    struct draw key = random_draw(network->seed, STREAM_ROUND, node, (uint64_t)(index / others));
    int other = random_permute(key, others, (int)(index % others));
    return other < node ? other : other + 1;
}
