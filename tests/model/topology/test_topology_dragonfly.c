/* The papers' findings on a small balanced Dragonfly. tests/bench/topologies has the reference. */
#include "tests/model/topology/topology_runs.h"

static const char *const adaptive[] = {"ugal-l", "ugal-g", "par", "pb", "crt", "res"};

static double figure_of(const char *name, const char *routing, const char *work)
{
    run("topology=dragonfly:p=3,a=6,h=3 routing=%s %s warmup=2500 cycles=1000", routing, work);
    return figure(name);
}

TEST(min_has_one_link_for_the_worst_case_and_the_others_nearly_half_of_all)
{
    static const char worst[] = "traffic=next-group load=0.6";
    assert_near(figure_of("accepted", "min", worst), 1.0 / (6 * 3), 0.003);
    assert_near(figure_of("accepted", "val", worst), 0.46, 0.06);
    for (size_t at = 0; at < sizeof adaptive / sizeof *adaptive; at++)
        assert_near(figure_of("accepted", adaptive[at], worst), 0.46, 0.08);
}

TEST(val_halves_uniform_traffic_and_the_others_stay_near_min)
{
    double minimal = figure_of("accepted", "min", "load=1");
    assert_near(minimal, 0.925, 0.075);
    assert_near(figure_of("accepted", "val", "load=1"), 0.5, 0.05);
    for (size_t at = 0; at < sizeof adaptive / sizeof *adaptive; at++)
        assert_near(figure_of("accepted", adaptive[at], "load=1") / minimal, 1, 0.1);
}

TEST(knowing_more_than_the_routers_own_queues_lowers_the_worst_cases_latency)
{
    static const char work[] = "traffic=next-group load=0.3";
    double local = figure_of("latency_mean", "ugal-l", work);
    for (size_t at = 1; at < sizeof adaptive / sizeof *adaptive; at++)
        assert_true(figure_of("latency_mean", adaptive[at], work) < local);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(min_has_one_link_for_the_worst_case_and_the_others_nearly_half_of_all),
        cmocka_unit_test(val_halves_uniform_traffic_and_the_others_stay_near_min),
        cmocka_unit_test(knowing_more_than_the_routers_own_queues_lowers_the_worst_cases_latency),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
