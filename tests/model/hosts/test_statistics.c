#include "tests/support/ideal_network.h"
#include "util/histogram.h"

TEST(three_messages_give_the_figures_worked_out_by_hand)
{
    /* Node 0 may inject in cycles 0, 20 and 40, so the latencies are 10, 30 and 45. */
    put_file("t.csv", "0,0,1,240\n0,0,1,16\n5,0,1,48\n");
    struct ideal *ideal = ideal_new("dims=2 trace=t.csv");
    ideal->period = 20;
    workload_started(ideal->workload, 7);
    workload_started(ideal->workload, 3);
    struct results results = ideal_run(ideal, NEVER);

    assert_int_equal(results.cycles, 51);
    assert_int_equal(workload_results(ideal->workload, 1000).cycles, 51);
    assert_int_equal(results.token_hops, (8 + 1 + 2) * IDEAL_HOPS);
    assert_near(results.latency_mean, 85 / 3.0, 1e-9);
    assert_near(results.latency_p50, 30, 0);
    assert_near(results.latency_p99, 45, 0);
    assert_near(results.latency_max, 45, 0);
    assert_near(results.hops_mean, IDEAL_HOPS, 0);
    assert_near(results.inject_wait_max, 7, 0);
    assert_near(results.accepted, 44.0 / 2 / 51, 1e-9);
    assert_near(results.accepted_min, 44.0 / 51, 1e-9); /* node 1 offers nothing */
    assert_near(results.percent_of_peak, 100 * 44.0 / 51, 1e-9);
    ideal_free(ideal);
}

TEST(only_packets_injected_in_the_window_are_measured)
{
    struct ideal *ideal = ideal_new("warmup=1000 cycles=1000");
    ideal->delay = 500;
    ideal_run(ideal, 1000);
    struct results results = ideal_run(ideal, 1500);
    assert_true(results.packets_delivered > 0);
    assert_true(isnan(results.latency_mean));

    results = ideal_run(ideal, NEVER);
    assert_near(results.latency_p50, 500, 0);
    assert_int_equal(results.cycles, ideal->taken[ideal->count - 1].cycle + 500 + 1);
    assert_in_range(ideal->taken[ideal->count - 1].cycle, 1980, 1999);
    ideal_free(ideal);
}

TEST(load_zero_runs_its_length_and_has_no_latency)
{
    struct ideal *ideal = ideal_new("load=0 warmup=10 cycles=20");
    struct results results = ideal_run(ideal, NEVER);
    assert_int_equal(results.cycles, 30);
    assert_false(results.saturated);
    assert_true(results.offered == 0 && results.accepted == 0);
    assert_true(isnan(results.accepted_min) && isnan(results.percent_of_peak));
    assert_true(isnan(results.latency_p99) && isnan(results.inject_wait_max));
    ideal_free(ideal);
}

TEST(alltoall_on_one_node_is_done_at_once)
{
    struct ideal *ideal = ideal_new("dims=1 traffic=alltoall");
    struct results results = ideal_run(ideal, NEVER);
    assert_int_equal(results.cycles, 0);
    assert_true(isnan(results.accepted) && isnan(results.percent_of_peak));
    assert_near(workload_progress(ideal->workload, 0), 1, 0);
    ideal_free(ideal);
}

TEST(a_run_that_is_cut_short_accounts_for_every_packet)
{
    struct ideal *ideal = ideal_new("dims=3x3 traffic=alltoall packets=2");
    ideal->period = 5;
    for (int cycle = 1; cycle < 86; cycle++) {
        struct results results = ideal_run(ideal, cycle);
        assert_int_equal(results.cycles, cycle);
        assert_int_equal(results.packets_injected + results.packets_unsent, 9 * 8 * 2);
        assert_near(workload_progress(ideal->workload, cycle),
                    (double)results.packets_delivered / (9 * 8 * 2), 1e-9);
        assert_true(results.accepted <= results.offered && !results.saturated);
    }
    assert_int_equal(ideal_run(ideal, NEVER).cycles, 15 * 5 + 10 + 1);
    ideal_free(ideal);
}

