/* SPEC H1 and H4 on injected headers. */
#include "model/router/header_check.h"
#include "tests/support/testing.h"

enum { HINT_X_PLUS = 1, HINT_X_MINUS = 2, HINT_Y_PLUS = 4, HINT_Z_PLUS = 16, HINT_Z_MINUS = 32 };

static const struct geometry shape = {.size = {6, 5, 4}, .mesh = {false, false, true}};

static const struct hardware hardware = {
    .link_bytes = 8, .dynamic_vcs = 1, .dimensions = DIMENSIONS, .priority = 1};

/* At (1,1,1) of a router with one dynamic VC. */
static int flags_in(bool priority_fifo, struct header header)
{
    int node = geometry_node(&shape, (struct place){{1, 1, 1}});
    struct boot_registers boot =
        boot_registers(&(struct network_settings){.geometry = shape, .hardware = hardware}, node);
    return injected_header_flags(&hardware, &boot, &header, priority_fifo);
}

static int route_flags(uint8_t x, uint8_t y, uint8_t z, uint8_t hints)
{
    return flags_in(false, (struct header){.destination = {x, y, z}, .hints = hints, .vc = 2});
}

static int vc_flags(bool priority_fifo, uint8_t vc, bool dynamic)
{
    return flags_in(priority_fifo,
                    (struct header){.destination = {1, 1, 1}, .vc = vc, .dynamic = dynamic});
}

TEST(cut_offs_give_the_hints_that_distances_give)
{
    for (int from = 0; from < geometry_nodes(&shape); from++) {
        struct boot_registers boot = boot_registers(
            &(struct network_settings){.geometry = shape, .hardware = hardware}, from);
        for (int to = 0; to < geometry_nodes(&shape); to++) {
            struct place goal = geometry_place(&shape, to);
            struct header header = {
                .destination = {(uint8_t)goal.at[0], (uint8_t)goal.at[1], (uint8_t)goal.at[2]}};
            assert_int_equal(
                hardware_hints(&boot, &header),
                geometry_hints(&shape, geometry_place(&shape, from), goal, HINTS_AUTO));
        }
    }
}

TEST(a_ring_may_be_travelled_either_way_but_a_mesh_axis_may_not)
{
    assert_int_equal(route_flags(2, 1, 1, HINT_X_PLUS), 0);
    assert_int_equal(route_flags(2, 1, 1, HINT_X_MINUS), 0);
    assert_int_equal(route_flags(1, 1, 3, HINT_Z_PLUS), 0);
    assert_int_equal(route_flags(1, 1, 3, HINT_Z_MINUS), FLAG_WRONG_HINT);
    assert_int_equal(route_flags(1, 1, 0, HINT_Z_PLUS), FLAG_WRONG_HINT);
}

TEST(each_fault_of_the_route_raises_its_flag)
{
    assert_int_equal(route_flags(2, 1, 1, HINT_X_PLUS | HINT_X_MINUS), FLAG_BOTH_HINTS);
    assert_int_equal(route_flags(1, 1, 1, HINT_Y_PLUS), FLAG_WRONG_HINT);
    assert_int_equal(route_flags(2, 2, 1, HINT_Y_PLUS), FLAG_WRONG_HINT);
    assert_int_equal(route_flags(6, 1, 1, HINT_X_PLUS), FLAG_OUT_OF_RANGE);
    assert_int_equal(route_flags(1, 1, 4, HINT_Z_PLUS | HINT_Z_MINUS),
                     FLAG_BOTH_HINTS | FLAG_WRONG_HINT | FLAG_OUT_OF_RANGE);
}

TEST(the_vc_must_exist_and_suit_the_dynamic_bit_and_the_fifo)
{
    assert_int_equal(vc_flags(false, 0, true), 0);
    assert_int_equal(vc_flags(false, ESCAPE_VC, true), 0);
    assert_int_equal(vc_flags(true, PRIORITY_VC, false), 0);
    assert_int_equal(vc_flags(false, 1, true), FLAG_WRONG_VC);
    assert_int_equal(vc_flags(false, 0, false), FLAG_WRONG_VC);
    assert_int_equal(vc_flags(true, PRIORITY_VC, true), FLAG_WRONG_VC);
    assert_int_equal(vc_flags(false, PRIORITY_VC, false), FLAG_WRONG_VC);
    assert_int_equal(vc_flags(true, ESCAPE_VC, false), FLAG_WRONG_VC);
}

TEST(a_deposit_packet_keeps_to_one_line)
{
    struct header header = {
        .destination = {3, 1, 1}, .hints = HINT_X_PLUS, .vc = ESCAPE_VC, .deposit = true};
    assert_int_equal(flags_in(false, header), 0);
    header.destination[1] = 2;
    header.hints |= HINT_Y_PLUS;
    assert_int_equal(flags_in(false, header), FLAG_DEPOSIT_OFF_LINE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cut_offs_give_the_hints_that_distances_give),
        cmocka_unit_test(a_ring_may_be_travelled_either_way_but_a_mesh_axis_may_not),
        cmocka_unit_test(each_fault_of_the_route_raises_its_flag),
        cmocka_unit_test(the_vc_must_exist_and_suit_the_dynamic_bit_and_the_fifo),
        cmocka_unit_test(a_deposit_packet_keeps_to_one_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
