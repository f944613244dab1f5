/* The short pipeline, oldest first, and the parts that can be left out (SPEC U, Q and E). */
#include "tests/model/router/rig.h"

static struct results results_of(struct rig *rig)
{
    assert_true(rig_drains(rig));
    struct results results = workload_results(rig->workload, NEVER);
    rig_free(rig);
    return results;
}

TEST(an_idle_network_takes_the_time_of_q6)
{
    enum { HOPS = 4 };
    for (int width = 1; width <= MAX_LINK_BYTES; width *= 2)
        for (int delay = 1; delay <= 9; delay += 4) {
            int beats = MAX_PACKET_BYTES / width;
            int header = width < 8 ? 8 / width : 1;
            struct rig *rig =
                rig_new(WITHOUT_PINS, "0,0,26," EIGHT_CHUNKS, /* to (2,1,1) */
                        "dims=6x3x3 pipeline=short link_bytes=%d link_delay=%d", width, delay);
            assert_int_equal(results_of(rig).latency_max,
                             beats + header + 2 + HOPS * (header + delay));
        }
}

/* A packet of one beat has no cycle in which to pause. */
TEST(a_sender_that_may_pause_is_stored_and_forwarded)
{
    struct rig *rig = rig_new(WITHOUT_PINS, "0,0,1," ONE_CHUNK,
                              "dims=4 pipeline=short link_bytes=32 sender_duty=50");
    assert_int_equal(results_of(rig).latency_max, 2 * 1 + 2 + 2);
    rig = rig_new(WITHOUT_PINS, "0,0,1," EIGHT_CHUNKS, "dims=4 pipeline=short sender_duty=99");
    assert_true(results_of(rig).latency_max >= 2 * 32 + 2 + 2);
}

/* Five bytes more than nine packets of 16 make a tenth. */
TEST(one_queue_starts_a_packet_in_every_cycle)
{
    struct rig *rig = rig_new(WITH_PINS, "0,0,2,149",
                              "dims=5 pipeline=short link_bytes=32 max_chunks=1 inject_fifos=1 "
                              "routing=deterministic");
    int64_t first = rig_next_start(rig, 1, X_MINUS);
    for (int packet = 1; packet < 10; packet++)
        assert_int_equal(rig_next_start(rig, 1, X_MINUS), first + packet);
    assert_int_equal(rig_pins(rig, first + 10, 1)->trace_grant[X_MINUS], 0);
    rig_free(rig);
}

TEST(a_message_is_cut_into_packets_that_the_router_carries)
{
    for (int chunks = 1; chunks <= MAX_CHUNKS; chunks *= 2) {
        int payload = chunks * CHUNK_BYTES - 16;
        struct rig *rig = rig_new(WITHOUT_PINS, "0,0,1,1000", "dims=2 max_chunks=%d", chunks);
        assert_int_equal(results_of(rig).packets_delivered, (1000 + payload - 1) / payload);
    }
}

/* All nodes of a line send to its end, which takes a beat in each cycle. If all packets take
 * equally long, each source's rate follows its share of the packets under way (Little's law). It
 * has at least the 4 in its FIFO, of those in five FIFOs and in the three VCs of four inputs. */
TEST(oldest_first_shares_a_link_among_near_and_far_sources)
{
    static const char work[] = "dims=5m traffic=hotspot:4 load=1 preset=noc warmup=20000 "
                               "cycles=100000 arbitration=%s";
    double fair = 4.0 / (5 * 4 + 4 * 3 * 4);
    assert_true(results_of(rig_new(WITHOUT_PINS, NULL, work, "backlog")).accepted_min < fair / 10);
    assert_true(results_of(rig_new(WITHOUT_PINS, NULL, work, "oldest")).accepted_min >= fair);
}

TEST(the_presets_carry_what_the_guide_promises)
{
    struct results fast = results_of(
        rig_new(WITHOUT_PINS, NULL, "preset=fast dims=8x8 link_bytes=32 chunks=1 load=2"));
    assert_true(fast.accepted >= 0.80);
    fast = results_of(rig_new(WITHOUT_PINS, NULL, "preset=fast dims=8x8 traffic=transpose load=1"));
    assert_true(fast.accepted >= 0.65 && fast.accepted_min >= 0.35);
    assert_true(results_of(rig_new(WITHOUT_PINS, NULL, "preset=mini dims=8x8 load=2")).accepted >=
                0.55);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_idle_network_takes_the_time_of_q6),
        cmocka_unit_test(a_sender_that_may_pause_is_stored_and_forwarded),
        cmocka_unit_test(one_queue_starts_a_packet_in_every_cycle),
        cmocka_unit_test(a_message_is_cut_into_packets_that_the_router_carries),
        cmocka_unit_test(oldest_first_shares_a_link_among_near_and_far_sources),
        cmocka_unit_test(the_presets_carry_what_the_guide_promises),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
