/* The calls of torus/torus.h. */
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "model/settings/config.h"
#include "tests/support/fixtures.h"

static torus_sim *sim_with(const char *const *pairs)
{
    torus_config *config = torus_config_new();
    for (; *pairs; pairs += 2)
        assert_ok(torus_config_set(config, pairs[0], pairs[1]));
    torus_sim *sim = NULL;
    assert_ok(torus_sim_new(config, &sim));
    torus_config_free(config);
    return sim;
}

#define SIM(...) sim_with((const char *const[]){__VA_ARGS__, NULL})

static double stat_of(const torus_sim *sim, const char *name)
{
    double value = 0;
    assert_ok(torus_sim_stat(sim, name, &value));
    return value;
}

TEST(slices_of_any_length_give_the_same_results)
{
    static const uint64_t slices[] = {UINT64_MAX, 1, 777};
    char *json[3];
    for (size_t at = 0; at < 3; at++) {
        torus_sim *sim = SIM("dims", "3x3", "load", "1.5", "warmup", "100", "cycles", "5000");
        while (!torus_sim_done(sim))
            assert_ok(torus_sim_run(sim, slices[at]));
        assert_ok(torus_sim_json(sim, &json[at]));
        assert_string_equal(json[at], json[0]);
        torus_sim_free(sim);
    }
    for (size_t at = 0; at < 3; at++)
        free(json[at]);
}

/* SPEC Z2: 2 x 4 + 5 + 5 cycles. Stepping through the wait would take days. */
TEST(idle_time_is_skipped_and_figures_exist_once_measured)
{
    put_file("late.csv", "cycle,source,destination,bytes\n900000000000,0,1,1\n");
    torus_sim *sim = SIM("trace", "late.csv");
    assert_ok(torus_sim_run(sim, 10));
    assert_int_equal(torus_sim_cycle(sim), 10);
    assert_true(isnan(stat_of(sim, "latency_max")));
    assert_ok(torus_sim_run(sim, UINT64_MAX));
    assert_int_equal(stat_of(sim, "latency_max"), 18);
    assert_int_equal(stat_of(sim, "progress"), 1);

    double value = 0;
    assert_fails(torus_sim_stat(sim, "latency", &value), TORUS_BAD_INPUT, "no figure named");
    assert_ok(torus_sim_finish(sim));
    assert_fails(torus_sim_run(sim, 1), TORUS_BAD_INPUT, "finished");
    torus_sim_free(sim);
}

TEST(a_failure_is_given_again_and_writes_nothing_until_the_finish)
{
    torus_sim *sim = SIM("dims", "8", "traffic", "shift:2,0,0", "routing", "deterministic", "load",
                         "2", "inject_share", "100", "break_rule", "no-bubble");
    assert_fails(torus_sim_run(sim, UINT64_MAX), TORUS_DEADLOCK, "DEADLOCK");
    assert_fails(torus_sim_run(sim, 1), TORUS_DEADLOCK, "DEADLOCK");
    assert_true(torus_sim_done(sim));
    assert_int_equal(count_entries("."), 0);
    assert_fails(torus_sim_finish(sim), TORUS_DEADLOCK, "DEADLOCK");
    assert_int_equal(count_entries("torus-failure"), 3);
    torus_sim_free(sim);
}

TEST(figures_within_figures_have_dotted_names)
{
    torus_sim *sim = SIM("traffic", "hotspot:0", "hot_share", "25", "cycles", "100");
    assert_int_equal(stat_of(sim, "hot.nodes"), 16);
    assert_int_equal(stat_of(sim, "background.nodes"), 48);
    assert_fails(torus_sim_stat(sim, "hot.speed", &(double){0}), TORUS_BAD_INPUT, "hot.speed");
    torus_sim_free(sim);

    sim = SIM("traffic", "uniform");
    assert_true(isnan(stat_of(sim, "hot.accepted")));
    assert_fails(torus_sim_stat(sim, "hot.speed", &(double){0}), TORUS_BAD_INPUT, "hot.speed");
    torus_sim_free(sim);
}

