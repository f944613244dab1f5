/* What must hold for any settings, tried on seeded random ones. */
#include <stdlib.h>

#include "model/router/model_parts.h"
#include "tests/model/router/rig.h"

#define ONE_OF(...)                                                                                \
    ((const char *[]){__VA_ARGS__})[(size_t)nrand48(state) %                                       \
                                    (sizeof(const char *[]){__VA_ARGS__} / sizeof(const char *))]

#define SHORT "pipeline=short link=direct bit_error_rate=0"

/* The draws are statements of their own, as arguments have no order. */
static struct rig *random_rig(bool with_pins, unsigned short seed)
{
    unsigned short state[3] = {seed, (unsigned short)(seed * 40503U), seed};
    const char *choices[13];
    choices[0] = ONE_OF("1x1x1", "2x2x2", "3x3x3", "5x3x2", "8x1x1", "3x4mx2", "4mx3mx1");
    choices[1] = ONE_OF("link_bytes=2", "link_bytes=8", "link_bytes=16", "link_bytes=32");
    choices[2] =
        ONE_OF("dynamic_vcs=0 routing=deterministic", "dynamic_vcs=1 routing=mixed",
               "routing=adaptive", "dynamic_vcs=8 routing=mixed",
               "dynamic_vcs=4 vc_policy=xoradap vc_groups=2", "dynamic_vcs=2 vc_policy=oodet",
               "dynamic_vcs=3 vc_policy=dbbm", "dynamic_vcs=3 vc_policy=iodet",
               "dynamic_vcs=4 vc_policy=xordet", "dynamic_vcs=6 vc_policy=voqsw");
    choices[3] = ONE_OF("buffer_tokens=16", "buffer_tokens=27", "buffer_tokens=128");
    choices[4] = ONE_OF("preset=noc", "transfers=2", "inject_fifos=8 receive_fifos=4 transfers=4");
    choices[5] = ONE_OF("link_delay=1", "link_delay=3 inject_share=30", "link_delay=40 hints=plus");
    choices[6] = ONE_OF("chunks=1", "chunks=8", "chunks=1-8", "chunks=1-8");
    choices[7] = ONE_OF("load=0.3", "load=2", "load=6", "load=2 traffic=hotspot:0,0,0");
    choices[8] = ONE_OF("priority_share=0", "priority_share=20 malformed_share=10");
    choices[9] = ONE_OF("sender_duty=100", "sender_duty=40", "receiver_duty=50");
    choices[10] =
        ONE_OF("link=direct", "link=direct", "link=reliable", "link=reliable bit_error_rate=3e-4");
    choices[11] = ONE_OF("deposit=off", "deposit=on deposit_share=30");
    choices[12] = ONE_OF("pipeline=deep", "pipeline=deep", "arbitration=oldest", SHORT,
                         SHORT " arbitration=oldest",
                         "max_chunks=1 chunks=1 buffer_tokens=2 fifo_tokens=1 priority=off "
                         "priority_share=0",
                         SHORT " max_chunks=2 chunks=1-2 buffer_tokens=4 fifo_tokens=2 "
                               "dimensions=2 dims=4x3");
    return rig_new(
        with_pins, NULL, "warmup=0 cycles=400 seed=%d dims=%s %s %s %s %s %s %s %s %s %s %s %s %s",
        seed, choices[0], choices[1], choices[2], choices[3], choices[4], choices[5], choices[6],
        choices[7], choices[8], choices[9], choices[10], choices[11], choices[12]);
}

TEST(every_packet_arrives_and_every_token_comes_home)
{
    int64_t delivered = 0;
    for (unsigned short seed = 1; seed <= 200; seed++) {
        struct rig *rig = random_rig(WITHOUT_PINS, seed);
        for (int64_t until = 0; until < 600; until += 97) {
            model_run(rig->model, until);
            assert_int_equal(model_count_packets(rig->model), workload_in_flight(rig->workload));
        }
        assert_true(rig_drains(rig));
        assert_int_equal(model_count_packets(rig->model), 0);
        assert_true(model_is_at_rest(rig->model));
        assert_true(model_tokens_are_home(rig->model));
        struct results results = workload_results(rig->workload, NEVER);
        assert_true(results.retries == 0 || rig->settings.network.bit_error_rate > 0);
        delivered += results.packets_delivered;
        rig_free(rig);
    }
    assert_true(delivered > 10000);
}

