/* Batch means, on series whose true mean and correlation are known. */
#include <math.h>

#include "cli/sweep/batches.h"
#include "model/common/random.h"
#include "tests/support/testing.h"

enum { TRIALS = 2000, MEAN = 100 };

struct verdicts {
    int held, correlated, warming_up;
};

/* Each slice keeps `memory` of the last one's deviation. The first four are `shortfall` low. */
static struct verdicts judge(double memory, double shortfall)
{
    struct verdicts verdicts = {0};
    for (int trial = 0; trial < TRIALS; trial++) {
        struct series series;
        double deviation = 0;
        double sum = 0;
        for (int at = 0; at < SLICES; at++) {
            struct draw draw = random_draw(1, 0, trial, (uint64_t)at);
            deviation = memory * deviation + sqrt(-2 * log((draw.word[0] + 0.5) * 0x1p-32)) *
                                                 cos(draw.word[1] * 0x1p-31 * M_PI);
            series.weight[at] = 7;
            series.sum[at] = 7 * (MEAN + deviation - (at < 4 ? shortfall : 0));
            sum += series.sum[at];
        }
        verdicts.held += fabs(sum / 7 / SLICES - MEAN) <= series_interval(&series);
        verdicts.correlated += series_is_correlated(&series);
        verdicts.warming_up += series_is_warming_up(&series);
    }
    return verdicts;
}

TEST(independent_slices_are_held_95_times_in_100_and_raise_few_alarms)
{
    struct verdicts verdicts = judge(0, 0);
    assert_in_range(verdicts.held, 0.935 * TRIALS, 0.965 * TRIALS);
    assert_in_range(verdicts.correlated, 0, 0.01 * TRIALS);
    assert_in_range(verdicts.warming_up, 0.003 * TRIALS, 0.02 * TRIALS);
}

TEST(a_long_memory_and_a_short_warm_up_are_seen)
{
    assert_true(judge(0.9, 0).correlated > 0.95 * TRIALS);
    assert_true(judge(0, 4).warming_up > 0.95 * TRIALS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(independent_slices_are_held_95_times_in_100_and_raise_few_alarms),
        cmocka_unit_test(a_long_memory_and_a_short_warm_up_are_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
