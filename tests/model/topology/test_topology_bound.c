/* The channel-load bound of topologies, and the verdict of saturation. */
#include "model/hosts/workload_state.h"
#include "tests/model/topology/topology_runs.h"

static double bound_of(const char *words)
{
    struct settings settings = settings_of(words);
    struct workload *workload;
    assert_ok(workload_new(&settings, &workload));
    double peak = workload->peak_rate;
    workload_free(workload);
    return peak;
}

TEST(it_is_that_of_the_formulas)
{
    assert_near(bound_of("topology=torus:k=8,n=4"), 8.0 / 8, 1e-9);
    assert_near(bound_of("topology=torus:k=8,n=4 traffic=tornado"), 1.0 / 3, 1e-9);
    assert_near(bound_of("topology=mesh:16x16"), 4.0 / 16, 1e-9);
    assert_near(bound_of("topology=hypercube:8"), 2, 1e-9);
    assert_near(bound_of("topology=fattree:k=4,n=3 traffic=bitcomp"), 1, 1e-9);
    assert_near(bound_of("topology=crossbar:50 traffic=hotspot:7"), 1.0 / 50, 1e-9);
    /* A bit reversal puts sqrt(n) / 2 flows on one link between two stages, if log n is even. */
    assert_near(bound_of("topology=butterfly:256 traffic=bitrev"), 1.0 / 8, 1e-9);
    /* All k nodes of a router take the one link to the next. */
    assert_near(bound_of("topology=flatfly:k=8,n=2 traffic=shift:8"), 1.0 / 8, 1e-9);
}

/* A group has 32 nodes and 32 global links, and 32 of 33 uniform packets leave it. */
TEST(a_dragonflys_goes_by_the_global_links_that_its_routing_takes)
{
    assert_near(bound_of("topology=dragonfly"), 1, 1e-9);
    assert_near(bound_of("topology=dragonfly routing=val"), 33.0 / 64, 1e-9);
    assert_near(bound_of("topology=dragonfly traffic=next-group"), 1.0 / 32, 1e-9);
    assert_near(bound_of("topology=dragonfly traffic=next-group routing=val"), 0.5, 1e-9);
    assert_near(bound_of("topology=dragonfly traffic=next-group routing=pb"), (1 + 31 / 2.0) / 32,
                1e-9);
}

/* With many FIFOs, so that the links set the bound. */
TEST(the_closed_form_for_uniform_traffic_is_that_of_walking_every_pairs_path)
{
    static const char *const networks[] = {"torus:8x4",
                                           "torus:7x3",
                                           "mesh:5x4",
                                           "hypercube:4",
                                           "omega:16",
                                           "fattree:k=3,n=3",
                                           "flatfly:k=3,n=3",
                                           "kns:k=3,n=2",
                                           "dragonfly:p=2,a=4,h=2",
                                           "dragonfly:p=2,a=2,h=3",
                                           "dragonfly:p=3,a=5,h=1",
                                           "dragonfly:p=2,a=3,h=2 routing=val"};
    for (size_t at = 0; at < sizeof networks / sizeof *networks; at++) {
        char words[128];
        snprintf(words, sizeof words, "topology=%s inject_fifos=6 receive_fifos=6", networks[at]);
        int nodes = settings_of(words).network.topology.nodes;
        double closed = bound_of(words);
        FILE *trace = capture();
        for (int pair = 0; pair < nodes * nodes; pair++)
            fprintf(trace, "0,%d,%d,1\n", pair / nodes, pair % nodes);
        put_file("pairs.csv", printed());
        fprintf(capture(), "%s trace=pairs.csv", words);
        assert_near(bound_of(printed()), closed, 1e-9);
    }
}

TEST(a_run_is_saturated_if_it_falls_behind_or_is_above_the_bound)
{
    run("topology=omega:32 vcs=1 speedup=1 load=0.3");
    assert_json_has(results(), "{'status': 'ok', 'has_rtl': false, 'wait_bound': null}");
    assert_near(figure("percent_of_peak"), 100 * figure("accepted"), 1e-9);
    run("topology=omega:32 vcs=1 speedup=1 load=0.95");
    assert_json_has(results(), "{'status': 'saturated'}");
    run("topology=omega:32 load=1.01 cycles=10");
    assert_json_has(results(), "{'status': 'saturated'}");
    run("topology=omega:32 load=0");
    assert_json_has(results(), "{'status': 'ok', 'latency_mean': null, 'percent_of_peak': null}");
}

