#include "model/common/policy.h"
#include "tests/support/fixtures.h"

static struct header header_for(const struct settings *settings, struct place from, struct place to)
{
    return (struct header){
        .destination = {(uint8_t)to.at[0], (uint8_t)to.at[1], (uint8_t)to.at[2]},
        .hints = (uint8_t)geometry_hints(&settings->network.geometry, from, to, HINTS_AUTO)};
}

static unsigned first_vcs(const char *words, struct place to)
{
    struct settings settings = settings_of(words);
    struct header header = header_for(&settings, (struct place){0}, to);
    return policy_vcs(&settings.network, (struct place){0}, &header);
}

/* The destinations of each VC, among those for which node 0 starts in X and in Y. */
static const char *destination_table(const char *words)
{
    struct settings settings = settings_of(words);
    int counts[2][4] = {0};
    for (int node = 1; node < 64; node++) {
        struct place to = geometry_place(&settings.network.geometry, node);
        struct header header = header_for(&settings, (struct place){0}, to);
        counts[to.at[0] == 0][policy_class(&settings.network, (struct place){0}, &header)]++;
    }
    FILE *out = capture();
    for (int axis = 0; axis < 2; axis++)
        fprintf(out, "%c: %d %d %d %d. ", "XY"[axis], counts[axis][0], counts[axis][1],
                counts[axis][2], counts[axis][3]);
    return printed();
}

TEST(destinations_fall_to_vcs_as_in_the_tables_of_the_authors)
{
    assert_string_equal(destination_table("dims=8x8 dynamic_vcs=4 vc_policy=xordet"),
                        "X: 14 14 14 14. Y: 1 2 2 2. ");
    assert_string_equal(destination_table("dims=8x8 dynamic_vcs=4 vc_policy=dbbm"),
                        "X: 8 16 16 16. Y: 7 0 0 0. ");
    assert_string_equal(destination_table("dims=8x8 dynamic_vcs=4 vc_policy=iodet"),
                        "X: 8 16 16 16. Y: 1 2 2 2. ");
}

TEST(a_fold_pads_each_coordinate_to_whole_bits)
{
    /* (2,3) is 011 010 once padded, and 01 ^ 10 ^ 10 = 1. Its id, 17, would fold to 0. */
    assert_int_equal(first_vcs("dims=5x5 dynamic_vcs=4 vc_policy=xordet", (struct place){{2, 3}}),
                     1 << 1);
}

TEST(a_class_of_xoradap_has_neighbouring_vcs_and_never_a_bubble_vc)
{
    const char *words = "dims=8x8 dynamic_vcs=8 vc_policy=xoradap vc_groups=2";
    assert_int_equal(first_vcs(words, (struct place){{1, 1}}), 1 << 0 | 1 << 1 | 1 << 4 | 1 << 5);
    assert_int_equal(first_vcs(words, (struct place){{1, 3}}), 1 << 6 | 1 << 7 | 1 << 8 | 1 << 9);
}

TEST(voqsw_names_the_port_at_the_next_router)
{
    const char *words = "dims=8x8 dynamic_vcs=6 vc_policy=voqsw";
    assert_int_equal(first_vcs(words, (struct place){{2, 7}}), 1 << 0); /* on by X+ */
    assert_int_equal(first_vcs(words, (struct place){{1, 7}}), 1 << 5); /* on by Y-, the fourth */
    assert_int_equal(first_vcs(words, (struct place){{1, 0}}), 1 << 1); /* in by X- */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(destinations_fall_to_vcs_as_in_the_tables_of_the_authors),
        cmocka_unit_test(a_fold_pads_each_coordinate_to_whole_bits),
        cmocka_unit_test(a_class_of_xoradap_has_neighbouring_vcs_and_never_a_bubble_vc),
        cmocka_unit_test(voqsw_names_the_port_at_the_next_router),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
