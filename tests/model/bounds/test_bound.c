#include "model/bounds/bound.h"
#include "model/common/random.h"
#include "model/traffic/pattern.h"
#include "tests/support/ideal_network.h"

enum { LONGEST_AXIS = 6, MOST_NODES = LONGEST_AXIS * LONGEST_AXIS * LONGEST_AXIS };

static double peak_with(const struct settings *settings, const struct trace *trace)
{
    struct plan plan = plan_make(&settings->network, &settings->traffic, trace, NULL);
    double peak = 0;
    assert_ok(bound_peak_rate(&plan, &peak));
    return peak;
}

static double peak_of(const char *words)
{
    struct settings settings = settings_of(words);
    return peak_with(&settings, NULL);
}

TEST(alltoall_on_8x8x8_takes_65536_cycles_for_four_full_packets_a_pair)
{
    assert_near(511 * 4 * 32 / peak_of("dims=8x8x8 traffic=alltoall packets=4"), 65536, 1e-6);
}

TEST(uniform_traffic_is_bound_by_8_over_k_on_a_ring_and_half_of_that_on_a_mesh)
{
    assert_near(peak_of("dims=8x8x8"), 1, 1e-9);
    assert_near(peak_of("dims=16x16"), 0.5, 1e-9);
    assert_near(peak_of("dims=4x16mx4"), 0.25, 1e-9);
    assert_near(peak_of("dims=256x256x8"), 8.0 / 256, 1e-9);
}

TEST(a_shift_is_bound_by_its_hops_the_way_that_the_hints_go)
{
    assert_near(peak_of("dims=8x8x8 traffic=tornado"), 1 / 3.0, 1e-9);
    assert_near(peak_of("dims=8x8x8 traffic=tornado hints=minus"), 1 / 5.0, 1e-9);
    assert_near(peak_of("dims=8 traffic=shift:4"), 2 / 4.0, 1e-9);
}

TEST(a_hot_spot_is_bound_by_its_links_or_its_receivers)
{
    assert_near(peak_of("traffic=hotspot:1,1,1"), 6 / 64.0, 1e-9);
    assert_near(peak_of("dims=4mx4mx4m traffic=hotspot:0,0,0"), 3 / 63.0, 1e-9);
    assert_near(peak_of("traffic=hotspot:1,1,1 receive_fifos=2 receiver_duty=50"), 1 / 64.0, 1e-9);
}

TEST(injection_fifos_bound_what_the_links_would_carry)
{
    assert_near(peak_of("dims=1 inject_fifos=4"), 4, 1e-9);
    assert_near(peak_of("dims=1 priority_share=50"), 2, 1e-9);
    assert_near(peak_of("dims=1 inject_fifos=1 malformed_share=25"), 0.75, 1e-9);
    assert_near(peak_of("dims=1 inject_fifos=1 sender_duty=50"), 32 / (1 + 31 * 2.0), 1e-9);
    assert_near(peak_of("dims=1 traffic=neighbor routing=deterministic"), 1, 1e-9);
}

struct loads {
    double cut[PORTS][LONGEST_AXIS];
    double sent[MOST_NODES], received[MOST_NODES], left[MOST_NODES], came[MOST_NODES];
    double total;
};

static void walk(const struct settings *settings, int node, int goal, double amount,
                 struct loads *loads)
{
    const struct geometry *shape = &settings->network.geometry;
    struct place to = geometry_place(shape, goal);
    unsigned hints =
        geometry_hints(shape, geometry_place(shape, node), to, settings->network.hints);
    loads->total += amount;
    loads->sent[node] += amount;
    loads->received[goal] += amount;
    loads->left[node] += hints ? amount : 0;
    loads->came[goal] += hints ? amount : 0;
    for (int port = 0; port < PORTS; port++) {
        int axis = port / 2;
        while ((hints >> port & 1) && geometry_place(shape, node).at[axis] != to.at[axis]) {
            loads->cut[port][geometry_place(shape, node).at[axis]] +=
                amount * shape->size[axis] / geometry_nodes(shape);
            node = geometry_neighbor(shape, node, port);
        }
    }
}

static double peak_of_loads(const struct settings *settings, const struct loads *loads)
{
    int nodes = geometry_nodes(&settings->network.geometry);
    double busiest = 0;
    for (int port = 0; port < PORTS; port++)
        for (int cut = 0; cut < LONGEST_AXIS; cut++)
            busiest = fmax(busiest, loads->cut[port][cut]);
    for (int node = 0; node < nodes; node++) {
        double links = 0;
        for (int port = 0; port < PORTS; port++)
            links += geometry_neighbor(&settings->network.geometry, node, port) != NO_NODE;
        busiest = fmax(busiest, fmax(loads->left[node], loads->came[node]) / fmax(links, 1));
        busiest = fmax(busiest, fmax(loads->sent[node], loads->received[node]) / 6);
    }
    return loads->total / nodes / busiest;
}

