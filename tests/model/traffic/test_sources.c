#include "model/common/registers.h"
#include "tests/support/ideal_network.h"

#define SHORT_PACKETS "link_bytes=32 chunks=1 warmup=0 "

TEST(offers_follow_the_load_from_a_trickle_to_several_packets_a_cycle)
{
    const double loads[] = {0.002, 0.3, 6};
    for (int index = 0; index < 3; index++) {
        struct ideal *ideal =
            ideal_new(SHORT_PACKETS "dims=4x4 cycles=5000 inject_fifos=8 load=%g", loads[index]);
        struct results results = ideal_run(ideal, NEVER);
        double expected = loads[index] * 16 * 5000;
        assert_near(results.packets_injected + results.packets_unsent, expected,
                    4 * sqrt(expected));
        ideal_free(ideal);
    }
}

TEST(gaps_are_exponential)
{
    /* With one packet a cycle on average, a cycle has none with the chance 1/e. */
    struct ideal *ideal = ideal_new(SHORT_PACKETS "dims=1 load=1 cycles=40000");
    ideal_run(ideal, NEVER);
    int busy_cycles = 1;
    for (int index = 1; index < ideal->count; index++)
        busy_cycles += ideal->taken[index].packet.offered != ideal->taken[index - 1].packet.offered;
    assert_near(1 - busy_cycles / 40000.0, exp(-1), 0.01);
    ideal_free(ideal);
}

TEST(sizes_are_drawn_evenly_and_the_load_still_counts_beats)
{
    struct ideal *ideal = ideal_new("chunks=1,4-5 load=2 warmup=0 cycles=4000");
    struct results results = ideal_run(ideal, NEVER);
    int counts[MAX_CHUNKS + 1] = {0};
    for (int index = 0; index < ideal->count; index++)
        counts[ideal->taken[index].packet.header.chunks]++;
    assert_int_equal(counts[1] + counts[4] + counts[5], ideal->count);
    assert_near(counts[1], ideal->count / 3.0, 4 * sqrt(ideal->count));
    assert_near(counts[5], ideal->count / 3.0, 4 * sqrt(ideal->count));
    assert_near(results.offered, 2, 0.05);
    ideal_free(ideal);
}

TEST(adaptive_packets_go_round_the_open_ordinary_fifos)
{
    struct ideal *ideal = ideal_new("dims=1 load=1 warmup=0 cycles=1000 inject_fifos=4");
    ideal->open = ALL_FIFOS & ~(1U << 1);
    ideal_run(ideal, NEVER);
    assert_true(ideal->count > 9);
    for (int index = 0; index < ideal->count; index++)
        assert_int_equal(ideal->taken[index].fifo, ((int[]){0, 2, 3})[index % 3]);
    ideal_free(ideal);
}

TEST(deterministic_packets_for_one_destination_share_a_fifo_and_all_fifos_are_used)
{
    struct ideal *ideal = ideal_new("routing=mixed load=2 warmup=0 cycles=2000");
    ideal_run(ideal, NEVER);
    unsigned fifos_of[64] = {0};
    unsigned used = 0;
    int deterministic = 0;
    for (const struct taken *taken = ideal->taken; taken < ideal->taken + ideal->count; taken++) {
        assert_int_equal(taken->packet.header.vc, ESCAPE_VC);
        assert_int_equal(taken->packet.header.hints, 0);
        if (taken->packet.header.dynamic)
            continue;
        deterministic++;
        used |= fifos_of[taken->destination] |= 1U << taken->fifo;
        assert_int_equal(fifos_of[taken->destination], 1U << taken->fifo);
    }
    assert_int_equal(used, 0x3f);
    assert_near(deterministic, ideal->count / 2.0, 2 * sqrt(ideal->count));
    ideal_free(ideal);
}