TEST(rates_of_an_interrupted_run_are_over_the_window_so_far)
{
    struct ideal *ideal = ideal_new("load=1 warmup=500 cycles=1e9");
    assert_true(isnan(ideal_run(ideal, 500).offered));
    struct results results = ideal_run(ideal, 3500);
    assert_near(results.offered, 1, 0.05);
    assert_near(results.accepted, 1, 0.05);
    ideal_free(ideal);
}

static bool saturates(const char *words, int period, int delay)
{
    struct ideal *ideal = ideal_new("%s", words);
    ideal->period = period;
    ideal->delay = delay;
    bool saturated = ideal_run(ideal, NEVER).saturated;
    ideal_free(ideal);
    return saturated;
}

TEST(a_load_above_the_bound_is_saturated_even_if_all_is_delivered)
{
    /* A ring of 16 carries 8 / 16 of uniform traffic. */
    assert_false(saturates("dims=16 load=0.5", 0, 10));
    assert_true(saturates("dims=16 load=0.51", 0, 10));
}

TEST(a_network_that_falls_behind_is_saturated_below_the_bound)
{
    /* A packet of 32 beats in every 64 cycles is a rate of 0.5. */
    assert_false(saturates("load=0.4", 64, 10));
    assert_true(saturates("load=0.56", 64, 10));
}

TEST(short_and_light_runs_are_never_saturated)
{
    for (int seed = 0; seed < 200; seed++) {
        char words[100];
        snprintf(words, sizeof words, "seed=%d load=%g warmup=%d cycles=%d", seed,
                 seed % 2 ? 0.9 : 0.01, seed % 3 * 60, 1 + seed * seed / 100);
        assert_false(saturates(words, 0, 200));
    }
}

static uint64_t digest_of(int first_node, int second_node, int second_cycle, bool swapped)
{
    struct ideal *ideal = ideal_new("seed=1");
    for (int turn = 0; turn < 2; turn++) {
        bool second = turn != swapped;
        workload_delivered(ideal->workload, &(struct packet){.id = second},
                           second ? second_node : first_node, 0, second ? second_cycle : 9);
    }
    uint64_t digest = workload_results(ideal->workload, 20).digest;
    ideal_free(ideal);
    return digest;
}

TEST(the_digest_sees_nodes_and_cycles_but_not_the_order_of_reports)
{
    assert_int_equal(digest_of(1, 2, 9, false), digest_of(1, 2, 9, true));
    assert_int_not_equal(digest_of(1, 2, 9, false), digest_of(2, 1, 9, false));
    assert_int_not_equal(digest_of(1, 2, 9, false), digest_of(1, 2, 10, false));
}

TEST(percentiles_are_exact_below_8192_and_within_a_4096th_beyond)
{
    static struct histogram histogram;
    for (int64_t value = 1; value < INT64_MAX / 2; value += value / 2 + 1) {
        memset(&histogram, 0, sizeof histogram);
        histogram_add(&histogram, 0);
        histogram_add(&histogram, value);
        assert_int_equal(histogram_percentile(&histogram, 50), 0);
        int64_t slack = value < 8192 ? 0 : value / 4096;
        assert_in_range(histogram_percentile(&histogram, 51), value - slack, value);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_messages_give_the_figures_worked_out_by_hand),
        cmocka_unit_test(only_packets_injected_in_the_window_are_measured),
        cmocka_unit_test(load_zero_runs_its_length_and_has_no_latency),
        cmocka_unit_test(alltoall_on_one_node_is_done_at_once),
        cmocka_unit_test(a_run_that_is_cut_short_accounts_for_every_packet),
        cmocka_unit_test(rates_of_an_interrupted_run_are_over_the_window_so_far),
        cmocka_unit_test(a_load_above_the_bound_is_saturated_even_if_all_is_delivered),
        cmocka_unit_test(a_network_that_falls_behind_is_saturated_below_the_bound),
        cmocka_unit_test(short_and_light_runs_are_never_saturated),
        cmocka_unit_test(the_digest_sees_nodes_and_cycles_but_not_the_order_of_reports),
        cmocka_unit_test(percentiles_are_exact_below_8192_and_within_a_4096th_beyond),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
