/* The code of `torus sim` and `torus cosim`, linked with libtorus.so and nothing else. */
#include "cli/commands.h"
#include "tests/support/testing.h"

static torus_status run_with(const char *key, const char *value)
{
    struct request request = {.config = torus_config_new()};
    assert_int_equal(torus_config_set(request.config, "dims", "2x2"), TORUS_OK);
    assert_int_equal(torus_config_set(request.config, key, value), TORUS_OK);
    torus_status status = run_simulation(&request);
    torus_config_free(request.config);
    return status;
}

TEST(both_commands_run_on_the_shared_library)
{
    assert_int_equal(run_with("engine", "model"), TORUS_OK);
    assert_int_equal(run_with("engine", "cosim"), TORUS_OK);
    assert_int_equal(run_with("traffic", "hotspot:9"), TORUS_BAD_INPUT);
    assert_contains(torus_last_error(), "hotspot");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(both_commands_run_on_the_shared_library)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
