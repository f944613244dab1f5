/* Routes round faults, checked by walking the wires link by link, and the relays on them. */
#include <stdlib.h>

#include "model/common/wiring.h"
#include "model/faults/detour.h"
#include "tests/support/ideal_network.h"

enum { MOST_NODES = 64 };

static struct settings faulty_network(unsigned seed)
{
    const char *shapes[] = {
        "dims=7",      "dims=2x2x2",          "dims=6x5", "dims=4mx6", "dims=3x4x3",
        "dims=2x3mx5", "dims=4x4 hints=minus"};
    struct settings settings = settings_of(shapes[seed % (sizeof shapes / sizeof *shapes)]);
    int nodes = geometry_nodes(&settings.network.geometry);
    for (int left = 1 + rand_r(&seed) % nodes; left > 0; left--) {
        int node = rand_r(&seed) % nodes;
        int port = rand_r(&seed) % PORTS;
        if (wiring_neighbor(&settings.network, node, port) == NO_NODE &&
            network_has_faults(&settings.network))
            continue;
        bool link =
            left % 5 != 0 && geometry_neighbor(&settings.network.geometry, node, port) != NO_NODE;
        struct faults *faults = link ? &settings.network.dead_links : &settings.network.dead_nodes;
        struct place place = geometry_place(&settings.network.geometry, node);
        faults->list[faults->count++] = (struct fault){
            {(uint8_t)place.at[0], (uint8_t)place.at[1], (uint8_t)place.at[2]}, (uint8_t)port};
    }
    return settings;
}

static unsigned hints_left(const struct geometry *geometry, int node, int goal, unsigned hints)
{
    for (int axis = 0; axis < DIMENSIONS; axis++)
        if (geometry_place(geometry, node).at[axis] == geometry_place(geometry, goal).at[axis])
            hints &= ~(3U << 2 * axis);
    return hints;
}

static bool ordered_path_arrives(const struct network_settings *settings, int node, int goal,
                                 unsigned hints)
{
    const struct geometry *geometry = &settings->geometry;
    while (node != NO_NODE && (hints = hints_left(geometry, node, goal, hints)))
        node = wiring_neighbor(settings, node, geometry_escape_port(geometry, hints));
    return node == goal;
}

static bool every_path_arrives(const struct network_settings *settings, int from, int goal,
                               unsigned hints)
{
    uint64_t reached = UINT64_C(1) << from;
    for (uint64_t left = reached; left;) {
        int node = __builtin_ctzll(left);
        left &= left - 1;
        for (unsigned ports = hints_left(&settings->geometry, node, goal, hints); ports;
             ports &= ports - 1) {
            int next = wiring_neighbor(settings, node, __builtin_ctz(ports));
            if (next == NO_NODE)
                return false;
            left |= UINT64_C(1) << next & ~reached;
            reached |= left;
        }
    }
    return true;
}

static bool some_hints_arrive(const struct network_settings *settings, int from, int to)
{
    for (unsigned ways = 0; ways < 8; ways++)
        if (ordered_path_arrives(settings, from, to,
                                 1U << (ways & 1) | 4U << (ways >> 1 & 1) | 16U << (ways >> 2)))
            return true;
    return false;
}

/* Gives the relays on the way. */
static int check_route(const struct fault_map *fault_map, int from, int to)
{
    const struct network_settings *settings = fault_map->settings;
    const struct geometry *geometry = &settings->geometry;
    for (int relays = 0; relays < MOST_NODES && from != NO_NODE; relays++) {
        struct leg leg = detour_leg(fault_map, from, to);
        assert_true(ordered_path_arrives(settings, from, leg.stop, leg.hints));
        assert_int_equal(leg.stop == to, some_hints_arrive(settings, from, to));
        assert_int_equal(fault_map_spares_box(fault_map, geometry_place(geometry, from),
                                              geometry_place(geometry, leg.stop), leg.hints),
                         every_path_arrives(settings, from, leg.stop, leg.hints));
        if (leg.stop == to)
            return relays;
        from = leg.stop;
    }
    fail_msg("the relays never reach node %d", to);
    return 0;
}

