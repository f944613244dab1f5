#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "tests/support/program.h"
#include "util/json.h"

#define DEADLOCK                                                                                   \
    "sim --dims 8 --routing deterministic --traffic shift:2 --load 2 --inject-share 100 "          \
    "--break-rule no-bubble"

TEST(json_has_every_key_that_the_results_page_names)
{
    struct outcome outcome = program_run("sim --json", 0);
    assert_string_equal(outcome.err, "");
    json_t *results = json_loads(outcome.out, 0, NULL);
    char *page = strdup(text_of(SOURCE_FOLDER "/docs/guide/results.md"));
    *strstr(page, "## The bound") = '\0';
    size_t keys = 0;
    for (char *rest = page; (rest = strstr(rest, "\n| `"));) {
        rest += strlen("\n|");
        char *cell = strsep(&rest, "|");
        for (char *key = strtok(cell, " `,"); key; key = strtok(NULL, " `,"), keys++)
            if (!json_object_get(results, key))
                fail_msg("the results have no %s", key);
    }
    assert_int_equal(keys, json_object_size(results));
    free(page);
    json_decref(results);
}

TEST(a_lone_message_takes_the_time_of_spec_z2)
{
    /* 2 * 32 + 5 + 3 * 5 cycles, from cycle 100. */
    put_file("t.csv", "cycle,source,destination,bytes\n100,0,21,240\n");
    assert_json_has(program_run("sim --trace t.csv --json", 0).out,
                    "{'status': 'ok', 'complete': true, 'cycles': 185, 'token_hops': 24}");
    assert_contains(program_run("sim --trace t.csv", 0).out,
                    "mean 84.0, median 84, p99 84, max 84");
}

TEST(a_trace_may_be_silent_for_a_trillion_cycles)
{
    put_file("t.csv", "0,0,0,1\n1000000000000,0,0,1\n");
    assert_json_has(program_run("sim --dims 16x16x16 --trace t.csv --json", 0).out,
                    "{'cycles': 1000000000014}");
}

TEST(load_zero_gives_nulls_and_no_nan)
{
    assert_json_has(program_run("sim --load 0 --json", 0).out,
                    "{'status': 'ok', 'packets_injected': 0, 'latency_mean': null}");
    assert_null(strcasestr(program_run("sim --load 0", 0).out, "nan"));
}

TEST(the_report_shows_the_bound_and_explains_saturation)
{
    const char *report = program_run("sim --dims 8x8 --traffic tornado --load 1", 0).out;
    assert_contains(report, "bound     0.333 beats");
    assert_contains(report, "SATURATED: no router could carry this traffic at a load above 0.333");
    /* 64 nodes send 32 beats each way a pair, over cuts of 8 links: 64 * 32 * 8 / 8. */
    assert_contains(program_run("sim --dims 8x8 --traffic alltoall", 0).out,
                    "bound     2,048 cycles");
}

TEST(overload_takes_no_more_memory_the_longer_it_lasts)
{
#define OVERLOAD "sim --json --traffic hotspot:0 --link-bytes 32 --chunks 1 --load 6 --cycles "
    long brief = program_run(OVERLOAD "1000", 0).peak_kilobytes;
    struct outcome lasting = program_run(OVERLOAD "40000", 0);
    assert_json_has(lasting.out, "{'status': 'saturated'}");
    assert_true(json_figure(lasting.out, "packets_unsent") > 10e6);
    assert_true(lasting.peak_kilobytes < brief + 5000);
}

TEST(cosim_says_what_agreed_and_delivers_as_the_model_does)
{
    put_file("run.ini", "dims = 2x2\ntraffic = alltoall\n");
    const char *model = program_run("sim --config run.ini --json", 0).out;
    char agreed[100];
    snprintf(agreed, sizeof agreed, "agreed on every pin of 4 nodes for %.0f cycles",
             json_figure(model, "cycles"));
    assert_contains(program_run("cosim --config run.ini", 0).out, agreed);
}

TEST(diff_tells_equal_recordings_from_different_ones)
{
    program_run("sim --dims 2 --cycles 500 --record a.rec", 0);
    program_run("sim --dims 2 --cycles 500 --record b.rec --seed 2", 0);
    program_run("diff a.rec a.rec", 0);
    assert_string_equal(program_run("diff a.rec b.rec", TORUS_MISMATCH).err, "");
}

TEST(a_failure_is_reported_on_standard_output_unless_json_is_there)
{
    struct outcome outcome = program_run(DEADLOCK, TORUS_DEADLOCK);
    assert_ptr_equal(strstr(outcome.out, "DEADLOCK"), outcome.out);
    assert_string_equal(outcome.err, "");
    program_run("sim --config torus-failure/run.ini", TORUS_DEADLOCK);

    outcome = program_run(DEADLOCK " --json", TORUS_DEADLOCK);
    assert_json_has(outcome.out, "{'status': 'deadlock'}");
    assert_contains(outcome.err, "DEADLOCK");
}

