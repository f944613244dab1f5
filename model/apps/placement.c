#include "model/apps/placement.h"

#include <inttypes.h>
#include <stdlib.h>

#include "model/common/random.h"
#include "model/common/settings.h"
#include "model/common/wiring.h"
#include "model/settings/table.h"
#include "util/fail.h"

/* The reflected Gray code of these digits runs back wherever the digits above it make an odd
 * number. */
static int place_by_axes(const struct placement *placement, struct map_name name, int rank)
{
    const struct geometry *geometry = &placement->network->geometry;
    struct place place;
    for (const int *axis = name.axes; axis < name.axes + MAP_AXIS_COUNT; axis++) {
        int size = *axis == AXIS_T ? placement->ranks_per_node : geometry->size[*axis];
        int digit = rank % size;
        rank /= size;
        if (*axis != AXIS_T)
            place.at[*axis] = name.kind == MAP_GRAY && rank % 2 ? size - 1 - digit : digit;
    }
    return geometry_node(geometry, place);
}

torus_status placement_make(const struct settings *settings, struct placement *placement)
{
    const struct network_settings *network = &settings->network;
    const struct geometry *geometry = &network->geometry;
    int nodes = geometry_nodes(geometry);
    *placement = (struct placement){.network = network,
                                    .map = settings->input.map,
                                    .ranks_per_node = settings->traffic.ranks_per_node};
    ALLOCATE(placement->dead, nodes);
    for (int at = 0; at < network->dead_nodes.count; at++)
        placement->dead[fault_node(geometry, network->dead_nodes.list[at])] = true;

    struct map_name name = map_name_parse(placement->map);
    if (name.kind == MAP_FILE)
        return placement_read_file(placement);
    int ranks = nodes * placement->ranks_per_node;
    if (ranks > MAX_RANKS)
        return failure(TORUS_BAD_INPUT,
                       "ranks_per_node = %d makes more than %d ranks\n  Use fewer.",
                       placement->ranks_per_node, MAX_RANKS);
    placement->ranks = (uint32_t)ranks;
    ALLOCATE(placement->nodes, ranks);
    struct draw key = random_draw(network->seed, STREAM_MAP, 0, 0);
    for (int rank = 0; rank < ranks; rank++)
        placement->nodes[rank] = name.kind == MAP_RANDOM ? random_permute(key, ranks, rank) % nodes
                                                         : place_by_axes(placement, name, rank);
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
                   "%s%s is not a %s of %s\n"
                   "  Its ids are 0 to %" PRIu32 ". Set dims to the shape that the file is for,\n"
                   "  or put several ranks on a node with ranks_per_node.",
                   what, text, placement->ranks_per_node > 1 ? "rank" : "node",
                   geometry_label(&placement->network->geometry).text, placement->ranks - 1);
}

torus_status placement_check_rank(const struct placement *placement, int64_t rank)
{
    return placement_check(placement, rank, "rank ", label_of("%" PRId64, rank).text);
}

torus_status placement_after_failure(const struct placement *placement, struct slab slab,
                                     const struct geometry *after,
                                     const struct fault_map *fault_map, int32_t **nodes)
{
    int node_count = geometry_nodes(after);
    uint32_t *ranks_at;
    ALLOCATE(*nodes, placement->ranks);
    ALLOCATE(ranks_at, node_count);
    for (uint32_t rank = 0; rank < placement->ranks; rank++) {
        struct place place = geometry_place(&placement->network->geometry, placement->nodes[rank]);
        bool stays = slab_close_up(slab, &place) &&
                     !fault_map_is_dead(fault_map, geometry_node(after, place));
        (*nodes)[rank] = stays ? geometry_node(after, place) : NO_NODE;
        if (stays)
            ranks_at[(*nodes)[rank]]++;
    }
    uint32_t fewest = 0;
    int node = 0;
    for (uint32_t rank = 0; rank < placement->ranks; rank++)
        for (; (*nodes)[rank] == NO_NODE; node = (node + 1) % node_count, fewest += node == 0)
            if (ranks_at[node] == fewest &&
                (!fault_map || fault_map->sites[node].component == fault_map->largest_component)) {
                (*nodes)[rank] = node;
                ranks_at[node]++;
            }
    free(ranks_at);
    return TORUS_OK;
}