TEST(a_file_that_is_refused_changes_no_setting)
{
    put_file("good.ini", "link_delay = 3\ndead_node = 1,0,0\n");
    put_file("bad.ini", "link_delay = 7\ndead_node = 2,0,0\nbogus = 1\n");
    torus_config *config = torus_config_new();
    assert_ok(torus_config_load(config, "good.ini"));
    assert_fails(torus_config_load(config, "bad.ini"), TORUS_BAD_INPUT, "bad.ini:3");
    struct settings settings;
    assert_ok(config_resolve(config, &settings));
    assert_int_equal(settings.network.link_delay, 3);
    assert_int_equal(settings.network.dead_nodes.count, 1);
    torus_config_free(config);
}

TEST(a_recording_stays_where_it_was_begun)
{
    torus_sim *sim = SIM("dims", "2", "record", "run.rec");
    assert_ok(torus_sim_run(sim, 10));
    assert_ok(folder_make("elsewhere"));
    assert_int_equal(chdir("elsewhere"), 0);
    assert_ok(torus_sim_finish(sim));
    assert_int_equal(chdir(".."), 0);
    assert_int_equal(access("run.rec", R_OK), 0);
    assert_int_equal(count_entries("."), 2);
    torus_sim_free(sim);
}

TEST(tools_get_no_build_flags_and_a_lost_exit_status_is_named)
{
    const struct tool env = {(const char *[]){"env", NULL}, "coreutils", ".", "log"};
    setenv("CXXFLAGS", "-fsanitize=address", 1);
    assert_ok(tool_run(&env, &(int){0}));
    assert_contains(text_of("log"), "PATH=");
    assert_null(strstr(text_of("log"), "CXXFLAGS"));
    unsetenv("CXXFLAGS");
    signal(SIGCHLD, SIG_IGN);
    assert_fails(tool_run(&env, &(int){0}), TORUS_SYSTEM, "SIGCHLD");
    signal(SIGCHLD, SIG_DFL);
}

TEST(a_null_pointer_is_named_and_does_no_harm)
{
    torus_config *config = torus_config_new();
    torus_sim *sim = SIM("dims", "2");
    torus_sim *unmade = sim;
    double value = 0;
    char *json = NULL;
#define REFUSED(call, what) assert_fails(call, TORUS_BAD_INPUT, what " is NULL")
    REFUSED(torus_config_set(NULL, "dims", "2"), "torus_config_set: config");
    REFUSED(torus_config_set(config, NULL, "2"), "key");
    REFUSED(torus_config_set(config, "dims", NULL), "value");
    REFUSED(torus_config_load(NULL, "a.ini"), "config");
    REFUSED(torus_config_load(config, NULL), "path");
    REFUSED(torus_sim_new(NULL, &unmade), "config");
    REFUSED(torus_sim_new(config, NULL), "sim");
    REFUSED(torus_sim_send(NULL, 0, 0, "", 0, 0), "sim");
    REFUSED(torus_sim_on_delivery(NULL, NULL, NULL), "sim");
    REFUSED(torus_sim_run(NULL, 1), "sim");
    REFUSED(torus_sim_drain(NULL, 1), "sim");
    REFUSED(torus_sim_finish(NULL), "sim");
    REFUSED(torus_sim_stat(NULL, "nodes", &value), "sim");
    REFUSED(torus_sim_stat(sim, NULL, &value), "name");
    REFUSED(torus_sim_stat(sim, "nodes", NULL), "value");
    REFUSED(torus_sim_json(NULL, &json), "sim");
    REFUSED(torus_sim_json(sim, NULL), "json");
    assert_null(unmade);
    assert_true(torus_sim_done(NULL));
    assert_int_equal(torus_sim_cycle(NULL), 0);
    torus_sim_free(NULL);
    torus_config_free(NULL);

    assert_ok(torus_sim_drain(sim, UINT64_MAX));
    assert_true(stat_of(sim, "packets_delivered") > 0);
    torus_sim_free(sim);
    torus_config_free(config);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(slices_of_any_length_give_the_same_results),
        SCRATCH_TEST(idle_time_is_skipped_and_figures_exist_once_measured),
        SCRATCH_TEST(a_failure_is_given_again_and_writes_nothing_until_the_finish),
        cmocka_unit_test(a_null_pointer_is_named_and_does_no_harm),
        SCRATCH_TEST(a_file_that_is_refused_changes_no_setting),
        SCRATCH_TEST(a_recording_stays_where_it_was_begun),
        SCRATCH_TEST(tools_get_no_build_flags_and_a_lost_exit_status_is_named),
        cmocka_unit_test(figures_within_figures_have_dotted_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
