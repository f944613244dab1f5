/* The checks of a reliable link fire on planted faults.
 *
 * By SPEC K5 and K11, ONE_PACKET is on X+ of node 0 in cycles 9 to 12, with its trailer in 13, and
 * node 1 acknowledges it in cycle 20. */
#include "model/common/crc.h"
#include "tests/tb/check/judge.h"

#define RELIABLE "link=reliable"

enum { FIRST_BEAT = 9, TRAILER = 13, ACKNOWLEDGEMENT = 20, HEADER_CRC = 7 };

/* One frame, changed in one byte and then given right CRCs. */
static struct {
    int port, length, filled;
    int byte;
    uint8_t flips;
    uint8_t bytes[CHUNK_BYTES + BEAT];
} forgery;

static void forge(struct output_pins *pins)
{
    uint8_t *beat = pins->link_data + forgery.port * BEAT;
    uint8_t *kept = forgery.bytes + forgery.filled;
    memcpy(kept, beat, BEAT);
    if (forgery.byte / BEAT == forgery.filled / BEAT)
        forgery.bytes[forgery.byte] ^= forgery.flips;
    if (forgery.length > BEAT && forgery.byte != HEADER_CRC)
        forgery.bytes[HEADER_CRC] = crc8(forgery.bytes, HEADER_CRC);
    forgery.filled += BEAT;
    if (forgery.filled == forgery.length) {
        uint32_t crc = crc24(forgery.bytes, (size_t)forgery.length - CRC24_BYTES);
        for (int at = 0; at < CRC24_BYTES; at++)
            kept[BEAT - 1 - at] = (uint8_t)(crc >> 8 * at);
    }
    memcpy(beat, kept, BEAT);
}

static struct finding judge_forgery(int port, int byte, uint8_t flips)
{
    bool is_packet = port == X_PLUS;
    forgery.port = port;
    forgery.length = is_packet ? CHUNK_BYTES + BEAT : BEAT;
    forgery.filled = 0;
    forgery.byte = byte;
    forgery.flips = flips;
    return judge(RELIABLE, ONE_PACKET,
                 is_packet ? (struct tampering){forge, 0, FIRST_BEAT, TRAILER}
                           : (struct tampering){forge, 1, ACKNOWLEDGEMENT, ACKNOWLEDGEMENT});
}

static void flip_bit(struct output_pins *pins)
{
    pins->link_data[3] ^= 1;
}

static void drop_start(struct output_pins *pins)
{
    pins->link_start = 0;
}

static void begin_frame(struct output_pins *pins)
{
    pins->link_valid = 1;
    pins->link_start = START_ACK;
}

TEST(sound_frames_pass_with_and_without_errors)
{
    assert_string_equal(judge_forgery(X_PLUS, 0, 0).what, "");
    assert_string_equal(judge_forgery(X_MINUS, 0, 0).what, "");
    assert_string_equal(
        judge(RELIABLE " bit_error_rate=1e-4", ONE_PACKET FULL_PACKETS, (struct tampering){0}).what,
        "");
}

TEST(a_frame_has_a_start_and_no_pause)
{
    expect(judge(RELIABLE, ONE_PACKET, (struct tampering){drop_start, 0, 9, 9}), 9, 0,
           "first beat");
    expect(judge(RELIABLE, ONE_PACKET, (struct tampering){begin_frame, 0, 11, 11}), 11, 0,
           "first beat");
    expect(judge(RELIABLE, ONE_PACKET, (struct tampering){silence_links, 0, 13, 13}), 13, 0,
           "breaks off after 32 bytes");
}

/* A byte at a time, the packet is on the link from cycle 37, and its trailer ends in 72. */
TEST(a_gap_follows_a_packet)
{
    expect(judge(RELIABLE " link_bytes=1", ONE_PACKET, (struct tampering){begin_frame, 0, 74, 74}),
           74, 0, "no gap");
}

TEST(both_crcs_are_checked)
{
    expect(judge(RELIABLE, ONE_PACKET, (struct tampering){flip_bit, 0, 11, 11}), TRAILER, 0,
           "CRC-24 is wrong");
    expect(judge_forgery(X_PLUS, HEADER_CRC, 1), TRAILER, 0, "CRC-8 is wrong");
}

TEST(right_crcs_do_not_hide_wrong_bytes)
{
    expect(judge_forgery(X_PLUS, 20, 1), TRAILER, 0, "byte 20 of the packet");
    expect(judge_forgery(X_PLUS, CHUNK_BYTES, 1), TRAILER, 0, "valid byte is 0");
    expect(judge_forgery(X_PLUS, CHUNK_BYTES + 2, 1), TRAILER, 0, "byte 34 of the frame");
}

TEST(a_number_is_the_next_or_that_of_an_equal_packet)
{
    expect(judge_forgery(X_PLUS, 6, 5), TRAILER, 0, "the number 5, and the next is 0");
    expect(judge_forgery(X_PLUS, 6, 63), TRAILER, 0, "differs from the first sending");
}

TEST(an_acknowledgement_is_for_what_was_sent)
{
    expect(judge_forgery(X_MINUS, 0, 3), ACKNOWLEDGEMENT, 1, "number 2 is acknowledged");
    expect(judge_forgery(X_MINUS, 1, 3), ACKNOWLEDGEMENT, 1, "refunds 2 tokens, and owes 1");
    expect(judge_forgery(X_MINUS, 1, 1), LAST_CYCLE, 1, "still owes 1");
}

/* Full packets are on the link from cycle 37, one in 33 cycles. Four fill the replay buffer. */
TEST(a_sender_waits_for_acknowledgements)
{
    expect(judge(RELIABLE, FULL_PACKETS, (struct tampering){silence_links, 1, 0, LAST_CYCLE}),
           37 + 5 * 33 - 1, 0, "no room in the replay buffer");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sound_frames_pass_with_and_without_errors),
        cmocka_unit_test(a_frame_has_a_start_and_no_pause),
        cmocka_unit_test(a_gap_follows_a_packet),
        cmocka_unit_test(both_crcs_are_checked),
        cmocka_unit_test(right_crcs_do_not_hide_wrong_bytes),
        cmocka_unit_test(a_number_is_the_next_or_that_of_an_equal_packet),
        cmocka_unit_test(an_acknowledgement_is_for_what_was_sent),
        cmocka_unit_test(a_sender_waits_for_acknowledgements),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
