#include "model/common/crc.h"
#include "model/common/hardware.h"
#include "tests/support/testing.h"

TEST(the_check_values_are_those_of_spec_k4)
{
    const uint8_t *digits = (const uint8_t *)"123456789";
    assert_int_equal(crc8(digits, 9), 0x20);
    assert_int_equal(crc24(digits, 9), 0x21cf02);
}

TEST(bytes_that_end_in_their_own_crc_give_zero)
{
    assert_int_equal(crc8((const uint8_t *)"123456789\x20", 10), 0);
    assert_int_equal(crc24((const uint8_t *)"123456789\x21\xcf\x02", 12), 0);
}

/* A bit that is named twice flips once, so this covers one and two flips too. */
TEST(any_three_flipped_bits_of_a_header_or_an_acknowledgement_are_caught)
{
    const uint8_t intact[HEADER_BYTES] = {0};
    for (int bits = 0; bits < 64 * 64 * 64; bits++) {
        uint8_t flipped[HEADER_BYTES] = {0};
        for (int shift = 0; shift < 18; shift += 6)
            flipped[bits >> shift >> 3 & 7] |= (uint8_t)(1 << (bits >> shift & 7));
        assert_int_not_equal(crc8(flipped, HEADER_BYTES), crc8(intact, HEADER_BYTES));
        assert_int_not_equal(crc24(flipped, HEADER_BYTES), crc24(intact, HEADER_BYTES));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_check_values_are_those_of_spec_k4),
        cmocka_unit_test(bytes_that_end_in_their_own_crc_give_zero),
        cmocka_unit_test(any_three_flipped_bits_of_a_header_or_an_acknowledgement_are_caught),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
