/* The reliable link without errors. Most cases play on two nodes, whose one link joins node 0's
 * port X+ to node 1's port X-. */
#include "model/common/crc.h"
#include "tests/model/router/rig.h"

#define PAIR "dims=2mx1x1 link=reliable inject_fifos=1"
#define TWENTY_FULL "4800"

TEST(a_hop_from_pins_to_pins_takes_the_time_of_k16)
{
    static const struct {
        int width, delay, cycles;
    } hops[] = {{1, 1, 15}, {4, 3, 6 + 2 + 3}, {8, 1, 6 + 1 + 1}, {32, 20, 6 + 1 + 20}};
    for (size_t at = 0; at < sizeof hops / sizeof *hops; at++) {
        struct rig *rig = rig_new(WITH_PINS, "0,0,2," ONE_CHUNK,
                                  "dims=5x1x1 link=reliable link_bytes=%d link_delay=%d",
                                  hops[at].width, hops[at].delay);
        int first = 32 / hops[at].width + 5;
        assert_int_equal(rig_next_frame(rig, 0, X_PLUS, START_PACKET), first);
        assert_int_equal(rig_next_frame(rig, 1, X_PLUS, START_PACKET), first + hops[at].cycles);
        rig_free(rig);
    }
}

/* The first packets go before any acknowledgement is due. */
static void expect_packet_every(int cycles, int width, const char *rows)
{
    struct rig *rig = rig_new(WITH_PINS, rows, PAIR " link_bytes=%d", width);
    int64_t last = 0;
    for (int packet = 0; packet < 20; packet++) {
        int64_t start = rig_next_frame(rig, 0, X_PLUS, START_PACKET);
        if (packet > 3)
            assert_int_equal(start - last, cycles);
        last = start;
    }
    rig_free(rig);
}

TEST(a_link_that_is_busy_both_ways_carries_a_packet_every_p_cycles)
{
    const char *rows = "0,0,1," TWENTY_FULL "\n0,1,0," TWENTY_FULL;
    expect_packet_every(270, 1, rows);
    expect_packet_every(128 + 2 + 1 + 4, 2, rows);
    expect_packet_every(34, 8, rows);
    expect_packet_every(8 + 1 + 0 + 1, 32, rows);
}

TEST(a_link_that_is_busy_one_way_saves_the_acknowledgement)
{
    expect_packet_every(270 - 8, 1, "0,0,1," TWENTY_FULL);
    expect_packet_every(34 - 1, 8, "0,0,1," TWENTY_FULL);
}

static void expect_crc24(const uint8_t *frame, size_t length)
{
    const uint8_t *end = frame + length - 3;
    assert_int_equal(end[0] << 16 | end[1] << 8 | end[2], crc24(frame, length - 3));
}

/* SPEC K2, for one chunk in beats of 8 bytes. */
static void expect_good_packet(const uint8_t *frame, int number)
{
    assert_int_equal(frame[6], number);
    assert_int_equal(frame[7], crc8(frame, 7));
    assert_memory_equal(frame + 32, ((uint8_t[]){1, 0, 0, 0, 0}), 5);
    expect_crc24(frame, 40);
}

/* The diagram of SPEC K7, at node 1. Its cycle 0 is our cycle 13. Node 0's packet ends in 13, so an
 * acknowledgement is due from 16, with its chunk in the number and in the count of VC 0. */
TEST(an_acknowledgement_comes_between_two_packets_as_drawn)
{
    static const unsigned starts[15] = {[4] = START_PACKET, [9] = START_ACK, [10] = START_PACKET};
    struct rig *rig = rig_new(WITH_PINS, "0,0,1,1\n8,1,0,1\n8,1,0,1\n", PAIR);
    uint8_t beats[15 * 8];
    for (size_t drawn = 0; drawn < 15; drawn++) {
        const struct output_pins *pins = rig_pins(rig, 13 + (int64_t)drawn, 1);
        assert_int_equal(pin_pair(pins->link_start, X_MINUS), starts[drawn]);
        assert_int_equal(pins->link_valid, (drawn >= 4) << X_MINUS);
        assert_int_equal(pins->link_refund[X_MINUS], 0);
        memcpy(beats + 8 * drawn, pins->link_data + 8 * X_MINUS, 8);
    }
    expect_good_packet(beats + 8 * 4, 0);
    assert_memory_equal(beats + 8 * 9, ((uint8_t[]){1, 1, 0, 0, 0}), 5);
    expect_crc24(beats + 8 * 9, 8);
    expect_good_packet(beats + 8 * 10, 1);
    rig_free(rig);
}

