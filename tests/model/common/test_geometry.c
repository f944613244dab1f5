#include <stdlib.h>
#include <sys/param.h>

#include "model/common/geometry.h"
#include "tests/support/testing.h"

enum { X_PLUS, X_MINUS, Y_PLUS, Y_MINUS, Z_PLUS, Z_MINUS };

static const struct geometry shapes[] = {
    {.size = {1, 1, 1}}, {.size = {2, 2, 2}},       {.size = {5, 3, 2}},
    {.size = {8, 1, 1}}, {{4, 6, 3}, {[2] = true}}, {{2, 5, 1}, {true, true, true}},
};

enum { SHAPES = sizeof shapes / sizeof *shapes };

TEST(node_ids_count_x_first)
{
    struct geometry shape = {.size = {5, 3, 2}};
    assert_int_equal(geometry_node(&shape, (struct place){{4, 2, 1}}), 4 + 5 * (2 + 3 * 1));
    assert_string_equal(node_label(&shape, 4 + 5 * (2 + 3 * 1)).text, "(4,2,1)");
}

TEST(rings_wrap_but_mesh_edges_and_single_nodes_have_no_link)
{
    struct geometry shape = {{4, 3, 1}, {[1] = true}};
    assert_int_equal(geometry_neighbor(&shape, 0, X_MINUS), 3);
    assert_int_equal(geometry_neighbor(&shape, 3, X_PLUS), 0);
    assert_int_equal(geometry_neighbor(&shape, 0, Y_PLUS), 4);
    assert_int_equal(geometry_neighbor(&shape, 0, Y_MINUS), NO_NODE);
    assert_int_equal(geometry_neighbor(&shape, 8, Y_PLUS), NO_NODE);
    assert_int_equal(geometry_neighbor(&shape, 0, Z_PLUS), NO_NODE);
}

TEST(every_link_comes_back_by_the_opposite_port)
{
    for (const struct geometry *shape = shapes; shape < shapes + SHAPES; shape++) {
        for (int node = 0; node < geometry_nodes(shape); node++) {
            for (int port = 0; port < PORTS; port++) {
                int neighbor = geometry_neighbor(shape, node, port);
                if (neighbor != NO_NODE)
                    assert_int_equal(geometry_neighbor(shape, neighbor, port ^ 1), node);
            }
        }
    }
}

static int distance(const struct geometry *shape, struct place from, struct place to)
{
    int hops = 0;
    for (int dimension = 0; dimension < DIMENSIONS; dimension++) {
        int direct = abs(from.at[dimension] - to.at[dimension]);
        hops += shape->mesh[dimension] ? direct : MIN(direct, shape->size[dimension] - direct);
    }
    return hops;
}

/* Gives the links crossed. */
static int follow_hints(const struct geometry *shape, int node, int goal, enum hint_mode mode)
{
    struct place from = geometry_place(shape, node);
    struct place to = geometry_place(shape, goal);
    unsigned hints = geometry_hints(shape, from, to, mode);
    int hops = 0;
    for (int port = 0; port < PORTS; port++) {
        int leg = hints >> port & 1 ? geometry_hops(shape, from, to, port) : 0;
        for (hops += leg; leg > 0; leg--) {
            node = geometry_neighbor(shape, node, port);
            assert_int_not_equal(node, NO_NODE);
        }
    }
    assert_int_equal(node, goal);
    return hops;
}

TEST(hints_lead_to_the_destination_and_automatic_ones_by_a_shortest_path)
{
    for (const struct geometry *shape = shapes; shape < shapes + SHAPES; shape++) {
        for (int from = 0; from < geometry_nodes(shape); from++) {
            for (int to = 0; to < geometry_nodes(shape); to++) {
                assert_int_equal(
                    follow_hints(shape, from, to, HINTS_AUTO),
                    distance(shape, geometry_place(shape, from), geometry_place(shape, to)));
                follow_hints(shape, from, to, HINTS_PLUS);
                follow_hints(shape, from, to, HINTS_MINUS);
            }
        }
    }
}

TEST(software_hints_go_the_long_way_round)
{
    struct geometry ring = {.size = {8, 1, 1}};
    assert_int_equal(follow_hints(&ring, 1, 0, HINTS_PLUS), 7);
    assert_int_equal(follow_hints(&ring, 1, 3, HINTS_MINUS), 6);
}

TEST(the_escape_port_is_in_the_longest_dimension_and_of_equals_the_first)
{
    struct geometry shape = {.size = {4, 8, 4}};
    assert_int_equal(geometry_escape_port(&shape, 1 << X_PLUS | 1 << Y_MINUS | 1 << Z_PLUS),
                     Y_MINUS);
    assert_int_equal(geometry_escape_port(&shape, 1 << X_MINUS | 1 << Z_PLUS), X_MINUS);
    assert_int_equal(geometry_escape_port(&shape, 1 << Z_MINUS), Z_MINUS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(node_ids_count_x_first),
        cmocka_unit_test(rings_wrap_but_mesh_edges_and_single_nodes_have_no_link),
        cmocka_unit_test(every_link_comes_back_by_the_opposite_port),
        cmocka_unit_test(hints_lead_to_the_destination_and_automatic_ones_by_a_shortest_path),
        cmocka_unit_test(software_hints_go_the_long_way_round),
        cmocka_unit_test(the_escape_port_is_in_the_longest_dimension_and_of_equals_the_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
