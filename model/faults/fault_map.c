#include "model/faults/fault_map.h"

#include <stdlib.h>
#include <sys/param.h>

#include "model/common/wiring.h"
#include "util/fail.h"

enum { UNVISITED = -2 };

size_t fault_map_node_bytes(void)
{
    /* The table is one longer than the network in each dimension. */
    return sizeof(struct site) + 2 * sizeof(int32_t) + 8 * sizeof(uint16_t[DIMENSIONS]);
}

static void cut_link(struct fault_map *fault_map, int node, int port)
{
    int neighbor = geometry_neighbor(&fault_map->settings->geometry, node, port);
    fault_map->sites[node].reach[port] = 0;
    if (neighbor != NO_NODE)
        fault_map->sites[neighbor].reach[port ^ 1] = 0;
}

/* Leaves each reach at 1 or 0. */
static void mark_faults(struct fault_map *fault_map)
{
    const struct network_settings *settings = fault_map->settings;
    const struct geometry *geometry = &settings->geometry;
    for (int node = 0; node < geometry_nodes(geometry); node++) {
        fault_map->sites[node].component = UNVISITED;
        for (int port = 0; port < PORTS; port++)
            fault_map->sites[node].reach[port] = geometry_neighbor(geometry, node, port) != NO_NODE;
    }
    for (int index = 0; index < settings->dead_links.count; index++) {
        struct fault fault = settings->dead_links.list[index];
        cut_link(fault_map, fault_node(geometry, fault), fault.port);
    }
    for (int index = 0; index < settings->dead_nodes.count; index++) {
        int node = fault_node(geometry, settings->dead_nodes.list[index]);
        fault_map->sites[node].component = DEAD;
        for (int port = 0; port < PORTS; port++)
            cut_link(fault_map, node, port);
    }
}

/* Goes against the port's direction, and twice round, since a run of links may wrap. */
static void measure_line(struct fault_map *fault_map, struct place place, int port)
{
    const struct geometry *geometry = &fault_map->settings->geometry;
    int size = geometry->size[port / 2];
    int run = 0;
    for (int step = 0; step < 2 * size; step++) {
        place.at[port / 2] = port % 2 == 0 ? size - 1 - step % size : step % size;
        uint8_t *reach = &fault_map->sites[geometry_node(geometry, place)].reach[port];
        run = *reach ? MIN(run + 1, UINT8_MAX) : 0;
        *reach = (uint8_t)run;
    }
}

/* Breadth first, with `live` as the queue. Gives the component's size. */
static int grow_component(struct fault_map *fault_map, int root, int component)
{
    struct site *sites = fault_map->sites;
    int size = 0;
    sites[root].component = component;
    fault_map->live[size++] = root;
    for (int next = 0; next < size; next++) {
        int node = fault_map->live[next];
        for (int port = 0; port < PORTS; port++) {
            int neighbor = geometry_neighbor(&fault_map->settings->geometry, node, port);
            if (!sites[node].reach[port] || sites[neighbor].component != UNVISITED)
                continue;
            sites[neighbor].component = component;
            sites[neighbor].parent = node;
            sites[neighbor].depth = sites[node].depth + 1;
            fault_map->live[size++] = neighbor;
        }
    }
    return size;
}

static void find_components(struct fault_map *fault_map)
{
    int nodes = geometry_nodes(&fault_map->settings->geometry);
    for (int node = 0; node < nodes; node++) {
        if (fault_map->sites[node].component != UNVISITED)
            continue;
        int component = fault_map->component_count++;
        fault_map->component_sizes[component] = grow_component(fault_map, node, component);
        if (fault_map->component_sizes[component] >
            fault_map->component_sizes[fault_map->largest_component])
            fault_map->largest_component = component;
    }
    for (int node = 0; node < nodes; node++)
        if (!fault_map_is_dead(fault_map, node))
            fault_map->live[fault_map->live_count++] = node;
}

static struct geometry table_shape(const struct geometry *geometry)
{
    const int *size = geometry->size;
    return (struct geometry){.size = {size[0] + 1, size[1] + 1, size[2] + 1}};
}

/* An entry counts the dead plus links of the nodes below it in all three coordinates. It may
 * overflow, since no box holds 2^16 dead links. */
