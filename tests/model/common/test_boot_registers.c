#include <sys/param.h>

#include "model/common/registers.h"
#include "tests/support/fixtures.h"

static struct boot_registers boot_of(struct geometry shape, int node)
{
    struct network_settings settings = {.geometry = shape,
                                        .hardware = {.link_bytes = 8, .dimensions = DIMENSIONS}};
    return boot_registers(&settings, node);
}

static int x_byte(const struct boot_registers *boot, int address)
{
    return (int)(boot->value[address] & 0xff);
}

/* SPEC H1, for a destination that is not here. */
static bool hardware_goes_plus(const struct boot_registers *boot, int destination)
{
    if (destination > x_byte(boot, REG_PLACE))
        return destination <= x_byte(boot, REG_PLUS_CUTOFFS);
    return destination < x_byte(boot, REG_MINUS_CUTOFFS);
}

static void check_node_of_ring(const struct geometry *shape, int node)
{
    struct boot_registers boot = boot_of(*shape, node);
    struct place from = geometry_place(shape, node);
    int size = shape->size[0];
    int own = from.at[0];
    bool even = (own + from.at[1]) % 2 == 0;
    int reach = even ? size / 2 : (size - 1) / 2;
    assert_int_equal(x_byte(&boot, REG_PLUS_CUTOFFS), MIN(size - 1, own + reach));
    assert_int_equal(x_byte(&boot, REG_MINUS_CUTOFFS), MAX(0, own - (size - 1 - reach)));

    for (int ahead = 1; ahead < size; ahead++) {
        struct place to = {{(own + ahead) % size, from.at[1], 0}};
        bool plus = 2 * ahead == size ? even : 2 * ahead < size;
        assert_int_equal(hardware_goes_plus(&boot, to.at[0]), plus);
        assert_int_equal(geometry_hints(shape, from, to, HINTS_AUTO), plus ? 1 : 2);
    }
}

TEST(cutoffs_give_shortest_paths_and_ties_by_parity_on_every_ring)
{
    for (int size = 1; size <= MAX_AXIS_NODES; size++)
        for (int node = 0; node < 2 * size; node++)
            check_node_of_ring(&(struct geometry){.size = {size, 2, 1}}, node);
}

TEST(a_mesh_axis_never_wraps)
{
    struct geometry line = {{7, 1, 1}, {true}};
    for (int node = 0; node < 7; node++) {
        struct boot_registers boot = boot_of(line, node);
        for (int to = 0; to < 7; to++)
            assert_true(to == node || hardware_goes_plus(&boot, to) == (to > node));
    }
}

TEST(registers_are_packed_as_spec_g1_says)
{
    /* (0,7,2) has an odd sum, so its reach is 1 of 4 and 3 of 8. */
    struct settings settings = settings_of("dims=4x8x5m inject_share=25");
    struct boot_registers boot = boot_registers(&settings.network, 0 + 4 * (7 + 8 * 2));
    assert_int_equal(boot.value[REG_PLACE], 0x020700);
    assert_int_equal(boot.value[REG_LIMITS], 0x04040703);
    assert_int_equal(boot.value[REG_PLUS_NEIGHBORS], 0x030001);
    assert_int_equal(boot.value[REG_MINUS_NEIGHBORS], 0x010603);
    assert_int_equal(boot.value[REG_PLUS_CUTOFFS], 0x040701);
    assert_int_equal(boot.value[REG_MINUS_CUTOFFS], 0x000300);
    assert_int_equal(boot.value[REG_ORDER], 7); /* Z, which counts as 10, then Y, then X */
    assert_int_equal(boot.value[REG_INJECT_SHARE], 25);
}

static uint32_t register_of(const char *words, int address)
{
    struct settings settings = settings_of(words);
    return boot_registers(&settings.network, 0).value[address];
}

TEST(each_dimension_defers_to_the_longer_ones)
{
    assert_int_equal(register_of("dims=8x8x8", REG_ZONES), 0);
    assert_int_equal(register_of("dims=4x16x8", REG_ZONES), 0x020006);
    assert_int_equal(register_of("dims=8x8x8m", REG_ZONES), 0x000404);
}

TEST(the_policy_bytes_are_those_of_spec_v1)
{
    /* 1, 5 and 15 mod 4; 0, 4 and 4 + 1 mod 3. */
    assert_int_equal(register_of("dims=5x3x2 dynamic_vcs=4 vc_policy=dbbm", REG_VC_POLICY),
                     0x030101);
    assert_int_equal(register_of("dims=9x2x2 dynamic_vcs=8 vc_policy=xordet", REG_VC_POLICY),
                     0x020100);
}

TEST(the_timeout_is_that_of_spec_k13)
{
    assert_int_equal(register_of("preset=bgl link_delay=3", REG_TIMEOUT), 2 * 270 + 2 * 3 + 16);
}

TEST(the_guard_ticks_more_slowly_on_longer_rings)
{
    assert_true(register_of("dims=4x4", REG_GUARD) > 0);
    assert_true(register_of("dims=4x16", REG_GUARD) > register_of("dims=4x4", REG_GUARD));
}

TEST(the_registers_of_parts_that_are_left_out_are_zero)
{
    for (int address = REG_ZONES; address <= REG_GUARD; address++)
        assert_int_equal(register_of("preset=noc dims=4x16x8", address), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cutoffs_give_shortest_paths_and_ties_by_parity_on_every_ring),
        cmocka_unit_test(a_mesh_axis_never_wraps),
        cmocka_unit_test(registers_are_packed_as_spec_g1_says),
        cmocka_unit_test(each_dimension_defers_to_the_longer_ones),
        cmocka_unit_test(the_policy_bytes_are_those_of_spec_v1),
        cmocka_unit_test(the_timeout_is_that_of_spec_k13),
        cmocka_unit_test(the_guard_ticks_more_slowly_on_longer_rings),
        cmocka_unit_test(the_registers_of_parts_that_are_left_out_are_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
