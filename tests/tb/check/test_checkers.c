/* Each checker fires on a planted fault. The faults are made in the model's pins on their way to
 * the checkers, at cycles worked out from the SPEC. */
#include "tests/tb/check/judge.h"

/* ONE_PACKET is on X+ of node 0 in cycles 8 to 11, on Y+ of node 1 in 13 to 16, and is received at
 * node 5 in 20 to 23 (SPEC Z2). */
#define DETERMINISTIC "routing=deterministic"

enum { PRIORITY_FIFO = 6 };

static void copy_link(struct output_pins *pins, int port)
{
    pins->link_valid |= (uint8_t)(1 << port);
    memcpy(pins->link_data + port * BEAT, pins->link_data, BEAT);
}

static void flip_link_byte_2(struct output_pins *pins)
{
    pins->link_data[2] ^= 0x10;
}

static void put_on_vc_4(struct output_pins *pins)
{
    pins->link_data[0] |= 1;
}

static void toggle_vc_bit_0(struct output_pins *pins)
{
    pins->link_data[2] ^= 1;
}

static void toggle_vc_bit_1(struct output_pins *pins)
{
    pins->link_data[2] ^= 2;
}

static void keep_hint(struct output_pins *pins)
{
    pins->link_data[1] |= 0x80;
}

static void also_send_y(struct output_pins *pins)
{
    copy_link(pins, Y_PLUS);
}

static void send_y_instead(struct output_pins *pins)
{
    silence_links(pins);
    copy_link(pins, Y_PLUS);
}

static void send_z_instead(struct output_pins *pins)
{
    silence_links(pins);
    copy_link(pins, Z_PLUS);
}

static void receive_instead(struct output_pins *pins)
{
    silence_links(pins);
    pins->receive_valid = 1;
    memcpy(pins->receive_data, pins->link_data, BEAT);
}

static void refund_twice_as_much(struct output_pins *pins)
{
    pins->link_refund[X_MINUS] = pin_byte(0, 2);
}

static void flip_received_bit(struct output_pins *pins)
{
    pins->receive_data[Y_MINUS * BEAT + 7] ^= 0x80;
}

static void drop_last(struct output_pins *pins)
{
    pins->receive_last = 0;
}

static void receive_as_priority(struct output_pins *pins)
{
    pins->receive_valid = 1 << PRIORITY_FIFO;
    memcpy(pins->receive_data + PRIORITY_FIFO * BEAT, pins->receive_data + Y_MINUS * BEAT, BEAT);
}

static void toggle_error(struct output_pins *pins)
{
    pins->error ^= 1;
}

static void claim_discard(struct output_pins *pins)
{
    pins->trace_grant[PORTS] = GRANT_DISCARD;
}

TEST(sound_pins_pass)
{
    assert_string_equal(judge("", ONE_PACKET FULL_PACKETS, (struct tampering){0}).what, "");
    assert_string_equal(judge(DETERMINISTIC, FULL_PACKETS, (struct tampering){0}).what, "");
    assert_string_equal(judge("malformed_share=50", FULL_PACKETS, (struct tampering){0}).what, "");
}

TEST(corruption_is_found_on_its_beat)
{
    expect(judge("", ONE_PACKET, (struct tampering){flip_link_byte_2, 0, 11, 11}), 11, 0,
           "byte 26");
    expect(judge("", ONE_PACKET, (struct tampering){flip_received_bit, 5, 22, 22}), 22, 5,
           "byte 23");
}

TEST(a_corrupted_header_or_id_is_found_once_the_id_has_passed)
{
    expect(judge("", ONE_PACKET, (struct tampering){flip_link_byte_2, 0, 8, 8}), 9, 0, "byte 2 ");
    expect(judge("", ONE_PACKET, (struct tampering){flip_link_byte_2, 0, 9, 9}), 9, 0,
           "not in flight");
    expect(judge("", ONE_PACKET, (struct tampering){keep_hint, 0, 8, 8}), 9, 0,
           "hints X+ Y+, which should be Y+");
}

TEST(a_packet_may_not_pause_on_a_link)
{
    expect(judge("", ONE_PACKET, (struct tampering){silence_links, 0, 10, 10}), 10, 0,
           "after 16 bytes (SPEC L2)");
}

TEST(a_packet_keeps_to_its_vcs)
{
    expect(judge("", ONE_PACKET, (struct tampering){put_on_vc_4, 0, 8, 8}), 8, 0, "does not exist");
    expect(judge(DETERMINISTIC, ONE_PACKET, (struct tampering){toggle_vc_bit_1, 0, 8, 8}), 9, 0,
           "may not use VC 0");
    expect(judge(DETERMINISTIC, ONE_PACKET, (struct tampering){toggle_vc_bit_0, 0, 8, 8}), 9, 0,
           "may not use VC 3");
}

