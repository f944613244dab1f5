/* A compiled router is loaded only if it is whole. */
#include <glob.h>
#include <stdlib.h>

#include "tb/verilator/compile.h"
#include "tests/support/fixtures.h"

TEST(any_corruption_of_a_compiled_router_is_seen)
{
    struct settings settings = settings_of("");
    struct rtl_sources *sources = NULL;
    uint64_t recipe = 0;
    assert_ok(rtl_sources_read("", &sources));
    assert_ok(recipe_hash(&(struct plugin_recipe){sources, &settings.network.hardware, PLUGIN_FAST},
                          &recipe));
    rtl_sources_free(sources);

    char pattern[PATH_MAX];
    glob_t found;
    char *bytes = NULL;
    size_t size = 0;
    assert_ok(path_installed(pattern, "lib/torus/*.so"));
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    assert_ok(file_read(found.gl_pathv[0], TORUS_SYSTEM, &bytes, &size));
    globfree(&found);

    const size_t lengths[] = {0, 8, size / 2, size - 1, size};
    for (size_t at = 0; at < sizeof lengths / sizeof *lengths; at++) {
        assert_ok(file_write("copy.so", bytes, lengths[at]));
        assert_int_equal(plugin_is_whole("copy.so", recipe), lengths[at] == size);
    }
    assert_false(plugin_is_whole("copy.so", recipe + 1));
    bytes[size / 3] ^= 1;
    assert_ok(file_write("copy.so", bytes, size));
    assert_false(plugin_is_whole("copy.so", recipe));
    free(bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {SCRATCH_TEST(any_corruption_of_a_compiled_router_is_seen)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