static void sum_dead_links(struct fault_map *fault_map)
{
    const struct geometry *geometry = &fault_map->settings->geometry;
    struct geometry table = table_shape(geometry);
    for (int node = 0; node < geometry_nodes(geometry); node++) {
        struct place own = geometry_place(geometry, node);
        struct place above = {{own.at[0] + 1, own.at[1] + 1, own.at[2] + 1}};
        for (int links = 0; links < DIMENSIONS; links++)
            fault_map->dead_below[geometry_node(&table, above)][links] =
                !fault_map->sites[node].reach[2 * links];
    }
    for (int axis = 0, stride = 1; axis < DIMENSIONS; stride *= table.size[axis++])
        for (int entry = 0; entry < geometry_nodes(&table); entry++)
            for (int links = 0; links < DIMENSIONS && entry / stride % table.size[axis] > 0;
                 links++)
                fault_map->dead_below[entry][links] += fault_map->dead_below[entry - stride][links];
}

static torus_status fill_in(struct fault_map *fault_map)
{
    const struct geometry *geometry = &fault_map->settings->geometry;
    struct geometry table = table_shape(geometry);
    ALLOCATE(fault_map->sites, geometry_nodes(geometry));
    ALLOCATE(fault_map->live, geometry_nodes(geometry));
    ALLOCATE(fault_map->component_sizes, geometry_nodes(geometry));
    ALLOCATE(fault_map->dead_below, geometry_nodes(&table));
    for (int dimension = 0; dimension < DIMENSIONS; dimension++) {
        int earlier = 0;
        for (int other = 0; other < DIMENSIONS; other++)
            earlier += geometry_comes_before(geometry, other, dimension);
        fault_map->order[earlier] = dimension;
    }
    mark_faults(fault_map);
    for (int node = 0; node < geometry_nodes(geometry); node++) {
        struct place place = geometry_place(geometry, node);
        for (int port = 0; port < PORTS; port++)
            if (place.at[port / 2] == 0)
                measure_line(fault_map, place, port);
    }
    find_components(fault_map);
    sum_dead_links(fault_map);
    return TORUS_OK;
}

torus_status fault_map_new(const struct network_settings *settings, struct fault_map **fault_map)
{
    *fault_map = NULL;
    if (!network_has_faults(settings))
        return TORUS_OK;
    ALLOCATE(*fault_map, 1);
    (*fault_map)->settings = settings;
    return fill_in(*fault_map);
}

void fault_map_free(struct fault_map *fault_map)
{
    if (!fault_map)
        return;
    free(fault_map->sites);
    free(fault_map->live);
    free(fault_map->component_sizes);
    free(fault_map->dead_below);
    free(fault_map);
}

/* A run of coordinates, as table entries: add the first, take off the second, add the third. */
struct span {
    int count;
    int ends[3];
};

static struct span span_of(int first, int length, int size)
{
    if (first + length <= size)
        return (struct span){2, {first + length, first}};
    return (struct span){3, {size, first, first + length - size}};
}

static uint16_t count_dead(const struct fault_map *fault_map, int links, const struct span *spans)
{
    struct geometry table = table_shape(&fault_map->settings->geometry);
    int sum = 0;
    for (int z = 0; z < spans[2].count; z++) {
        for (int y = 0; y < spans[1].count; y++) {
            for (int x = 0; x < spans[0].count; x++) {
                struct place corner = {{spans[0].ends[x], spans[1].ends[y], spans[2].ends[z]}};
                int below = fault_map->dead_below[geometry_node(&table, corner)][links];
                sum += (x + y + z) % 2 == 0 ? below : -below;
            }
        }
    }
    return (uint16_t)sum;
}

/* A dead node in the box shows by its links. */
bool fault_map_spares_box(const struct fault_map *fault_map, struct place from, struct place to,
                          unsigned hints)
{
    const struct geometry *geometry = &fault_map->settings->geometry;
    for (int links = 0; links < DIMENSIONS; links++) {
        if (from.at[links] == to.at[links])
            continue;
        struct span spans[DIMENSIONS];
        for (int axis = 0; axis < DIMENSIONS; axis++) {
            bool minus = hints >> (2 * axis + 1) & 1;
            int hops = geometry_hops(geometry, from, to, 2 * axis + minus);
            spans[axis] =
                span_of((minus ? to : from).at[axis], hops + (axis != links), geometry->size[axis]);
        }
        if (count_dead(fault_map, links, spans) != 0)
            return false;
    }
    return true;
}
