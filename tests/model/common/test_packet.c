#include "model/common/packet.h"
#include "tests/support/testing.h"

enum { X_PLUS = 1 << 0, Y_MINUS = 1 << 3, Z_MINUS = 1 << 5 };

static void assert_header_is(struct header header, const uint8_t expected[HEADER_BYTES])
{
    uint8_t bytes[HEADER_BYTES] = {0};
    header_write(&header, bytes);
    assert_memory_equal(bytes, expected, HEADER_BYTES);
    struct header read = header_read(expected);
    assert_memory_equal(&read, &header, sizeof header);
}

TEST(headers_are_the_two_vectors_of_spec_p2)
{
    assert_header_is((struct header){{1, 2, 3}, X_PLUS | Y_MINUS, 3, 2, .dynamic = true},
                     (uint8_t[]){0x00, 0x90, 0x46, 0x01, 0x02, 0x03, 0x00, 0x00});
    assert_header_is((struct header){{255, 0, 7}, Z_MINUS, 1, 9, .dynamic = true},
                     (uint8_t[]){0x02, 0x04, 0x05, 0xff, 0x00, 0x07, 0x00, 0x00});
}

TEST(deposit_is_bit_1_of_byte_1_and_eight_chunks_fill_the_size_field)
{
    assert_header_is((struct header){.chunks = 8, .vc = 3, .deposit = true},
                     (uint8_t[]){0x00, 0x02, 0xe3, 0x00, 0x00, 0x00, 0x00, 0x00});
}

TEST(the_reception_group_is_bit_0_of_byte_1)
{
    assert_header_is((struct header){.chunks = 1, .group = true},
                     (uint8_t[]){0x00, 0x01, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00});
}

TEST(writing_a_header_leaves_the_carried_bits)
{
    uint8_t bytes[HEADER_BYTES];
    memset(bytes, 0xff, sizeof bytes);
    header_write(&(struct header){.chunks = 1}, bytes);
    const uint8_t carried[] = {0xfc, 0x00, 0x18, 0x00, 0x00, 0x00, 0xff, 0xff};
    assert_memory_equal(bytes, carried, HEADER_BYTES);
}

TEST(a_packet_carries_its_id_and_fills_its_chunks_only)
{
    uint8_t bytes[MAX_PACKET_BYTES] = {0};
    const uint8_t zeros[MAX_PACKET_BYTES] = {0};
    packet_write((struct packet_contents){0x0102030405060708, .header = {.chunks = 2}}, bytes);

    assert_memory_equal(bytes + HEADER_BYTES, "\x08\x07\x06\x05\x04\x03\x02\x01", 8);
    assert_int_equal(packet_read_id(bytes), 0x0102030405060708);
    assert_memory_not_equal(bytes + 56, zeros, 8);
    assert_memory_equal(bytes + 64, zeros, MAX_PACKET_BYTES - 64);
}

TEST(no_word_of_a_payload_repeats_in_its_packet_or_the_next)
{
    uint8_t bytes[2 * MAX_PACKET_BYTES];
    packet_write((struct packet_contents){7, .header = {.chunks = 8}}, bytes);
    packet_write((struct packet_contents){8, .header = {.chunks = 8}}, bytes + MAX_PACKET_BYTES);
    for (size_t one = PACKET_ID_END; one < MAX_PACKET_BYTES; one += 8)
        for (size_t other = one + 8; other < sizeof bytes; other += 8)
            assert_memory_not_equal(bytes + one, bytes + other, 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(headers_are_the_two_vectors_of_spec_p2),
        cmocka_unit_test(deposit_is_bit_1_of_byte_1_and_eight_chunks_fill_the_size_field),
        cmocka_unit_test(the_reception_group_is_bit_0_of_byte_1),
        cmocka_unit_test(writing_a_header_leaves_the_carried_bits),
        cmocka_unit_test(a_packet_carries_its_id_and_fills_its_chunks_only),
        cmocka_unit_test(no_word_of_a_payload_repeats_in_its_packet_or_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
