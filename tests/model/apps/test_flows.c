/* Tables of steady flows, and the limit that a link's buffers set to one. */
#include <math.h>

#include "tests/support/ideal_network.h"
#include "tests/support/runs.h"

static double of_flow(const char *json, int flow, const char *key)
{
    return json_figure_at(json, label_of("flows.%d.%s", flow, key).text);
}

/* A packet of one beat takes 7 + 5 cycles a hop, and hardly ever meets another (SPEC Z2). */
TEST(each_flow_has_its_rate_and_its_latency)
{
    put_file("f.csv", "source,destination,load\n0,1,0.001\n8,10,0.002\n21,21,0\n");
    const char *json =
        torus(TORUS_OK, "sim --flows f.csv --link-bytes 32 --chunks 1 --cycles 1e7 --json").out;
    for (int flow = 0; flow < 2; flow++) {
        assert_near(of_flow(json, flow, "accepted") / (flow + 1), 0.001, 0.00004);
        assert_near(of_flow(json, flow, "offered"), of_flow(json, flow, "accepted"), 2e-7);
        assert_near(of_flow(json, flow, "latency_mean"), 7 + 5 * (flow + 1), 0.03);
        assert_int_equal(of_flow(json, flow, "line"), flow + 2);
    }
    assert_true(of_flow(json, 2, "accepted") == 0 && isnan(of_flow(json, 2, "latency_mean")));
    assert_int_equal(of_flow(json, 0, "packets_measured") + of_flow(json, 1, "packets_measured"),
                     json_figure(json, "packets_measured"));
}

/* Node 0 overloads its X link, sends a little more over it, and nearly fills its Y link. */
TEST(an_overloaded_flow_holds_up_no_other_at_its_source)
{
    put_file("f.csv", "0,1,2\n0,1,0.1\n0,4,0.9\n");
    for (int threads = 1; threads <= 2; threads++) {
        const char *json =
            torus(TORUS_OK,
                  "sim --flows f.csv --routing deterministic --cycles 1e6 --threads %d --json",
                  threads)
                .out;
        assert_json_has(json, "{'status': 'saturated', 'percent_of_peak': null}");
        assert_contains(torus(TORUS_OK, "sim --flows f.csv").out, "  saturated\n     2");
        json = torus(TORUS_OK, "sim --flows f.csv --cycles 1e6 --threads %d --json", threads).out;
        assert_near(json_figure(json, "load_bound"), 3 / 2.1 / 64, 1e-9);
        assert_near(of_flow(json, 0, "offered"), 2, 0.03);
        assert_near(of_flow(json, 0, "accepted") + of_flow(json, 1, "accepted"), 1, 0.001);
        assert_near(of_flow(json, 1, "accepted"), 0.1, 0.01);
        assert_near(of_flow(json, 2, "accepted"), 0.9, 0.02);
    }
}

/* With one reception FIFO, each hot spot takes a beat a cycle, and the first is offered three. */
TEST(several_hot_spots_have_the_bound_of_the_hottest)
{
    put_file("f.csv", "1,0,1\n3,0,1\n4,0,1\n41,42,0.5\n43,42,0.25\n");
    const char *json =
        torus(TORUS_OK, "sim --flows f.csv --receive-fifos 1 --cycles 2e5 --json").out;
    assert_near(json_figure(json, "load_bound"), 3.75 / 64 / 3, 1e-9);
    assert_near(of_flow(json, 0, "accepted") + of_flow(json, 1, "accepted") +
                    of_flow(json, 2, "accepted"),
                1, 0.01);
    assert_near(of_flow(json, 3, "accepted"), 0.5, 0.04);
    expect_lockstep(
        "--flows f.csv --chunks 1-8 --burst-duty 50 --warmup 0 --cycles 500 --dead-node 2,0,0");
    json = torus(TORUS_OK, "sim --flows f.csv --topology fattree:k=4,n=3 --cycles 2e5 --json").out;
    assert_near(of_flow(json, 4, "accepted"), 0.25, 0.03);
}

TEST(a_table_reads_as_it_is_saved)
{
    static const char *const tables[] = {
        "source,destination,load\n0,1,0.25\n2,7,0.5\n",
        "My chip\r\n\r\nName;Load;Destination;SOURCE\r\ncpu;0,25;1;0\r\n;;;\r\n\"a;b\";0,5;7;2\r\n",
        "0\t1\t.25\n# the second\n2\t7\t5e-1", "0;1;0,25\n2;7;0,5\n",
        "source,destination,load\n0,1,\"0,25\"\n2,7,0.50\n"};
    double latency = 0;
    for (size_t at = 0; at < sizeof tables / sizeof *tables; at++) {
        put_file("f.csv", tables[at]);
        const char *json = torus(TORUS_OK, "sim --flows f.csv --json").out;
        assert_true(of_flow(json, 0, "load") == 0.25 && of_flow(json, 1, "destination") == 7);
        latency = at == 0 ? json_figure(json, "latency_mean") : latency;
        assert_true(json_figure(json, "latency_mean") == latency);
    }
}

