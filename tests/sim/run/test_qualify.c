/* Edited RTL gets the qualifying runs, which find the bugs that the run asked for does not. */
#include <glob.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/sim/run/planted.h"

/* Two nodes with next to no traffic. */
#define IDLE "cosim " PLANTED "--dims 2 --warmup 0 --cycles 5 "

/* The bugs share their sources, so one's pass would be remembered for all. */
static void try_anew(enum bug bug)
{
    char pattern[PATH_MAX];
    glob_t passes;
    assert_ok(cache_folder(pattern));
    strncat(pattern, "/qualified-*", sizeof pattern - strlen(pattern) - 1);
    glob(pattern, 0, NULL, &passes);
    for (size_t at = 0; at < passes.gl_pathc; at++)
        unlink(passes.gl_pathv[at]);
    globfree(&passes);
    switch_on(bug);
}

static const char *last_line(const char *text)
{
    return (const char *)memrchr(text, '\n', strlen(text) - 1) + 1;
}

/* Of the copy's cover points only the planted one cannot be reached. */
TEST(a_harmless_edit_passes_once_and_is_told_what_was_reached)
{
    try_anew(NO_BUG);
    const char *line = last_line(torus(TORUS_OK, IDLE).out);
    assert_contains(line, "OK: the edited RTL passed");
    assert_contains(
        line, "Rules not reached: Z9. Cover points not reached: z9_never (cover/torus_regs.svh:");

    const char *json = torus(TORUS_OK, IDLE "--json").out;
    assert_contains(json, "\"remembered\": true");
    assert_int_equal(json_figure_at(json, "qualification.points.hit"),
                     json_figure_at(json, "qualification.points.total") - 1);
    assert_contains(last_line(torus(TORUS_OK, "cosim " PLANTED "--seeds 1 --cycles 5").out),
                    "has earlier passed");

    switch_on(BUBBLE_THRESHOLD); /* a pass with the model is none with the checkers alone */
    assert_contains(torus(TORUS_VIOLATION, IDLE "--check rules --waveform none").out, "SPEC T2");
}

TEST(a_broken_bubble_rule_is_found_made_small_and_repeated)
{
    try_anew(BUBBLE_THRESHOLD);
    char *report = strdup(torus(TORUS_MISMATCH, IDLE "--waveform none --threads 1").out);
    assert_contains(report, "FAILED: the edited RTL passed your run");
    assert_contains(report, "needs 16 tokens");
    assert_null(strstr(report, "OK"));
    assert_null(strstr(report, "-share"));
    assert_contains(report, text_of("torus-failure/report.txt"));
    assert_string_equal(torus(TORUS_MISMATCH, IDLE "--waveform none --threads 3").out, report);

    *strstr(report, "RTL:  ") = '\0'; /* the settings file names the folder by its full path */
    assert_contains(
        torus(TORUS_MISMATCH, "cosim --config torus-failure/run.ini --waveform none").out,
        strstr(report, "MISMATCH"));
    free(report);
}

TEST(without_them_the_last_line_says_so)
{
    try_anew(BUBBLE_THRESHOLD);
    assert_contains(last_line(torus(TORUS_OK, IDLE "--qualify off").out), "NOT QUALIFIED");
}

TEST(random_runs_that_pass_are_followed_by_them)
{
    try_anew(FLAG_NOT_CLEARED);
    struct outcome outcome =
        torus(TORUS_MISMATCH, "cosim " PLANTED "--seeds 2 --cycles 5 --waveform none --json");
    assert_json_has(outcome.out, "{'status': 'mismatch', 'failures': 0}");
    assert_contains(outcome.out, "\"status\": \"failed\"");
}

/* No host of a network writes ERRORS. */
TEST(a_bug_on_the_register_bus_is_found_in_one_router_with_a_waveform)
{
    try_anew(FLAG_NOT_CLEARED);
    struct outcome outcome = torus(TORUS_MISMATCH, IDLE "--json");
    assert_contains(outcome.err, "one router at its pins");
    assert_contains(outcome.err, "register writes after boot");
    assert_contains(outcome.err, "  registers PLACE 0x");
    assert_null(strstr(outcome.err, "slow receivers"));
    assert_null(strstr(outcome.err, "lost frames"));
    json_t *results = json_loads(outcome.out, 0, NULL);
    json_int_t cycle = 0;
    const char *waveform = NULL;
    assert_int_equal(
        json_unpack(results, "{s{sIss}}", "failure", "cycle", &cycle, "waveform", &waveform), 0);
    /* Bytes 17 to 24 of an FST file are its last time, and a cycle takes 10 ns. */
    const uint8_t *fst = (const uint8_t *)text_of(waveform);
    assert_int_equal(fst[22] << 16 | fst[23] << 8 | fst[24], 10 * (cycle + 1));
    json_decref(results);
    outcome = torus(TORUS_MISMATCH, "cosim --config torus-failure/run.ini --waveform none --json");
    assert_int_equal(json_figure_at(outcome.out, "failure.cycle"), cycle);
}

TEST(a_bug_that_needs_a_reset_in_mid_run_is_found)
{
    try_anew(FLAG_NOT_RESET);
    assert_contains(torus(TORUS_MISMATCH, IDLE "--waveform none").out, "resets in mid-run");
}

TEST(the_library_qualifies_when_a_run_is_finished)
{
    try_anew(BUBBLE_THRESHOLD);
    torus_config *config =
        config_of("preset=noc engine=cosim dims=2 warmup=0 cycles=5 waveform=none");
    assert_ok(torus_config_set(config, "rtl", "my rtl"));
    torus_sim *sim = NULL;
    assert_ok(torus_sim_new(config, &sim));
    assert_ok(torus_sim_drain(sim, UINT64_MAX));
    assert_fails(torus_sim_finish(sim), TORUS_MISMATCH, "failed qualifying run");
    torus_sim_free(sim);
    torus_config_free(config);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_harmless_edit_passes_once_and_is_told_what_was_reached),
        cmocka_unit_test(a_broken_bubble_rule_is_found_made_small_and_repeated),
        cmocka_unit_test(without_them_the_last_line_says_so),
        cmocka_unit_test(random_runs_that_pass_are_followed_by_them),
        cmocka_unit_test(a_bug_on_the_register_bus_is_found_in_one_router_with_a_waveform),
        cmocka_unit_test(a_bug_that_needs_a_reset_in_mid_run_is_found),
        cmocka_unit_test(the_library_qualifies_when_a_run_is_finished),
    };
    return cmocka_run_group_tests(tests, plant_bugs, NULL);
}