TEST(a_failure_keeps_its_status_when_its_files_cannot_be_written)
{
    put_file("taken", "");
    assert_contains(program_run(DEADLOCK " --failure-dir taken/below", TORUS_DEADLOCK).err,
                    "taken");
}

TEST(a_failure_folder_that_is_not_utf8_still_gives_a_report_and_a_command)
{
    const char *out = program_run(DEADLOCK " --json --failure-dir caf\xe9", TORUS_DEADLOCK).out;
    json_auto_t *results = json_loads(out, 0, NULL);
    const json_t *failure = json_object_get(results, "failure");
    assert_contains(string(failure, "report"), "Wait graph: caf?/waits.dot");
    char program[PATH_MAX];
    char command[2 * PATH_MAX];
    assert_ok(path_installed(program, "bin/torus"));
    assert_contains(string(failure, "reproduce"), "torus sim");
    snprintf(command, sizeof command, "'%s'%s >again.txt", program,
             string(failure, "reproduce") + strlen("torus"));
    assert_int_equal(WEXITSTATUS(system(command)), TORUS_DEADLOCK);
}

/* By then its run has begun. */
static void await_work(pid_t process)
{
    clockid_t clock;
    struct timespec used = {0};
    assert_int_equal(clock_getcpuclockid(process, &clock), 0);
    while (used.tv_sec == 0 && used.tv_nsec < 100000000) {
        usleep(1000);
        siginfo_t ended = {0};
        waitid(P_PID, (id_t)process, &ended, WEXITED | WNOHANG | WNOWAIT);
        assert_int_equal(ended.si_pid, 0);
        assert_int_equal(clock_gettime(clock, &used), 0);
    }
}

/* timeout(1) sends its signal twice. */
static struct outcome ended_by(int signal_number, const char *arguments)
{
    pid_t process = program_start(arguments, NULL);
    await_work(process);
    kill(process, signal_number);
    usleep(1000);
    kill(process, signal_number);
    struct outcome outcome = program_wait(process);
    assert_int_equal(outcome.status, -signal_number);
    return outcome;
}

TEST(ctrl_c_prints_partial_results_completes_the_recording_and_ends_by_the_signal)
{
    assert_contains(ended_by(SIGINT, "sim --cycles 1e12").out, "these results are partial");
    struct outcome outcome = ended_by(SIGINT, "sim --cycles 1e12 --json --record cut.rec");
    assert_json_has(outcome.out, "{'complete': false}");
    assert_contains(outcome.err, "partial");
    program_run("diff cut.rec cut.rec", 0);
}

TEST(any_polite_signal_acts_as_ctrl_c_does)
{
    static const int signals[] = {SIGTERM, SIGHUP, SIGXCPU};
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    for (size_t at = 0; at < sizeof signals / sizeof *signals; at++) {
        folder_remove("out");
        assert_ok(folder_make("out"));
        assert_contains(
            ended_by(signals[at], "sim --cycles 1e12 --record out/r.rec --link-csv out/l.csv").out,
            "these results are partial");
        assert_int_equal(count_entries("out"), 2);
        program_run("diff out/r.rec out/r.rec", 0);
    }
}

TEST(a_signal_during_a_compilation_leaves_no_temporary_folder)
{
    char folder[PATH_MAX];
    assert_ok(folder_make_temporary(folder));
    replace_variable("TMPDIR", folder);
    pid_t process = program_start("cosim --buffer-tokens 97", NULL);
    restore_variable("TMPDIR");
    char options[PATH_MAX];
    assert_ok(path_format(options, "%s/*/options.f", folder));
    glob_t found;
    for (int tries = 0; glob(options, 0, NULL, &found) != 0; tries++) {
        assert_true(tries < 60000);
        usleep(1000);
    }
    globfree(&found);
    kill(process, SIGTERM);
    struct outcome outcome = program_wait(process);
    assert_int_equal(outcome.status, -SIGTERM);
    assert_string_equal(outcome.err, "");
    assert_int_equal(count_entries(folder), 0);
    folder_remove(folder);
}

TEST(a_failure_overwrites_no_input_and_its_command_still_repeats_it)
{
    const char *mine = "# mine\nbreak_rule = no-bubble\n";
    put_file("run.ini", mine);
    put_file("report.txt", "seed = 1\n");
    char *first =
        strdup(program_run(DEADLOCK " --config run.ini --config report.txt --failure-dir .",
                           TORUS_DEADLOCK)
                   .out);
    assert_contains(first, "Reproduce:  torus sim --config ./run-2.ini\n");
    assert_string_equal(text_of("run.ini"), mine);
    assert_string_equal(text_of("report.txt"), "seed = 1\n");
    assert_contains(first, text_of("report-2.txt"));

    *strchr(first, '\n') = '\0';
    const char *again = program_run("sim --config ./run-2.ini --failure-dir .", TORUS_DEADLOCK).out;
    assert_contains(again, first);
    free(first);
}