TEST(a_packet_keeps_to_its_hints_and_to_dimension_order)
{
    struct tampering detour = {send_z_instead, 0, 8, 11};
    expect(judge("", ONE_PACKET, detour), 9, 0, "no hint for this port");
    expect(judge("dims=8x8x1", "0,0,9,1\n", detour), 8, 0, "no neighbour");
    expect(judge(DETERMINISTIC, ONE_PACKET, (struct tampering){send_y_instead, 0, 8, 11}), 9, 0,
           "must go X+ first");
}

TEST(a_copy_is_found)
{
    expect(judge("", ONE_PACKET, (struct tampering){also_send_y, 0, 8, 11}), 9, 0,
           "a copy of a packet that is at (1,0,0)");
}

TEST(a_lost_packet_is_found_where_it_was_last_seen)
{
    expect(judge("", ONE_PACKET, (struct tampering){swallow, 5, 20, 23}), LAST_CYCLE, 5,
           "no beat has moved since cycle 16");
}

TEST(a_packet_is_received_at_its_node_in_its_fifo_and_to_its_end)
{
    expect(judge("", ONE_PACKET, (struct tampering){receive_instead, 0, 8, 11}), 9, 0,
           "wrong node");
    expect(judge("", ONE_PACKET, (struct tampering){receive_as_priority, 5, 20, 23}), 21, 5,
           "receives the priority VC");
    expect(judge("", ONE_PACKET, (struct tampering){drop_last, 5, 23, 23}), 23, 5, "low after 32");
}

TEST(deterministic_packets_keep_their_order)
{
    expect(judge(DETERMINISTIC, ONE_PACKET ONE_PACKET, (struct tampering){swallow, 5, 20, 23}), 25,
           5, "overtook packet 0");
}

TEST(refunds_are_neither_invented_nor_lost)
{
    expect(judge("", ONE_PACKET, (struct tampering){refund_twice_as_much, 1, 13, 13}), 13, 1,
           "refunds 2 tokens, and owes 1");
    expect(judge("", ONE_PACKET, (struct tampering){withhold_refunds, 1, 13, 13}), LAST_CYCLE, 1,
           "still owes 1");
}

/* Full packets are on the link from cycle 36, one in 32 cycles, and are judged on their second
 * beat. With no refunds, the fourth to enter the escape VC finds 8 tokens, and the fifth on a
 * dynamic VC finds none. */
TEST(tokens_are_needed_to_send)
{
    struct tampering no_refunds = {withhold_refunds, 1, 0, LAST_CYCLE};
    expect(judge(DETERMINISTIC, FULL_PACKETS, no_refunds), 36 + 3 * 32 + 1, 0,
           "needs 16 tokens, and it has 8 (SPEC T2)");
    expect(judge("", FULL_PACKETS, no_refunds), 36 + 4 * 32 + 1, 0,
           "needs 8 tokens, and it has 0 (SPEC T4)");
}

TEST(flags_and_discards_go_with_malformed_packets_only)
{
    expect(judge("", ONE_PACKET, (struct tampering){toggle_error, 9, 50, 50}), 50, 9,
           "well formed");
    expect(judge("", ONE_PACKET, (struct tampering){claim_discard, 0, 6, 6}), 6, 0, "is discarded");
    expect(judge("", ONE_PACKET, (struct tampering){claim_discard, 9, 6, 6}), 6, 9, "holds none");
    expect(judge("malformed_share=100", ONE_PACKET, (struct tampering){toggle_error, 0, 7, 7}), 7,
           0, "error_o is low");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sound_pins_pass),
        cmocka_unit_test(corruption_is_found_on_its_beat),
        cmocka_unit_test(a_corrupted_header_or_id_is_found_once_the_id_has_passed),
        cmocka_unit_test(a_packet_may_not_pause_on_a_link),
        cmocka_unit_test(a_packet_keeps_to_its_vcs),
        cmocka_unit_test(a_packet_keeps_to_its_hints_and_to_dimension_order),
        cmocka_unit_test(a_copy_is_found),
        cmocka_unit_test(a_lost_packet_is_found_where_it_was_last_seen),
        cmocka_unit_test(a_packet_is_received_at_its_node_in_its_fifo_and_to_its_end),
        cmocka_unit_test(deterministic_packets_keep_their_order),
        cmocka_unit_test(refunds_are_neither_invented_nor_lost),
        cmocka_unit_test(tokens_are_needed_to_send),
        cmocka_unit_test(flags_and_discards_go_with_malformed_packets_only),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
