#include "model/common/crc.h"
#include "model/faults/noise.h"
#include "tests/support/ideal_network.h"

static int count_bits(const uint8_t *bytes, int count)
{
    int bits = 0;
    for (int at = 0; at < count; at++)
        bits += __builtin_popcount(bytes[at]);
    return bits;
}

TEST(bits_flip_at_the_given_rate_early_and_late_in_a_frame)
{
    enum { FRAMES = 50000, HALF = MAX_FRAME_BYTES / 2 };
    struct settings settings = settings_of("link=reliable");
    const double rates[] = {0, 1e-5, 1e-3};
    for (int index = 0; index < 3; index++) {
        settings.network.bit_error_rate = rates[index];
        int early = 0;
        int late = 0;
        for (int cycle = 0; cycle < FRAMES; cycle++) {
            uint8_t flips[MAX_FRAME_BYTES];
            noise_flips(&settings.network, 3, 1, cycle, flips);
            early += count_bits(flips, HALF);
            late += count_bits(flips + HALF, HALF);
        }
        double expected = rates[index] * 8 * HALF * FRAMES;
        assert_near(early, expected, 4 * sqrt(expected));
        assert_near(late, expected, 4 * sqrt(expected));
    }
}

/* The model asks for the first corrupted byte, and the RTL's wires for every bit. */
TEST(both_engines_see_the_same_first_error)
{
    struct settings model = settings_of("link=reliable bit_error_rate=1e-3");
    struct settings rtl = settings_of("link=reliable bit_error_rate=1e-3 engine=rtl");
    for (int cycle = 0; cycle < 20000; cycle++) {
        uint8_t flips[MAX_FRAME_BYTES];
        noise_flips(&rtl.network, cycle % 64, cycle % PORTS, cycle, flips);
        int first = 0;
        while (first < MAX_FRAME_BYTES && !flips[first])
            first++;
        assert_int_equal(noise_first_error(&model.network, cycle % 64, cycle % PORTS, cycle),
                         first);
    }
}

TEST(each_seed_node_port_and_cycle_has_noise_of_its_own)
{
    struct settings settings = settings_of("link=reliable bit_error_rate=0.1");
    uint8_t flips[5][MAX_FRAME_BYTES];
    for (int changed = 0; changed < 5; changed++) {
        settings.network.seed = changed == 1;
        noise_flips(&settings.network, changed == 2, changed == 3, changed == 4, flips[changed]);
        for (int other = 0; other < changed; other++)
            assert_memory_not_equal(flips[changed], flips[other], MAX_FRAME_BYTES);
    }
}

/* Unchecked, one in 256 of these headers would pass. */
TEST(a_corrupted_header_never_passes_its_crc)
{
    struct settings settings = settings_of("link=reliable bit_error_rate=0.5");
    const uint8_t intact[HEADER_BYTES] = {0};
    for (int cycle = 0; cycle < 1500; cycle++) {
        uint8_t flips[MAX_FRAME_BYTES];
        noise_flips(&settings.network, 0, 0, cycle, flips);
        assert_int_not_equal(crc8(flips, HEADER_BYTES), crc8(intact, HEADER_BYTES));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bits_flip_at_the_given_rate_early_and_late_in_a_frame),
        cmocka_unit_test(both_engines_see_the_same_first_error),
        cmocka_unit_test(each_seed_node_port_and_cycle_has_noise_of_its_own),
        cmocka_unit_test(a_corrupted_header_never_passes_its_crc),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
