/* The reliable link of the reference, with frames that no network of good routers sends. */
#include "model/common/crc.h"
#include "tests/model/reference/driver.h"

static int boot(void **state)
{
    (void)state;
    boot_with("link=reliable");
    return 0;
}

#define LINK_TEST(name) cmocka_unit_test_setup_teardown(name, boot, power_off)

/* Ends the frame with its CRC-24, and gives the status of its last beat or the first failure. */
static torus_status send_frame(int port, unsigned kind, uint8_t *bytes, int size)
{
    uint32_t crc = crc24(bytes, (size_t)size - CRC24_BYTES);
    for (int byte = 0; byte < CRC24_BYTES; byte++)
        bytes[size - 1 - byte] = (uint8_t)(crc >> 8 * byte);
    torus_status status = TORUS_OK;
    for (int at = 0; at < size && status == TORUS_OK; at += BEAT) {
        struct input_pins inputs = {.link_valid = (uint8_t)(1 << port),
                                    .link_start = (uint16_t)(at == 0 ? kind << 2 * port : 0)};
        memcpy(inputs.link_data + port * BEAT, bytes + at, BEAT);
        status = tick(inputs);
    }
    return status;
}

static torus_status send_packet(struct header header, int sequence_byte, uint8_t valid_byte)
{
    uint8_t bytes[CHUNK_BYTES + BEAT] = {[6] = (uint8_t)sequence_byte, [CHUNK_BYTES] = valid_byte};
    header_write(&header, bytes);
    bytes[7] = crc8(bytes, 7);
    return send_frame(X_MINUS, START_PACKET, bytes, sizeof bytes);
}

/* Into port X+. Gives the status of cycle t + 1, in which it is taken (SPEC K12). */
static torus_status send_ack(int first_byte, int count_of_vc_0)
{
    uint8_t bytes[BEAT] = {(uint8_t)first_byte, (uint8_t)count_of_vc_0};
    assert_ok(send_frame(X_PLUS, START_ACK, bytes, sizeof bytes));
    return tick((struct input_pins){0});
}

static int cycles_until_frame(int port, unsigned kind)
{
    int cycles = 0;
    for (; pin_pair(out.link_start, port) != kind; cycles++) {
        assert_true(cycles < 1000);
        idle(1);
    }
    return cycles;
}

static int packets_received(void)
{
    int packets = 0;
    for (int cycle = 0; cycle < 50; cycle++) {
        packets += out.receive_last != 0;
        assert_ok(tick((struct input_pins){.receive_ready = 0x7f}));
    }
    return packets;
}

/* SPEC K8 */
TEST(only_the_low_bits_of_the_sequence_byte_and_the_valid_byte_count)
{
    assert_ok(send_packet(ending, 0xc0, 0xff));
    assert_int_equal(packets_received(), 1);
    assert_ok(send_packet(ending, 1, 0xfe));
    assert_int_equal(packets_received(), 0);
    assert_ok(send_packet(ending, 1, 1)); /* the poisoned one took that number */
    assert_int_equal(packets_received(), 0);
    assert_ok(send_packet(ending, 2, 1));
    assert_int_equal(packets_received(), 1);
}

/* SPEC K13. The flag is held from t + 2, so the timer last restarts in t + 1 and expires in
 * e = t + 21. The poll is claimed in e + 1, and is on the pins four cycles later (K5, K6). */
TEST(a_running_timer_keeps_the_timeout_that_it_started_with)
{
    assert_ok(write_register(REG_TIMEOUT, 20));
    assert_ok(send_ack(0x40, 0));
    assert_ok(write_register(REG_TIMEOUT, 5));
    assert_int_equal(cycles_until_frame(X_PLUS, START_POLL), 21 + 1 + 4 - 3);
}

/* SPEC S3, S4. Four packets use up the escape VC of X+, so the poisoned one waits from t = a + 4.
 * With a tick in every cycle it is starved in t + 3, just as it is erased. Its ring is raised in
 * t + 4, and the flag is on its way upstream for one cycle, in t + 5. So X- claims an
 * acknowledgement in t + 3 for the packet (K11), and another in t + 6 for the flag (K15). */
TEST(an_erased_packet_that_starved_still_raises_its_ring)
{
    const struct header escaping = {{2, 1, 1}, 1 << X_PLUS, .chunks = 1, .vc = ESCAPE_VC};
    for (int number = 0; number < 4; number++)
        assert_ok(send_packet(escaping, number, 1));
    idle(20);
    assert_ok(write_register(REG_GUARD, 1));
    assert_ok(send_packet(escaping, 4, 0));
    assert_int_equal(cycles_until_frame(X_MINUS, START_ACK), 3 + 4 - 1);
    idle(1);
    assert_int_equal(cycles_until_frame(X_MINUS, START_ACK), 2);
}

/* SPEC K17. With no receiver, the FIFO takes 25 packets, and then the VC 25 more. */
TEST(an_accepted_packet_without_tokens_is_a_violation)
{
    for (int number = 0; number < 50; number++)
        assert_ok(send_packet(ending, number, 1));
    assert_ok(send_packet(ending, 0, 1));
    assert_fails(send_packet(ending, 50, 1), TORUS_VIOLATION, "needs 8 tokens and had 7");
}

TEST(an_acknowledgement_of_what_was_not_sent_is_a_violation)
{
    assert_ok(send_packet(passing, 0, 1));
    idle(20);
    assert_ok(send_ack(0, 0));
    assert_fails(send_ack(2, 0), TORUS_VIOLATION, "port X+: an acknowledgement had the number 2");
}

/* The packet's frame has five beats. */
TEST(an_acknowledgement_must_end_after_the_packet_that_it_frees)
{
    assert_ok(send_packet(passing, 0, 1));
    cycles_until_frame(X_PLUS, START_PACKET);
    idle(5);
    assert_ok(send_ack(1, 0));
    assert_ok(send_packet(passing, 1, 1));
    cycles_until_frame(X_PLUS, START_PACKET);
    idle(4);
    assert_fails(send_ack(2, 0), TORUS_VIOLATION, "(SPEC K12)");
}

TEST(a_count_that_overfills_its_vc_is_a_violation)
{
    assert_ok(send_packet(passing, 0, 1));
    idle(20);
    assert_ok(send_ack(1, 1));
    assert_fails(send_ack(1, 2), TORUS_VIOLATION, "a refund of 1 came for VC 0, which was owed 0");
}

TEST(a_register_may_change_under_an_ignored_packet_but_not_an_accepted_one)
{
    assert_ok(send_packet(passing, 5, 1));
    assert_ok(write_register(REG_ORDER, 7));
    assert_ok(send_packet(passing, 0, 1));
    assert_fails(write_register(REG_ORDER, 0), TORUS_VIOLATION, "input X-: it had a packet");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LINK_TEST(only_the_low_bits_of_the_sequence_byte_and_the_valid_byte_count),
        LINK_TEST(a_running_timer_keeps_the_timeout_that_it_started_with),
        LINK_TEST(an_erased_packet_that_starved_still_raises_its_ring),
        LINK_TEST(an_accepted_packet_without_tokens_is_a_violation),
        LINK_TEST(an_acknowledgement_of_what_was_not_sent_is_a_violation),
        LINK_TEST(an_acknowledgement_must_end_after_the_packet_that_it_frees),
        LINK_TEST(a_count_that_overfills_its_vc_is_a_violation),
        LINK_TEST(a_register_may_change_under_an_ignored_packet_but_not_an_accepted_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
