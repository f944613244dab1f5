#include "model/traffic/pattern.h"
#include "tests/support/ideal_network.h"

#define MIXED "dims=8x8 traffic=hotspot:1,1 hot_share=25 warmup=0 cycles=40000 "

TEST(the_hot_sources_are_their_share_rounded_up_and_spread_over_the_ids)
{
    struct settings settings = settings_of(MIXED);
    for (int first = 0; first < 64; first += 4) {
        int background = 0;
        for (int node = first; node < first + 4; node++)
            background += pattern_is_background(&settings.network, &settings.traffic, node);
        assert_int_equal(background, 3);
    }
    for (settings.traffic.hot_share = 0; settings.traffic.hot_share <= 100;
         settings.traffic.hot_share++) {
        int hot = 0;
        for (int node = 0; node < 64; node++)
            hot += !pattern_is_background(&settings.network, &settings.traffic, node);
        assert_int_equal(hot, ceil(0.64 * settings.traffic.hot_share - 1e-9));
    }
}

TEST(hot_sources_send_to_the_spot_and_the_others_to_every_node)
{
    struct ideal *ideal = ideal_new(MIXED "load=0.1 background_load=0.4");
    ideal_run(ideal, 5000);
    uint64_t reached[2] = {0};
    for (const struct taken *taken = ideal->taken; taken < ideal->taken + ideal->count; taken++)
        reached[pattern_is_background(&ideal->settings.network, &ideal->settings.traffic,
                                      taken->packet.source)] |= UINT64_C(1) << taken->destination;
    assert_int_equal(reached[false], 1 << 9);
    assert_int_equal(reached[true], UINT64_MAX);
    ideal_free(ideal);
}

TEST(the_two_parts_are_measured_apart_and_add_up)
{
    /* A node injects 0.5 beats a cycle at most, which holds back the hot sources alone. */
    struct ideal *ideal = ideal_new(MIXED "load=1 background_load=0.1");
    ideal->period = 64;
    struct results results = ideal_run(ideal, NEVER);
    assert_int_equal(results.hot.nodes, 16);
    assert_int_equal(results.background.nodes, 48);
    assert_near(results.hot.offered, 1, 0.03);
    assert_near(results.hot.accepted, 0.5, 0.005);
    assert_near(results.background.offered, 0.1, 0.005);
    assert_near(results.background.accepted, 0.1, 0.005);
    assert_near(results.accepted, (results.hot.accepted + 3 * results.background.accepted) / 4,
                1e-9);
    /* A packet that is sent in cycle t was offered in t / 2. */
    assert_near(results.hot.latency_mean, 40000 / 4.0, 500);
    assert_true(results.background.latency_mean < ideal->delay + ideal->period);
    assert_true(isnan(results.percent_of_peak));
    ideal_free(ideal);
}

static bool saturates(double hot_load)
{
    struct ideal *ideal = ideal_new(MIXED "receive_fifos=1 background_load=0.4 load=%g", hot_load);
    bool saturated = ideal_run(ideal, 1000).saturated;
    ideal_free(ideal);
    return saturated;
}

TEST(the_background_counts_towards_the_overload_of_the_spot)
{
    /* It takes 48 x 0.4 / 64 = 0.3 of the one FIFO, and leaves 0.7 / 16 = 0.04375 to each source.
     */
    assert_false(saturates(0.043));
    assert_true(saturates(0.044));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hot_sources_are_their_share_rounded_up_and_spread_over_the_ids),
        cmocka_unit_test(hot_sources_send_to_the_spot_and_the_others_to_every_node),
        cmocka_unit_test(the_two_parts_are_measured_apart_and_add_up),
        cmocka_unit_test(the_background_counts_towards_the_overload_of_the_spot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