static struct settings random_network(int seed, const char *work)
{
    struct draw draw = random_draw(7, STREAM_PACKET, seed, 0);
    struct geometry shape;
    for (int axis = 0; axis < DIMENSIONS; axis++) {
        shape.size[axis] = 1 + random_below(draw.word[axis], LONGEST_AXIS);
        shape.mesh[axis] = draw.word[axis] % 5 == 0;
    }
    const char *hints[] = {"auto", "auto", "plus", "minus"};
    char words[200];
    snprintf(words, sizeof words, "dims=%s hints=%s seed=%d %s", geometry_label(&shape).text,
             hints[draw.word[3] % 4], seed, work);
    return settings_of(words);
}

TEST(the_bound_of_a_pattern_is_that_of_walking_every_path)
{
    const char *work[] = {"traffic=uniform", "traffic=alltoall", "traffic=randperm",
                          "traffic=shift:3,2,1", "traffic=hotspot:0"};
    for (int seed = 0; seed < 500; seed++) {
        struct settings settings = random_network(seed, work[seed % 5]);
        enum pattern pattern = settings.traffic.pattern;
        struct loads loads = {0};
        for (int from = 0; from < geometry_nodes(&settings.network.geometry); from++)
            for (int to = 0; to < geometry_nodes(&settings.network.geometry); to++)
                if (pattern_is_fixed(pattern)
                        ? to ==
                              pattern_fixed_destination(&settings.network, &settings.traffic, from)
                        : to != from || pattern == PATTERN_UNIFORM)
                    walk(&settings, from, to, 1, &loads);
        if (loads.total > 0)
            assert_near(peak_with(&settings, NULL), peak_of_loads(&settings, &loads), 1e-9);
    }
}

TEST(the_bound_of_a_trace_is_that_of_walking_every_path)
{
    for (int seed = 0; seed < 50; seed++) {
        struct settings settings = random_network(seed, "trace=t.csv");
        struct loads loads = {0};
        FILE *rows = capture();
        for (int row = 0; row < 300; row++) {
            struct draw draw = random_draw(8, STREAM_PACKET, seed, (uint64_t)row);
            int from = random_below(draw.word[0], geometry_nodes(&settings.network.geometry));
            int to = random_below(draw.word[1], geometry_nodes(&settings.network.geometry));
            int packets = 1 + random_below(draw.word[2], 4);
            fprintf(rows, "0,%d,%d,%d\n", from, to, 240 * packets);
            walk(&settings, from, to, packets, &loads);
        }
        put_file("t.csv", printed());
        struct trace trace;
        assert_ok(trace_load("t.csv", &settings, &trace));
        assert_near(peak_with(&settings, &trace), peak_of_loads(&settings, &loads), 1e-9);
        trace_free(&trace);
    }
}

TEST(a_trace_cannot_end_before_its_last_offer)
{
    put_file("t.csv", "0,0,1,1\n989,1,0,1\n");
    struct ideal *ideal = ideal_new("trace=t.csv");
    assert_true(isnan(ideal_run(ideal, 500).percent_of_peak));
    assert_near(ideal_run(ideal, NEVER).percent_of_peak, 100 * 990 / 1000.0, 1e-9);
    ideal_free(ideal);
}

TEST(a_full_packet_costs_bluegene_270_cycles_and_262_when_nothing_flows_back)
{
    assert_near(peak_of("preset=bgl dims=8x8x8"), 256 / 270.0, 1e-9);
    assert_near(peak_of("preset=bgl dims=8 traffic=shift:1"), 256 / 262.0, 1e-9);
    assert_near(peak_of("preset=bgl dims=8x8x8 chunks=1"), 32 / (32 + 14.0), 1e-9);
    assert_near(peak_of("link=reliable dims=8x8x8"), 32 / 34.0, 1e-9);
}

TEST(linefill_is_bound_by_one_link_for_each_line)
{
    assert_near(8 * peak_of("dims=8x4x2 traffic=linefill"), 1, 1e-9);
    assert_near(8 * peak_of("dims=8x4x2 traffic=linefill preset=bgl"), 256 / 262.0, 1e-9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(alltoall_on_8x8x8_takes_65536_cycles_for_four_full_packets_a_pair),
        cmocka_unit_test(uniform_traffic_is_bound_by_8_over_k_on_a_ring_and_half_of_that_on_a_mesh),
        cmocka_unit_test(a_shift_is_bound_by_its_hops_the_way_that_the_hints_go),
        cmocka_unit_test(a_hot_spot_is_bound_by_its_links_or_its_receivers),
        cmocka_unit_test(injection_fifos_bound_what_the_links_would_carry),
        cmocka_unit_test(the_bound_of_a_pattern_is_that_of_walking_every_path),
        cmocka_unit_test(the_bound_of_a_trace_is_that_of_walking_every_path),
        cmocka_unit_test(a_trace_cannot_end_before_its_last_offer),
        cmocka_unit_test(a_full_packet_costs_bluegene_270_cycles_and_262_when_nothing_flows_back),
        cmocka_unit_test(linefill_is_bound_by_one_link_for_each_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
