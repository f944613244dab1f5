/* Overloaded networks drain with nothing lost, and the checks of that see planted faults. */
#include "model/graph/graph_parts.h"
#include "sim/run/sim.h"
#include "tests/model/topology/topology_runs.h"

static void assert_drains(const char *network, const char *routing, const char *router, int seed)
{
    static const char *const works[] = {"traffic=uniform chunks=1-8", "traffic=tornado chunks=8",
                                        "traffic=randperm chunks=1,8",
                                        "traffic=hotspot:1 hot_share=30 background_load=6"};
    for (size_t at = 0; at < sizeof works / sizeof *works; at++) {
        const torus_sim *sim =
            run("topology=%s routing=%s %s %s seed=%d link_bytes=32 load=6 warmup=0 cycles=500",
                network, routing, router, works[at], seed);
        const struct graph *graph = sim->graph;
        assert_true(graph->unit_stock.issued < graph->unit_stock.room &&
                    graph->packet_stock.issued < graph->packet_stock.room &&
                    graph->refund_stock.issued < graph->refund_stock.room);
        assert_true(figure("packets_delivered") > 0 && figure("packets_unsent") > 0);
        assert_near(figure("packets_delivered"), figure("packets_injected"), 0);
    }
}

/* With the smallest buffers and the fewest VCs that are allowed. */
TEST(every_cube_drains_under_every_routing_escape_and_switching)
{
    static const char *const cubes[] = {"ring:9", "torus:6x5", "torus:2x4mx4", "torus:k=3,n=4"};
    static const struct {
        const char *words;
        int vcs;
    } routers[] = {{"vc_tokens=16", 1},
                   {"vc_tokens=16 switching=store-and-forward speedup=3", 1},
                   {"vc_tokens=8 escape=dateline", 2},
                   {"vc_tokens=2 switching=wormhole", 2},
                   {"vc_tokens=12 switching=wormhole", 2}};
    for (int cube = 0; cube < 4; cube++)
        for (int adaptive = 0; adaptive < 2; adaptive++) {
            const char *routing = adaptive ? "adaptive" : "deterministic";
            for (size_t at = 0; at < sizeof routers / sizeof *routers; at++) {
                char words[128];
                snprintf(words, sizeof words, "%s vcs=%d", routers[at].words,
                         routers[at].vcs + adaptive);
                assert_drains(cubes[cube], routing, words, cube);
            }
            assert_drains(cubes[cube], routing, "switching=circuit", cube);
        }
}

TEST(every_network_without_rings_drains)
{
    static const struct {
        const char *network, *routing;
        int vcs;
    } cases[] = {
        {"hypercube:5", "deterministic", 1},     {"hypercube:5", "adaptive", 2},
        {"mesh:5x4", "deterministic", 1},        {"mesh:5x4", "adaptive", 2},
        {"crossbar:12", "deterministic", 2},     {"omega:16", "deterministic", 1},
        {"butterfly:16", "deterministic", 2},    {"kns:k=3,n=3", "deterministic", 1},
        {"fattree:k=3,n=3", "deterministic", 1}, {"fattree:k=3,n=3", "adaptive", 1},
        {"flatfly:k=3,n=4", "deterministic", 1}, {"flatfly:k=3,n=4", "adaptive", 2},
    };
    for (int at = 0; at < (int)(sizeof cases / sizeof *cases); at++) {
        char words[64];
        snprintf(words, sizeof words, "vcs=%d vc_tokens=8", cases[at].vcs);
        assert_drains(cases[at].network, cases[at].routing, words, at);
        snprintf(words, sizeof words, "vcs=%d vc_tokens=1 switching=wormhole", cases[at].vcs);
        assert_drains(cases[at].network, cases[at].routing, words, at);
        assert_drains(cases[at].network, cases[at].routing, "switching=circuit", at);
    }
}

#define SMALL_DRAGONFLY "vc_tokens=8 global_tokens=8 global_delay=5 link_delay=1"

TEST(every_dragonfly_routing_drains)
{
    static const char *const routings[] = {"val", "ugal-l", "ugal-g", "par", "pb", "crt", "res"};
    static const char *const shapes[] = {"dragonfly:p=2,a=4,h=2", "dragonfly:p=3,a=2,h=1",
                                         "dragonfly:p=2,a=1,h=4"};
    for (int shape = 0; shape < 3; shape++) {
        assert_drains(shapes[shape], "min", SMALL_DRAGONFLY " vcs=2", shape);
        for (size_t at = 0; at < sizeof routings / sizeof *routings; at++)
            assert_drains(shapes[shape], routings[at], SMALL_DRAGONFLY, shape);
    }
}