TEST(priority_packets_pass_a_blocked_ordinary_queue)
{
    struct ideal *ideal = ideal_new("priority_share=25 inject_fifos=3 warmup=0 cycles=10000");
    ideal->open = 1U << 3;
    struct results results = ideal_run(ideal, NEVER);
    for (int index = 0; index < ideal->count; index++) {
        assert_int_equal(ideal->taken[index].packet.header.vc, PRIORITY_VC);
        assert_false(ideal->taken[index].packet.header.dynamic);
    }
    double offered = 0.3 / 32 * 64 * 10000;
    assert_near(results.packets_injected, offered / 4, 4 * sqrt(offered / 4));
    assert_near(results.packets_unsent, offered * 3 / 4, 4 * sqrt(offered));
    ideal_free(ideal);
}

TEST(the_two_queues_share_out_one_sequence_however_late_it_is_taken)
{
    struct ideal *prompt = ideal_new("dims=1 load=1 warmup=0 cycles=9000");
    struct ideal *late = ideal_new("dims=1 load=1 warmup=0 cycles=9000 priority_share=40");
    late->period = 50;
    struct results all = ideal_run(prompt, NEVER);
    struct results some = ideal_run(late, NEVER);

    assert_int_equal(some.packets_injected + some.packets_unsent, all.packets_injected);
    assert_int_equal(some.packets_injected, 9000 / 50 - (late->taken[0].cycle / 50));
    for (const struct taken *taken = late->taken; taken < late->taken + late->count; taken++)
        assert_int_equal(taken->packet.offered, prompt->taken[taken->packet.id].packet.offered);
    ideal_free(prompt);
    ideal_free(late);
}

TEST(an_empty_queue_of_an_endless_run_is_not_searched_for)
{
    struct ideal *ideal = ideal_new("cycles=1e12 load=6 priority_share=100");
    assert_int_equal(workload_next_take(ideal->workload, 0, 0, 0x3f), NEVER);
    ideal_free(ideal);
}

TEST(a_twin_offers_the_same_packets_from_the_start)
{
    struct ideal *ideal = ideal_new("dims=3x3 chunks=1-8 routing=mixed warmup=0 cycles=2000");
    struct results first = ideal_run(ideal, NEVER);
    struct workload *original = ideal->workload;
    assert_ok(workload_twin(original, &ideal->workload));
    ideal->now = ideal->count = ideal->arrived = 0;
    struct results second = ideal_run(ideal, NEVER);

    assert_true(first.packets_delivered > 0);
    assert_int_equal(second.digest, first.digest);
    assert_near(second.percent_of_peak, first.percent_of_peak, 0);
    workload_free(ideal->workload);
    ideal->workload = original;
    ideal_free(ideal);
}

TEST(software_hints_go_one_way_round_rings_and_the_only_way_along_a_mesh)
{
    struct ideal *ideal = ideal_new("dims=4x3m hints=minus traffic=shift:1,1 warmup=0 cycles=999");
    ideal_run(ideal, NEVER);
    assert_true(ideal->count > 12);
    for (const struct taken *taken = ideal->taken; taken < ideal->taken + ideal->count; taken++)
        assert_string_equal(hints_label(taken->packet.header.hints).text,
                            taken->packet.source < 8 ? "X- Y+" : "X- Y-");
    ideal_free(ideal);
}

TEST(hosts_are_on_duty_for_their_share_of_cycles_each_fifo_by_itself)
{
    struct ideal *ideal = ideal_new("sender_duty=70 receiver_duty=20");
    int sends = 0;
    int receives = 0;
    int both_receive = 0;
    for (int cycle = 0; cycle < 40000; cycle++) {
        sends += workload_sends(ideal->workload, 5, 0, cycle);
        receives += workload_receives(ideal->workload, 5, 0, cycle);
        both_receive += workload_receives(ideal->workload, 5, 0, cycle) &&
                        workload_receives(ideal->workload, 5, 1, cycle);
    }
    assert_near(sends / 40000.0, 0.7, 0.01);
    assert_near(receives / 40000.0, 0.2, 0.01);
    assert_near(both_receive / 40000.0, 0.2 * 0.2, 0.005);
    ideal_free(ideal);
}