TEST(a_bad_table_is_refused_with_its_line)
{
    static const char *const cases[][3] = {
        {"0,1,0.1\n0,5,0.1\n", "--dead-node 1,1,0", "f.csv:2: destination = 5 is the dead node"},
        {"0,64,0.1\n", "", "f.csv:1: destination = 64 is not a node"},
        {"source,destination,load\n0,1,25%\n", "",
         "f.csv:2: load = 25% is not a number from 0 to 6"},
        {"source,destination,rate\n0,1,0.2\n", "", "f.csv:1: the header has no column named load"},
        {"source,destination,load\n0,1,0,25\n", "", "f.csv:2: the row has 4 fields"},
        {"source,destination,load\n", "", "holds no flows"},
        {"0,2,1\n", "--dims 3m --dead-node 1", "f.csv:1: faults cut 2 off from 0"},
        {"0,1,1\n", "--load 1", "The table gives each flow its load"},
        {"0,1,1\n", "--trace f.csv", "just one of"},
    };
    for (size_t at = 0; at < sizeof cases / sizeof *cases; at++) {
        put_file("f.csv", cases[at][0]);
        assert_contains(torus(TORUS_BAD_INPUT, "sim --flows f.csv %s", cases[at][1]).err,
                        cases[at][2]);
    }
}

static const char *fill_link(const char *flags, const char *more)
{
    put_file("f.csv", "0,1,1.5\n");
    return torus(TORUS_OK, "sim --dims 2m --flows f.csv --cycles 3e5 --json %s %s", flags, more)
        .out;
}

/* The limit is a formula of the spec, and the model knows nothing of it. */
TEST(the_limit_of_the_buffers_is_what_a_stream_gets)
{
    static const struct {
        const char *flags;
        double of_data; /* the share of a busy link's cycles */
    } links[] = {
        {"--link-delay 500", 1},
        {"--link-delay 50 --routing deterministic", 1},
        {"--link-delay 200 --chunks 1", 1},
        {"--link-delay 20 --preset mini", 1},
        {"--link-delay 200 --vc-policy oodet", 1},
        {"--link-delay 200 --vc-policy xoradap", 1},
        {"--link-delay 90 --priority-share 100", 1},
        {"--link-delay 30 --link reliable --routing deterministic --config small.ini", 32 / 33.0},
        {"--link-delay 900 --preset bgl", 256 / 262.0},
        {"--link-delay 60 --link reliable --routing deterministic --config small.ini", 32 / 33.0},
    };
    put_file("small.ini", "buffer_tokens = 16\n");
    for (size_t at = 0; at < sizeof links / sizeof *links; at++) {
        const char *json = fill_link(links[at].flags, "");
        assert_near(of_flow(json, 0, "accepted") / links[at].of_data,
                    json_figure_at(json, "link_limit.percent_of_rate") / 100, 0.005);
        double tokens = json_figure_at(json, "link_limit.buffer_tokens");
        double best = links[at].of_data * json_figure_at(json, "link_limit.best_percent") / 100;
        json = fill_link(links[at].flags, label_of("--buffer-tokens %.0f", tokens).text);
        assert_near(of_flow(json, 0, "accepted"), best, 0.005);
        if (tokens == 16) /* the fewest that any VC has */
            continue;
        json = fill_link(links[at].flags, label_of("--buffer-tokens %.0f", tokens - 1).text);
        assert_true(of_flow(json, 0, "accepted") < best - 0.005);
    }
    for (int at = 0; at < 2; at++) {
        const char *json =
            fill_link("--link-delay 200", at ? "--routing mixed" : "--priority-share 50");
        assert_near(of_flow(json, 0, "accepted"),
                    json_figure_at(json, "link_limit.percent_of_rate") / 100, 0.03);
    }
    assert_json_has(fill_link("--link-delay 500", "--buffer-tokens 88"), "{'link_limit': null}");
    assert_contains(torus(TORUS_OK, "sim --dims 2 --link-delay 500").out,
                    "--buffer-tokens 88 would fill it");
    assert_contains(torus(TORUS_OK, "sim --dims 2 --link-delay 500 --link reliable").out,
                    "replay buffer");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(each_flow_has_its_rate_and_its_latency),
        SCRATCH_TEST(an_overloaded_flow_holds_up_no_other_at_its_source),
        SCRATCH_TEST(several_hot_spots_have_the_bound_of_the_hottest),
        SCRATCH_TEST(a_table_reads_as_it_is_saved),
        SCRATCH_TEST(a_bad_table_is_refused_with_its_line),
        SCRATCH_TEST(the_limit_of_the_buffers_is_what_a_stream_gets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