TEST(running_and_stepping_give_the_same_results)
{
    for (unsigned short seed = 1; seed <= 40; seed++) {
        struct rig *run = random_rig(WITHOUT_PINS, seed);
        struct rig *stepped = random_rig(WITH_PINS, seed);
        for (int64_t until = 50; until < 1000; until += 211) {
            model_run(run->model, until);
            rig_pins(stepped, until - 1, 0);
            struct results expected = workload_results(stepped->workload, until);
            struct results results = workload_results(run->workload, until);
            assert_int_equal(results.digest, expected.digest);
            assert_int_equal(results.retries, expected.retries);
            assert_int_equal(results.packets_injected, expected.packets_injected);
            assert_int_equal(results.packets_delivered, expected.packets_delivered);
        }
        rig_free(run);
        rig_free(stepped);
    }
}

/* model_explain routes each head afresh, and says so if one could have requested. Gives the count
 * of heads that the guard holds back. */
static int expect_explanations_to_hold(struct rig *rig, int64_t cycle)
{
    int held_back = 0;
    const struct hardware *hardware = &rig->settings.network.hardware;
    for (int source = 0; source <= PORTS + hardware->inject_fifos; source++)
        for (int vc = 0; vc < (source < PORTS ? hardware_vc_numbers(hardware) : 1); vc++) {
            const char *line = rig_explain(rig, cycle, 0, source, vc);
            uint8_t grant = rig->pins->trace_grant[source];
            assert_null(strstr(line, "sleeps"));
            assert_int_equal(strstr(line, "starts") == line, grant && pin_byte_vc(grant) == vc);
            held_back += strstr(line, "S6") != NULL;
        }
    return held_back;
}

TEST(no_source_sleeps_while_it_could_request)
{
    for (unsigned short seed = 1; seed <= 60; seed++) {
        struct rig *rig = random_rig(WITH_PINS, seed);
        for (int64_t cycle = 0; cycle < 500; cycle++)
            expect_explanations_to_hold(rig, cycle);
        rig_free(rig);
    }
}

/* The guard acts only after two ticks, which the runs above are mostly too short for. */
TEST(no_source_sleeps_through_a_change_of_the_guard)
{
    static const char *const links[] = {"direct", "reliable bit_error_rate=2e-4",
                                        "direct preset=fast"};
    for (int seed = 0; seed < 6; seed++) {
        struct rig *rig = rig_new(
            WITH_PINS, NULL,
            "dims=4x2x1 link_bytes=32 inject_fifos=2 traffic=hotspot:2,1,0 load=2 "
            "routing=mixed chunks=1-8 receiver_duty=30 warmup=0 cycles=3000 seed=%d link=%s",
            seed, links[seed % 3]);
        int held_back = 0;
        for (int64_t cycle = 0; cycle < 3000; cycle++)
            held_back += expect_explanations_to_hold(rig, cycle);
        assert_true(held_back > 0);
        rig_free(rig);
    }
}

/* The packet starts at node 1 in 511 and is delivered in 517; its refund counts from 1012. */
TEST(a_refund_on_the_wire_counts_as_home)
{
    struct rig *rig = rig_new(WITHOUT_PINS, "0,0,1," ONE_CHUNK, "dims=3x1x1 link_delay=500");
    model_run(rig->model, 517);
    assert_false(model_tokens_are_home(rig->model));
    model_run(rig->model, 518);
    assert_true(model_tokens_are_home(rig->model));
    rig_free(rig);
}

/* Receivers that hardly read let every buffer on the way fill with the smallest packets. */
static void expect_reserve_to_hold(const char *settings)
{
    struct rig *rig = rig_new(WITHOUT_PINS, NULL,
                              "dims=2x2x2 link_bytes=32 chunks=1 load=6 receiver_duty=1 "
                              "priority_share=30 warmup=0 cycles=5000 %s",
                              settings);
    assert_true(rig_drains(rig));
    size_t reserved = 8 * network_node_packets(&rig->settings.network);
    assert_in_range(rig->model->network.pool.highest, reserved / 4, reserved);
    rig_free(rig);
}

TEST(full_buffers_hold_no_more_than_is_reserved)
{
    expect_reserve_to_hold("link=direct");
    expect_reserve_to_hold("link=reliable bit_error_rate=1e-3 deposit_share=30");
    expect_reserve_to_hold("vc_policy=voqnet");
    expect_reserve_to_hold("pipeline=short max_chunks=1 buffer_tokens=2 fifo_tokens=1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_packet_arrives_and_every_token_comes_home),
        cmocka_unit_test(running_and_stepping_give_the_same_results),
        cmocka_unit_test(no_source_sleeps_while_it_could_request),
        cmocka_unit_test(no_source_sleeps_through_a_change_of_the_guard),
        cmocka_unit_test(a_refund_on_the_wire_counts_as_home),
        cmocka_unit_test(full_buffers_hold_no_more_than_is_reserved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