TEST(every_leg_is_alive_and_relays_serve_only_where_hints_cannot)
{
    int routes_with[3] = {0}; /* no relay, one, more */
    for (unsigned seed = 0; seed < 140; seed++) {
        struct settings settings = faulty_network(seed);
        struct fault_map *fault_map = NULL;
        assert_ok(fault_map_new(&settings.network, &fault_map));
        for (int pair = 0; pair < fault_map->live_count * fault_map->live_count; pair++) {
            int from = fault_map->live[pair / fault_map->live_count];
            int to = fault_map->live[pair % fault_map->live_count];
            if (fault_map_separates(fault_map, from, to))
                continue;
            int relays = check_route(fault_map, from, to);
            routes_with[relays < 2 ? relays : 2]++;
        }
        fault_map_free(fault_map);
    }
    assert_true(routes_with[0] > 0 && routes_with[1] > 0 && routes_with[2] > 0);
}

TEST(only_packets_whose_box_holds_a_fault_become_deterministic)
{
    /* The link is in the box from (0,7) to (1,0). From (0,0) the long way round avoids it. */
    struct ideal *ideal = ideal_new("dims=8x8 dead_link=0,0:+x traffic=shift:1,1 warmup=0");
    ideal_run(ideal, 2000);
    uint64_t deterministic = 0;
    for (const struct taken *taken = ideal->taken; taken < ideal->taken + ideal->count; taken++)
        deterministic |= (uint64_t)!taken->packet.header.dynamic << taken->packet.source;
    assert_int_equal(deterministic, UINT64_C(1) << 56);
    ideal_free(ideal);
}

TEST(a_relay_sends_on_in_the_next_cycle_and_the_packet_counts_once)
{
    /* (1,0) is the corner of the path from (0,0) to (1,1), so it goes by (0,1). */
    put_file("t.csv", "5,0,5,240\n");
    struct ideal *ideal = ideal_new("dims=4x4 dead_node=1,0 trace=t.csv");
    struct results results = ideal_run(ideal, NEVER);
    assert_int_equal(ideal->count, 2);
    assert_int_equal(ideal->taken[0].destination, 4);
    assert_int_equal(ideal->taken[1].destination, 5);
    assert_int_equal(ideal->taken[1].cycle, 5 + ideal->delay + 1);
    assert_int_equal(results.packets_injected, 1);
    assert_int_equal(results.packets_delivered, 1);
    assert_int_equal(results.packets_relayed, 1);
    assert_near(results.latency_mean, 2 * ideal->delay + 1, 0);
    assert_near(results.hops_mean, 2 * IDEAL_HOPS, 0);
    ideal_free(ideal);
}

TEST(steady_traffic_leaves_out_dead_nodes_and_counts_what_no_route_serves)
{
    /* Components of 2 and 4 nodes: 16 of the 36 pairs cross. */
    struct ideal *ideal = ideal_new("dims=8 dead_node=0 dead_node=3 load=1 warmup=0 cycles=32000");
    struct results results = ideal_run(ideal, NEVER);
    for (const struct taken *taken = ideal->taken; taken < ideal->taken + ideal->count; taken++) {
        assert_false(wiring_node_is_dead(&ideal->settings.network, taken->packet.source));
        assert_false(wiring_node_is_dead(&ideal->settings.network, taken->destination));
        assert_int_equal(taken->packet.source < 3, taken->destination < 3);
    }
    assert_near(results.packets_unreachable, 6000 * 16 / 36.0, 4 * sqrt(3000));
    assert_near(results.packets_delivered, 6000 * 20 / 36.0, 4 * sqrt(3000));
    assert_false(results.saturated);
    ideal_free(ideal);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_leg_is_alive_and_relays_serve_only_where_hints_cannot),
        cmocka_unit_test(only_packets_whose_box_holds_a_fault_become_deterministic),
        cmocka_unit_test(a_relay_sends_on_in_the_next_cycle_and_the_packet_counts_once),
        cmocka_unit_test(steady_traffic_leaves_out_dead_nodes_and_counts_what_no_route_serves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