TEST(a_repeated_failure_leaves_its_settings_file_alone)
{
    program_run(DEADLOCK, TORUS_DEADLOCK);
    char *settings = strdup(text_of("torus-failure/run.ini"));
    assert_contains(program_run("sim --config torus-failure/run.ini", TORUS_DEADLOCK).out,
                    "--config torus-failure/run.ini\n");
    assert_contains(program_run("sim --config torus-failure/run.ini --load 3", TORUS_DEADLOCK).out,
                    "--config torus-failure/run-2.ini\n");
    assert_string_equal(text_of("torus-failure/run.ini"), settings);
    free(settings);
}

TEST(a_clock_adds_nanoseconds_and_megabytes)
{
    /* 32 beats of 8 bytes in 16 + 84 cycles of 4 ns, over 64 nodes. */
    put_file("t.csv", "15,0,21,240\n");
    assert_json_has(program_run("sim --trace t.csv --clock-mhz 250 --json", 0).out,
                    "{'time_ns': 400.0, 'latency_mean_ns': 336.0, 'accepted_mb_per_s': 10.0}");
    assert_contains(program_run("sim --trace t.csv --clock-mhz 250", 0).out,
                    "250 MHz: the run took 400 ns; 10.0 MB/s a node accepted; latency mean 336 ns");
    assert_json_has(program_run("sim --trace t.csv --json", 0).out, "{'time_ns': null}");
}

TEST(linefill_leaves_a_copy_at_each_node_between_and_keeps_its_links_busy)
{
    const char *json = program_run("sim --dims 8x2 --traffic linefill --packets 500 --json", 0).out;
    assert_json_has(json, "{'packets_delivered': 1000, 'packets_deposited': 6000}");
    assert_in_range(json_figure(json, "percent_of_peak"), 99, 99);
}

TEST(a_hot_spot_and_its_background_get_a_line_each)
{
    const char *report =
        program_run("sim --traffic hotspot:0 --hot-share 25 --load 0.1 --background-load 0.2", 0)
            .out;
    assert_contains(report, "hot       16 nodes: ");
    assert_contains(report, "background 48 nodes: ");
    assert_contains(report, "averaged over all nodes; ");
    assert_json_has(program_run("sim --json", 0).out, "{'hot': null, 'background': null}");
}

TEST(the_remedy_for_saturation_names_all_that_adds_to_the_load)
{
    const char *report =
        program_run("sim --dims 4 --traffic hotspot:0 --hot-share 25 --background-load 4", 0).out;
    assert_contains(report, "--background-load.");
    assert_null(strstr(report, "--bit-error-rate"));
    report = program_run("sim --dims 4 --load 4 --link reliable --bit-error-rate 1e-4", 0).out;
    assert_contains(report, "lower --load.");
    assert_contains(report, "--bit-error-rate");
}

TEST(a_run_that_survives_a_broken_rule_says_so)
{
    const char *report = program_run("sim --dims 4 --load 0.1 --break-rule no-bubble", 0).out;
    assert_contains(report, "routing, --break-rule no-bubble\n");
    assert_contains(report, "NO DEADLOCK");
    assert_null(strstr(program_run("sim --dims 4 --load 0.1", 0).out, "DEADLOCK"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(json_has_every_key_that_the_results_page_names),
        SCRATCH_TEST(a_lone_message_takes_the_time_of_spec_z2),
        SCRATCH_TEST(a_trace_may_be_silent_for_a_trillion_cycles),
        SCRATCH_TEST(load_zero_gives_nulls_and_no_nan),
        SCRATCH_TEST(the_report_shows_the_bound_and_explains_saturation),
        SCRATCH_TEST(overload_takes_no_more_memory_the_longer_it_lasts),
        SCRATCH_TEST(cosim_says_what_agreed_and_delivers_as_the_model_does),
        SCRATCH_TEST(diff_tells_equal_recordings_from_different_ones),
        SCRATCH_TEST(a_failure_is_reported_on_standard_output_unless_json_is_there),
        SCRATCH_TEST(a_failure_keeps_its_status_when_its_files_cannot_be_written),
        SCRATCH_TEST(a_failure_folder_that_is_not_utf8_still_gives_a_report_and_a_command),
        SCRATCH_TEST(ctrl_c_prints_partial_results_completes_the_recording_and_ends_by_the_signal),
        SCRATCH_TEST(any_polite_signal_acts_as_ctrl_c_does),
        SCRATCH_TEST(a_signal_during_a_compilation_leaves_no_temporary_folder),
        SCRATCH_TEST(a_failure_overwrites_no_input_and_its_command_still_repeats_it),
        SCRATCH_TEST(a_repeated_failure_leaves_its_settings_file_alone),
        SCRATCH_TEST(a_clock_adds_nanoseconds_and_megabytes),
        SCRATCH_TEST(linefill_leaves_a_copy_at_each_node_between_and_keeps_its_links_busy),
        SCRATCH_TEST(a_hot_spot_and_its_background_get_a_line_each),
        SCRATCH_TEST(the_remedy_for_saturation_names_all_that_adds_to_the_load),
        SCRATCH_TEST(a_run_that_survives_a_broken_rule_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
