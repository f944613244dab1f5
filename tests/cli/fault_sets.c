#include "tests/cli/fault_sets.h"

#include <stdlib.h>

enum { MOST_NODES = 512 };

struct graph {
    const int *size;
    int nodes;
    bool dead[MOST_NODES], cut[MOST_NODES][DIMENSIONS]; /* a link belongs to its minus end */
    int component[MOST_NODES];                          /* the lowest node that it reaches */
};

static int plus_neighbor(const struct graph *graph, int node, int axis)
{
    const int *size = graph->size;
    int at[] = {node % size[0], node / size[0] % size[1], node / size[0] / size[1]};
    at[axis] = (at[axis] + 1) % size[axis];
    return at[0] + size[0] * (at[1] + size[1] * at[2]);
}

static void print_node(const struct graph *graph, const char *key, int node, FILE *file)
{
    const int *size = graph->size;
    fprintf(file, "\n%s = %d,%d,%d", key, node % size[0], node / size[0] % size[1],
            node / size[0] / size[1]);
}

static void draw_faults(struct graph *graph, struct fault_sets sets, unsigned seed, FILE *file)
{
    for (int links = 1 + rand_r(&seed) % sets.most_links; links > 0;) {
        int node = rand_r(&seed) % graph->nodes;
        int axis = rand_r(&seed) % DIMENSIONS;
        if (sets.size[axis] == 1 || graph->cut[node][axis])
            continue;
        graph->cut[node][axis] = true;
        bool from_plus_end = links-- % 2;
        print_node(graph, "dead_link", from_plus_end ? plus_neighbor(graph, node, axis) : node,
                   file);
        fprintf(file, ":%c%c", "+-"[from_plus_end], "xyz"[axis]);
    }
    for (int nodes = rand_r(&seed) % (sets.most_nodes + 1); nodes > 0; nodes--) {
        int node = rand_r(&seed) % graph->nodes;
        graph->dead[node] = true;
        print_node(graph, "dead_node", node, file);
    }
}

static void find_components(struct graph *graph)
{
    int *component = graph->component;
    for (int node = 0; node < graph->nodes; node++)
        component[node] = node;
    for (bool changed = true; changed;) {
        changed = false;
        for (int link = 0; link < graph->nodes * DIMENSIONS; link++) {
            int one = link / DIMENSIONS;
            int other = plus_neighbor(graph, one, link % DIMENSIONS);
            if (graph->cut[one][link % DIMENSIONS] || graph->dead[one] || graph->dead[other])
                continue;
            changed |= component[one] != component[other];
            component[one] = component[other] =
                component[one] < component[other] ? component[one] : component[other];
        }
    }
}

/* For each node, the number of its component in `cut_off`, from 1, or 0 if it is not listed. */
static void read_listing(const struct graph *graph, const char *json, size_t *listed)
{
    json_t *results = json_loads(json, 0, NULL);
    const json_t *components = json_object_get(results, "cut_off");
    for (size_t component = 0; component < json_array_size(components); component++) {
        const json_t *places = json_array_get(components, component);
        for (size_t index = 0; index < json_array_size(places); index++) {
            int at[DIMENSIONS];
            assert_int_equal(
                json_unpack(json_array_get(places, index), "[iii]", at, at + 1, at + 2), 0);
            int node = at[0] + graph->size[0] * (at[1] + graph->size[1] * at[2]);
            assert_false(graph->dead[node]);
            listed[node] = component + 1;
        }
    }
    json_decref(results);
}

static void check_results(const struct graph *graph, const char *json)
{
    size_t listed[MOST_NODES] = {0};
    read_listing(graph, json, listed);
    int pairs[2] = {0}; /* apart, connected */
    for (int from = 0; from < graph->nodes; from++) {
        for (int to = 0; to < graph->nodes; to++) {
            if (from == to || graph->dead[from] || graph->dead[to])
                continue;
            bool connected = graph->component[from] == graph->component[to];
            assert_int_equal(listed[from] == listed[to], connected);
            pairs[connected]++;
        }
    }
    assert_json_has(json, "{'status': 'ok', 'complete': true, 'packets_unsent': 0}");
    assert_int_equal(json_figure(json, "packets_injected"), pairs[true]);
    assert_int_equal(json_figure(json, "packets_delivered"), pairs[true]);
    assert_int_equal(json_figure(json, "packets_unreachable"), pairs[false]);
}

struct fault_totals expect_pairs_delivered_or_listed(struct fault_sets sets, unsigned count)
{
    struct fault_totals totals = {0};
    const int *size = sets.size;
    for (unsigned seed = 1; seed <= count; seed++) {
        struct graph graph = {.size = size, .nodes = size[0] * size[1] * size[2]};
        FILE *file = capture();
        fprintf(file, "dims = %dx%dx%d\ntraffic = alltoall\nseed = %u", size[0], size[1], size[2],
                seed);
        draw_faults(&graph, sets, seed, file);
        put_file("faults.ini", printed());
        find_components(&graph);

        const char *json = torus(TORUS_OK, "sim --json --config faults.ini %s", sets.flags).out;
        check_results(&graph, json);
        totals.delivered += json_figure(json, "packets_delivered");
        totals.relayed += json_figure(json, "packets_relayed");
        totals.unreachable += json_figure(json, "packets_unreachable");
    }
    return totals;
}
