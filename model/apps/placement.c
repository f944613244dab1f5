#include "model/apps/placement.h"

#include <inttypes.h>
#include <stdlib.h>

#include "model/common/random.h"
#include "model/common/wiring.h"
#include "model/settings/table.h"
#include "util/fail.h"

/* The reflected Gray code of these digits runs back wherever the digits above it make an odd
 * number. */
static int place_by_axes(const struct geometry *geometry, struct map_name name, int rank)
{
    struct place place;
    for (int at = 0; at < DIMENSIONS; at++) {
        int size = geometry->size[name.axes[at]];
        int digit = rank % size;
        rank /= size;
        place.at[name.axes[at]] = name.kind == MAP_GRAY && rank % 2 ? size - 1 - digit : digit;
    }
    return geometry_node(geometry, place);
}

torus_status placement_make(const struct network_settings *network, const char *map,
                            struct placement *placement)
{
    const struct geometry *geometry = &network->geometry;
    int nodes = geometry_nodes(geometry);
    *placement = (struct placement){.network = network, .map = map};
    ALLOCATE(placement->dead, nodes);
    for (int at = 0; at < network->dead_nodes.count; at++)
        placement->dead[fault_node(geometry, network->dead_nodes.list[at])] = true;

    struct map_name name = map_name_parse(map);
    if (name.kind == MAP_FILE)
        return placement_read_file(placement);
    placement->ranks = (uint32_t)nodes;
    ALLOCATE(placement->nodes, nodes);
    struct draw key = random_draw(network->seed, STREAM_MAP, 0, 0);
    for (int rank = 0; rank < nodes; rank++)
        placement->nodes[rank] = name.kind == MAP_RANDOM ? random_permute(key, nodes, rank)
                                                         : place_by_axes(geometry, name, rank);
    return TORUS_OK;
}

void placement_release(struct placement *placement)
{
    free(placement->nodes);
    free(placement->dead);
}

torus_status placement_check(const struct placement *placement, int64_t rank, const char *what,
                             const char *text)
{
    bool is_placed = rank >= 0 && rank < placement->ranks;
    if (is_placed && placement->dead[placement->nodes[rank]])
        return failure(
            TORUS_BAD_INPUT,
            "%s%s is the dead node %s\n"
            "  A dead node neither sends nor is sent to. Move that rank with a map file.",
            what, text, node_label(&placement->network->geometry, placement->nodes[rank]).text);
    if (is_placed)
        return TORUS_OK;
    if (map_name_parse(placement->map).kind == MAP_FILE)
        return failure(TORUS_BAD_INPUT,
                       "%s%s is not in the map %s\n"
                       "  That places the ranks 0 to %" PRIu32 ". Give it a line for each rank.",
                       what, text, placement->map, placement->ranks - 1);
    return failure(TORUS_BAD_INPUT,
                   "%s%s is not a node of %s\n"
                   "  Its ids are 0 to %" PRIu32 ". Set dims to the shape that the trace is for,\n"
                   "  or put several ranks on a node with a map file.",
                   what, text, geometry_label(&placement->network->geometry).text,
                   placement->ranks - 1);
}

torus_status placement_check_rank(const struct placement *placement, int64_t rank)
{
    return placement_check(placement, rank, "rank ", label_of("%" PRId64, rank).text);
}
