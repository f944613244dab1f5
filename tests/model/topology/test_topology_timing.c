/* Idle latencies against the formulas of docs/guide/topologies.md, and against the golden model. */
#include <sys/param.h>

#include "tests/model/topology/topology_runs.h"

/* 240 bytes make one packet of 8 chunks. */
static double latency_of(const char *words, int from, int to)
{
    fprintf(capture(), "0,%d,%d,240\n", from, to);
    put_file("one.csv", printed());
    run("%s trace=one.csv", words);
    return figure("latency_max");
}

static void check_switching(int link_bytes, int wire, int to, int hops)
{
    int beats = 256 / link_bytes;
    int ends = 2 * beats + 5;
    int hop = 3 + MAX(1, 8 / link_bytes) + wire;
    const struct {
        const char *name;
        int latency;
    } modes[] = {
        {"cut-through", ends + hops * hop},
        {"wormhole", ends + hops * hop},
        {"store-and-forward", ends + hops * (3 + beats + wire)},
        {"circuit", ends + hops * (hop + 2 * (wire + 1))},
    };
    for (size_t at = 0; at < sizeof modes / sizeof *modes; at++) {
        char words[128];
        snprintf(words, sizeof words,
                 "topology=torus:4x4x4x4 link_bytes=%d link_delay=%d switching=%s", link_bytes,
                 wire, modes[at].name);
        assert_near(latency_of(words, 0, to), modes[at].latency, 0);
    }
}

TEST(each_switching_mode_takes_the_cycles_of_its_formula)
{
    for (int link_bytes = 1; link_bytes <= 32; link_bytes *= 2)
        for (int wire = 1; wire <= 9; wire += 8) {
            check_switching(link_bytes, wire, 0, 0);
            check_switching(link_bytes, wire, 3, 1);
            check_switching(link_bytes, wire, 2 + 4 * 1 + 16 * 3 + 64 * 2, 6);
        }
}

/* A chunk takes 1 cycle, a hop 5, and a token comes back after 9. */
TEST(a_worm_in_small_buffers_moves_one_buffer_in_a_round_trip)
{
    for (int tokens = 1; tokens <= 8; tokens++) {
        char words[128];
        snprintf(words, sizeof words,
                 "topology=ring:8 link_bytes=32 switching=wormhole vc_tokens=%d", tokens);
        int stalls = 7 / tokens;
        assert_near(latency_of(words, 0, 3), 2 * 8 + 5 + 3 * 5 + stalls * (9 - tokens), 0);
    }
}

TEST(each_topology_takes_a_shortest_path)
{
    const struct {
        const char *words;
        int to, hops;
    } cases[] = {
        {"topology=crossbar:8", 5, 0},       {"topology=omega:16", 9, 3},
        {"topology=butterfly:16", 6, 3},     {"topology=hypercube:5", 27, 4},
        {"topology=fattree:k=3,n=3", 4, 2},  {"topology=fattree:k=3,n=3", 26, 4},
        {"topology=flatfly:k=3,n=4", 80, 3}, {"topology=kns:k=3,n=3", 20, 4},
        {"topology=mesh:5x5", 24, 8},
    };
    for (size_t at = 0; at < sizeof cases / sizeof *cases; at++)
        assert_near(latency_of(cases[at].words, 0, cases[at].to), 2 * 32 + 5 + 5 * cases[at].hops,
                    0);
}

/* Router 1 reaches group 1 by router 0, and comes in at router 7 there. */
TEST(a_dragonflys_global_link_is_the_longer)
{
    int latency = 2 * 16 + 5 + 14 + 104 + 14;
    assert_near(latency_of("topology=dragonfly", 4, 32), latency, 0);
    assert_near(latency_of("topology=dragonfly routing=pb", 4, 32), latency, 0);
    assert_near(latency_of("topology=dragonfly routing=res", 4, 32), latency + 2 * 14, 0);
}