TEST(a_claim_is_named)
{
    struct rig *rig = rig_new(WITH_PINS, "0,0,1,1\n8,1,0,1\n8,1,0,1\n", PAIR);
    expect_line(rig, 13 + 7, 1, FIFO_0, 0,
                "X- is claimed for an acknowledgement or a retransmission");
    rig_free(rig);

    rig = rig_new(WITH_PINS, "0,0,1,1\n10,1,0,1\n", PAIR); /* it chooses in 15 */
    expect_line(rig, 17, 1, FIFO_0, 0, "the link had just claimed it");
    rig_free(rig);
}

/* The first packet is on the pins from 13 to 21, and ends next door in 120. Its acknowledgement is
 * claimed in 123, is on the pins in 127, ends in 226 and takes effect from 228. */
TEST(a_full_replay_buffer_holds_the_port_until_an_acknowledgement)
{
    struct rig *rig = rig_new(WITH_PINS, "0,0,1," TWENTY_FULL,
                              PAIR " link_bytes=32 link_delay=100 buffer_tokens=128");
    for (int packet = 0; packet < 4; packet++)
        assert_int_equal(rig_next_start(rig, 0, FIFO_0), 11 + 9 * packet);
    expect_line(rig, 100, 0, FIFO_0, 0, "fewer than 8 free tokens in its replay buffer (SPEC K7)");
    assert_int_equal(rig_next_start(rig, 0, FIFO_0), 228 + 2);
    rig_free(rig);
}

/* The fifth packet finds the reception FIFO full, and keeps its tokens. It ends in 57 and its
 * acknowledgement in 64, so the timer restarts in 65. TIMEOUT is 2 x 10 + 2 + 16. */
TEST(a_sender_that_lacks_tokens_polls_and_is_answered)
{
    struct rig *rig = rig_new(WITH_PINS, "0,0,1,1200", PAIR " link_bytes=32 receiver_duty=1");
    int64_t poll = rig_next_frame(rig, 0, X_PLUS, START_POLL);
    assert_int_equal(poll, 65 + 38 + 1 + 4);
    assert_int_equal(rig_next_frame(rig, 1, X_MINUS, START_ACK), poll + 2 + 4);
    assert_int_equal(workload_results(rig->workload, rig->next_cycle).retries, 0);
    rig_free(rig);
}

/* The packet ends in 13, and is delivered in 3 x 4 + 4 + 8 = 24 by SPEC K16. With a link delay of
 * 50 both come 49 cycles later; its acknowledgement ends in 62 + 7 + 49. */
TEST(a_link_comes_to_rest_when_the_last_acknowledgement_takes_effect)
{
    struct rig *rig = rig_new(WITHOUT_PINS, "0,0,1," ONE_CHUNK, PAIR " link_delay=50");
    model_run(rig->model, 118 + 2);
    assert_true(workload_done(rig->workload, 120));
    assert_false(model_is_at_rest(rig->model));
    model_run(rig->model, 118 + 3);
    assert_true(model_is_at_rest(rig->model));
    assert_true(model_tokens_are_home(rig->model));
    rig_free(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hop_from_pins_to_pins_takes_the_time_of_k16),
        cmocka_unit_test(a_link_that_is_busy_both_ways_carries_a_packet_every_p_cycles),
        cmocka_unit_test(a_link_that_is_busy_one_way_saves_the_acknowledgement),
        cmocka_unit_test(an_acknowledgement_comes_between_two_packets_as_drawn),
        cmocka_unit_test(a_claim_is_named),
        cmocka_unit_test(a_full_replay_buffer_holds_the_port_until_an_acknowledgement),
        cmocka_unit_test(a_sender_that_lacks_tokens_polls_and_is_answered),
        cmocka_unit_test(a_link_comes_to_rest_when_the_last_acknowledgement_takes_effect),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
