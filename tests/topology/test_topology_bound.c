/* The channel-load bound of topologies, and the verdict of saturation. */
#include "rival_runs.h"
#include "state.h"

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
        int nodes = settings_of(words).topology.nodes;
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(it_is_that_of_the_formulas),
        SCRATCH_TEST(a_dragonflys_goes_by_the_global_links_that_its_routing_takes),
        SCRATCH_TEST(the_closed_form_for_uniform_traffic_is_that_of_walking_every_pairs_path),
        SCRATCH_TEST(a_run_is_saturated_if_it_falls_behind_or_is_above_the_bound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