/* SPEC H4, at injection. */
static unsigned flags_of(const struct settings *settings, const struct taken *taken)
{
    const struct header *header = &taken->packet.header;
    struct place own = geometry_place(&settings->network.geometry, taken->packet.source);
    unsigned flags = 0;
    int differing = 0;
    for (int dimension = 0; dimension < DIMENSIONS; dimension++) {
        unsigned hints = header->hints >> 2 * dimension & 3;
        bool differs = header->destination[dimension] != own.at[dimension];
        differing += differs;
        flags |= hints == 3 ? FLAG_BOTH_HINTS : 0;
        flags |= header->hints != 0 && hints != 3 && differs != (hints != 0) ? FLAG_WRONG_HINT : 0;
        flags |= header->destination[dimension] >= settings->network.geometry.size[dimension]
                     ? FLAG_OUT_OF_RANGE
                     : 0;
    }
    bool priority = header->vc == PRIORITY_VC;
    if (!hardware_has_vc(&settings->network.hardware, header->vc) ||
        (header->dynamic ? priority : vc_is_dynamic(header->vc)) ||
        priority != (taken->fifo == settings->network.hardware.inject_fifos))
        flags |= FLAG_WRONG_VC;
    return flags | (header->deposit && differing > 1 ? FLAG_DEPOSIT_OFF_LINE : 0);
}

static unsigned flags_raised(const char *words)
{
    struct ideal *ideal = ideal_new(
        SHORT_PACKETS "cycles=3000 malformed_share=30 priority_share=30 routing=mixed %s", words);
    struct results results = ideal_run(ideal, NEVER);
    unsigned raised = 0;
    for (const struct taken *taken = ideal->taken; taken < ideal->taken + ideal->count; taken++) {
        unsigned flags = flags_of(&ideal->settings, taken);
        assert_int_equal(flags != 0, taken->packet.malformed);
        raised |= flags;
    }
    assert_near(results.packets_discarded, 0.3 * ideal->count, 2 * sqrt(ideal->count));
    ideal_free(ideal);
    return raised;
}

TEST(corrupted_headers_and_no_others_fail_and_raise_every_flag_that_the_shape_allows)
{
    unsigned all = FLAG_FRAMING - 1;
    assert_int_equal(flags_raised("dims=3x3x3"), all);
    assert_int_equal(flags_raised("dims=1x2mx2 hints=plus dynamic_vcs=8"), all);
    assert_int_equal(flags_raised("dims=256 load=0.05"), all & ~(unsigned)FLAG_DEPOSIT_OFF_LINE);
    assert_int_equal(flags_raised("dims=1 dynamic_vcs=0"), all & ~(unsigned)FLAG_DEPOSIT_OFF_LINE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(offers_follow_the_load_from_a_trickle_to_several_packets_a_cycle),
        cmocka_unit_test(gaps_are_exponential),
        cmocka_unit_test(sizes_are_drawn_evenly_and_the_load_still_counts_beats),
        cmocka_unit_test(adaptive_packets_go_round_the_open_ordinary_fifos),
        cmocka_unit_test(
            deterministic_packets_for_one_destination_share_a_fifo_and_all_fifos_are_used),
        cmocka_unit_test(priority_packets_pass_a_blocked_ordinary_queue),
        cmocka_unit_test(the_two_queues_share_out_one_sequence_however_late_it_is_taken),
        cmocka_unit_test(an_empty_queue_of_an_endless_run_is_not_searched_for),
        cmocka_unit_test(a_twin_offers_the_same_packets_from_the_start),
        cmocka_unit_test(software_hints_go_one_way_round_rings_and_the_only_way_along_a_mesh),
        cmocka_unit_test(hosts_are_on_duty_for_their_share_of_cycles_each_fifo_by_itself),
        cmocka_unit_test(
            corrupted_headers_and_no_others_fail_and_raise_every_flag_that_the_shape_allows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