TEST(all_to_all_delivers_each_pairs_packets_over_shortest_paths)
{
    static const char *const networks[] = {"torus:3x4x2x2", "fattree:k=3,n=3", "flatfly:k=3,n=3",
                                           "kns:k=4,n=2", "omega:32"};
    for (size_t at = 0; at < sizeof networks / sizeof *networks; at++) {
        const torus_sim *sim = run("topology=%s traffic=alltoall packets=2", networks[at]);
        const struct topology *topology = &sim->settings.network.topology;
        assert_near(figure("packets_delivered"), 2 * topology->nodes * (topology->nodes - 1), 0);
        assert_near(figure("hops_mean"), topology->family->facts(topology).mean_distance, 1e-9);
    }
}

/* Recursive doubling has log n rounds, and in a hypercube each message crosses one link. */
TEST(a_schedule_runs_round_by_round_and_one_that_cannot_finish_is_refused)
{
    run("topology=hypercube:5 traffic=allreduce");
    assert_near(figure("packets_delivered"), 32 * 5, 0);
    assert_near(figure("cycles"), 5 * (2 * 32 + 5 + 5 + 1), 0);
    put_file("stuck.goal",
             "num_ranks 2\nrank 0 {\nrecv 8b from 1 tag 0\n}\nrank 1 {\ncalc 10\n}\n");
    torus_sim *sim = start("topology=crossbar:2 trace=stuck.goal");
    assert_int_equal(torus_sim_drain(sim, UINT64_MAX), TORUS_BAD_INPUT);
}

static const struct family *sound_family;

static int route_without_rules(const struct network_settings *settings, int router,
                               const struct trip *trip, struct way *ways)
{
    sound_family->route(settings, router, trip, ways);
    ways[0] = (struct way){.port = ways[0].port, .vcs = 1};
    return 1;
}

static void assert_deadlocks_without_rules(const char *words)
{
    static struct family faulty;
    torus_sim *sim = start("%s load=6 cycles=100000", words);
    sound_family = sim->settings.network.topology.family;
    faulty = *sound_family;
    faulty.route = route_without_rules;
    sim->settings.network.topology.family = &faulty;
    assert_fails(torus_sim_drain(sim, UINT64_MAX), TORUS_DEADLOCK,
                 "packets can never move, such as");
    assert_json_has(results(), "{'status': 'deadlock', 'complete': false}");
    assert_int_equal(torus_sim_finish(sim), TORUS_DEADLOCK);
    assert_contains(text_of("torus-failure/run.ini"), "topology = ");
}

TEST(a_network_without_its_bubble_dateline_or_vc_order_is_found_deadlocked)
{
    assert_deadlocks_without_rules("topology=ring:8 traffic=tornado vc_tokens=16");
    assert_deadlocks_without_rules("topology=ring:8 switching=wormhole vc_tokens=2");
    assert_deadlocks_without_rules("topology=dragonfly:p=2,a=4,h=2 " SMALL_DRAGONFLY);
}

static struct graph *busy_graph(torus_sim *sim)
{
    assert_ok(torus_sim_run(sim, 1000));
    return sim->graph;
}

TEST(a_lost_packet_is_found)
{
    torus_sim *sim = start("topology=crossbar:4 traffic=hotspot:0 load=1 vcs=1");
    struct graph *graph = busy_graph(sim);
    struct queue *fifo = &graph->queues[graph->first_fifo];
    struct unit *head = &graph->units[fifo->first];
    assert_int_not_equal(head->next, fifo->last);
    head->next = graph->units[head->next].next;
    assert_fails(torus_sim_drain(sim, UINT64_MAX), TORUS_VIOLATION, "not those still in flight");
}

TEST(a_lost_token_is_found)
{
    torus_sim *sim = start("topology=ring:4 load=0.1");
    busy_graph(sim)->outputs[0].tokens[0]--;
    assert_fails(torus_sim_drain(sim, UINT64_MAX), TORUS_VIOLATION, "tokens are missing");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_cube_drains_under_every_routing_escape_and_switching),
        SCRATCH_TEST(every_network_without_rings_drains),
        SCRATCH_TEST(every_dragonfly_routing_drains),
        SCRATCH_TEST(all_to_all_delivers_each_pairs_packets_over_shortest_paths),
        SCRATCH_TEST(a_network_without_its_bubble_dateline_or_vc_order_is_found_deadlocked),
        SCRATCH_TEST(a_schedule_runs_round_by_round_and_one_that_cannot_finish_is_refused),
        SCRATCH_TEST(a_lost_packet_is_found),
        SCRATCH_TEST(a_lost_token_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
