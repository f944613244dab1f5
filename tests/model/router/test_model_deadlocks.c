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

/* The presets with the short pipeline, and their smallest buffers. */
#define FAST "preset=fast buffer_tokens=16 fifo_tokens=8 load=2 warmup=0 "
#define MINI "preset=mini buffer_tokens=2 fifo_tokens=1 load=2 warmup=0 "

#define ALONG_A_RING "dims=8 routing=deterministic traffic=shift:2,0,0 inject_share=100 cycles=5000"
#define BY_DYNAMIC_VCS "dims=8 traffic=shift:3,0,0 inject_share=100 cycles=20000"
#define ROUND_A_CORNER "dims=8x8 routing=deterministic traffic=shift:1,3,0 cycles=5000"
#define ONE_WAY_ROUND "routing=deterministic hints=plus inject_share=100 "

TEST(the_fast_router_needs_each_rule)
{
    expect_needed("no-bubble", FAST ALONG_A_RING);
    expect_needed("free-entry", FAST BY_DYNAMIC_VCS);
    expect_needed("free-turn", FAST ROUND_A_CORNER);
    expect_needed("true-size",
                  FAST ONE_WAY_ROUND "dims=4 traffic=shift:3,0,0 chunks=1-8 cycles=200000");
}

TEST(the_mini_router_needs_its_bubble)
{
    expect_needed("no-bubble", MINI ALONG_A_RING);
    expect_needed("free-entry", MINI BY_DYNAMIC_VCS);
    expect_needed("free-turn", MINI ROUND_A_CORNER);
}

TEST(true_sizes_break_the_mini_router_only_if_it_has_two_sizes)
{
    expect_needed("true-size", MINI ONE_WAY_ROUND "dims=8 cycles=20000 max_chunks=2 chunks=1-2 "
                                                  "buffer_tokens=4 fifo_tokens=2");

    struct rig *one_size =
        rig_new(WITHOUT_PINS, NULL, MINI ONE_WAY_ROUND "dims=8 cycles=20000 break_rule=true-size");
    assert_true(rig_drains(one_size));
    rig_free(one_size);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ring_without_its_bubble_deadlocks),
        cmocka_unit_test(true_sizes_split_the_bubble),
        cmocka_unit_test(free_entry_from_a_dynamic_vc_eats_the_bubble),
        cmocka_unit_test(free_turns_eat_the_bubble),
        cmocka_unit_test(the_fast_router_needs_each_rule),
        cmocka_unit_test(the_mini_router_needs_its_bubble),
        cmocka_unit_test(true_sizes_break_the_mini_router_only_if_it_has_two_sizes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