/* Under bitrev on a line of four, nodes 0 and 3 send to themselves and keep their load, while 1 and
 * 2 trade over a link. So 2 + 2 x load beats arrive in a cycle, where the pattern's mix allows 4.
 */
TEST(an_overloaded_pattern_has_the_bound_of_the_mix_that_arrives)
{
    static const char *const networks[] = {"dims=4m", "dims=4m threads=3", "topology=array:4"};
    for (size_t at = 0; at < sizeof networks / sizeof *networks; at++) {
        run("%s traffic=bitrev load=3 cycles=40000", networks[at]);
        assert_near(figure("load_bound"), 1, 1e-9);
        assert_near(figure("bound"), (2 + 2 * 3) / 4.0, 0.05);
        assert_near(figure("percent_of_peak"), 99.5, 0.5);
    }
}

/* Packets of one beat cannot fill that link (SPEC A3), and its flow is the worst served. */
TEST(the_percent_of_peak_is_then_the_use_of_the_busiest_link)
{
    run("dims=4m traffic=bitrev load=1.9 link_bytes=32 chunks=1 dynamic_vcs=1");
    assert_true(figure("accepted") > figure("load_bound") && figure("accepted_min") < 0.9);
    assert_near(figure("percent_of_peak"), 100 * figure("accepted_min"), 1);
}

TEST(no_run_passes_its_bound)
{
    static const char *const networks[] = {
        "dims=4x4 priority_share=60", "dims=8mx2 vc_policy=voqnet",
        "dims=16 dead_link=0:+x",     "dims=4x4 dead_node=3 link=reliable",
        "topology=mesh:4x4",          "topology=butterfly:16",
        "topology=flatfly:k=4,n=2",   "topology=dragonfly:p=2,a=2,h=1 routing=ugal-l"};
    static const char *const patterns[] = {"uniform", "shuffle",  "transpose",
                                           "tornado", "randperm", "hotspot:1"};
    static const int windows[] = {1, 50, 2000};
    int above_load_bound = 0;
    for (int at = 0; at < 8 * 6 * 3; at++) {
        const char *pattern = patterns[at / 8 % 6];
        if (strstr(networks[at % 8], "dragonfly") && (at / 8 % 6 == 1 || at / 8 % 6 == 2))
            pattern = "next-group"; /* its 12 nodes have no bits to permute */
        run("%s traffic=%s load=2 warmup=500 cycles=%d seed=%d", networks[at % 8], pattern,
            windows[at / 48], at);
        assert_near(figure("percent_of_peak"), 50, 50 + 1e-9);
        assert_near(figure("percent_of_peak") * figure("bound"), 100 * figure("accepted"), 1e-9);
        above_load_bound += figure("accepted") > figure("load_bound");
    }
    assert_true(above_load_bound > 20);
}

/* 100 packets of 32 beats cross one link, whatever else is dead. */
TEST(a_dead_node_that_a_trace_does_not_use_leaves_its_bound_alone)
{
    put_file("t.csv", "0,0,1,24000\n");
    run("dims=4 trace=t.csv dead_node=3");
    assert_near(figure("percent_of_peak") * figure("cycles"), 100 * 100 * 32, 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(it_is_that_of_the_formulas),
        SCRATCH_TEST(a_dragonflys_goes_by_the_global_links_that_its_routing_takes),
        SCRATCH_TEST(the_closed_form_for_uniform_traffic_is_that_of_walking_every_pairs_path),
        SCRATCH_TEST(a_run_is_saturated_if_it_falls_behind_or_is_above_the_bound),
        SCRATCH_TEST(an_overloaded_pattern_has_the_bound_of_the_mix_that_arrives),
        SCRATCH_TEST(the_percent_of_peak_is_then_the_use_of_the_busiest_link),
        SCRATCH_TEST(no_run_passes_its_bound),
        SCRATCH_TEST(a_dead_node_that_a_trace_does_not_use_leaves_its_bound_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
