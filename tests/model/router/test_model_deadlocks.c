/* Each rule that --break-rule breaks is needed: the same work deadlocks without it, and drains with
 * it. A model that has nothing left to do while packets are in flight is deadlocked. */
#include "tests/model/router/rig.h"

enum { SEEDS = 5 };

static void expect_needed(const char *rule, const char *work)
{
    for (int seed = 1; seed <= SEEDS; seed++) {
        struct rig *broken =
            rig_new(WITHOUT_PINS, NULL, "%s seed=%d break_rule=%s", work, seed, rule);
        assert_false(rig_drains(broken));
        assert_true(model_count_packets(broken->model) > 0);
        assert_false(model_tokens_are_home(broken->model));
        rig_free(broken);

        struct rig *sound = rig_new(WITHOUT_PINS, NULL, "%s seed=%d", work, seed);
        assert_true(rig_drains(sound));
        rig_free(sound);
    }
}

TEST(a_ring_without_its_bubble_deadlocks)
{
    expect_needed("no-bubble", "dims=8x1x1 routing=deterministic traffic=shift:2,0,0 load=2 "
                               "inject_share=100 warmup=0 cycles=5000");
}

TEST(true_sizes_split_the_bubble)
{
    expect_needed("true-size", "dims=4x1x1 routing=deterministic traffic=shift:3,0,0 hints=plus "
                               "chunks=1-8 load=2 inject_share=100 warmup=0 cycles=20000");
}

TEST(free_entry_from_a_dynamic_vc_eats_the_bubble)
{
    expect_needed("free-entry",
                  "dims=8x1x1 traffic=shift:3,0,0 load=2 inject_share=100 warmup=0 cycles=20000");
}

TEST(free_turns_eat_the_bubble)
{
    expect_needed(
        "free-turn",
        "dims=8x8x1 routing=deterministic traffic=shift:1,2,0 load=2 warmup=0 cycles=5000");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ring_without_its_bubble_deadlocks),
        cmocka_unit_test(true_sizes_split_the_bubble),
        cmocka_unit_test(free_entry_from_a_dynamic_vc_eats_the_bubble),
        cmocka_unit_test(free_turns_eat_the_bubble),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