TEST(an_idle_torus_delivers_each_packet_in_the_golden_models_cycle)
{
    FILE *trace = capture();
    for (int pair = 0; pair < 60 * 60; pair++)
        fprintf(trace, "%d,%d,%d,%d\n", 1000 * pair, pair / 60, pair % 60, pair % 241);
    put_file("pairs.csv", printed());
    run("dims=4x5x3m link_delay=3 trace=pairs.csv");
    char digest[32];
    snprintf(digest, sizeof digest, "%s", strstr(results(), "\"digest\""));
    run("topology=torus:4x5x3m link_delay=3 trace=pairs.csv");
    assert_contains(results(), digest);
}

TEST(an_overloaded_torus_accepts_what_the_golden_model_does)
{
    static const char *const works[] = {"routing=adaptive", "routing=deterministic",
                                        "traffic=tornado"};
    for (size_t at = 0; at < sizeof works / sizeof *works; at++) {
        run("dims=8x8 link_bytes=32 load=2 %s", works[at]);
        double golden = figure("accepted");
        double golden_peak = golden / figure("percent_of_peak");
        run("topology=torus:8x8 link_bytes=32 load=2 %s", works[at]);
        assert_near(figure("accepted") / golden, 1, 0.05);
        assert_near(figure("accepted") / figure("percent_of_peak"), golden_peak, 1e-9);
    }
}

/* Karol, Hluchyj and Morgan: 0.75 for two ports, and towards 2 - sqrt(2) for many. */
TEST(a_crossbar_with_one_fifo_an_input_is_held_back_by_its_heads_but_for_a_speed_up)
{
    static const char plain[] = "vcs=1 speedup=1 link_bytes=32 chunks=1 load=1 warmup=500";
    run("topology=crossbar:2 %s cycles=20000", plain);
    assert_near(figure("accepted"), 0.75, 0.01);
    run("topology=crossbar:128 %s cycles=2000", plain);
    assert_near(figure("accepted"), 2 - sqrt(2), 0.01);
    run("topology=crossbar:128 %s cycles=2000 speedup=2 load=0.9", plain);
    assert_near(figure("accepted"), 0.9, 0.01);
}

TEST(slices_and_a_repeat_from_its_settings_give_the_same_results)
{
    static const char words[] = "topology=dragonfly:p=2,a=4,h=2 routing=pb load=0.9 cycles=700";
    run("%s", words);
    json_t *whole = json_loads(results(), 0, NULL);
    for (torus_sim *sim = start("%s", words); !torus_sim_done(sim);) {
        assert_ok(torus_sim_run(sim, 37));
        assert_true(figure("packets_delivered") <= figure("packets_injected"));
    }
    json_t *sliced = json_loads(results(), 0, NULL);

    FILE *text = capture();
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(json_object_get(whole, "settings"), key, value)
    {
        if (json_is_string(value))
            fprintf(text, " %s=%s", key, json_string_value(value));
        else
            fprintf(text, " %s=%g", key, json_number_value(value));
    }
    run("%s", printed() + 1);
    json_t *repeated = json_loads(results(), 0, NULL);
    assert_true(json_equal(whole, sliced) && json_equal(whole, repeated));
    json_decref(whole);
    json_decref(sliced);
    json_decref(repeated);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(each_switching_mode_takes_the_cycles_of_its_formula),
        SCRATCH_TEST(a_worm_in_small_buffers_moves_one_buffer_in_a_round_trip),
        SCRATCH_TEST(each_topology_takes_a_shortest_path),
        SCRATCH_TEST(a_dragonflys_global_link_is_the_longer),
        SCRATCH_TEST(an_idle_torus_delivers_each_packet_in_the_golden_models_cycle),
        SCRATCH_TEST(an_overloaded_torus_accepts_what_the_golden_model_does),
        SCRATCH_TEST(
            a_crossbar_with_one_fifo_an_input_is_held_back_by_its_heads_but_for_a_speed_up),
        SCRATCH_TEST(slices_and_a_repeat_from_its_settings_give_the_same_results),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
