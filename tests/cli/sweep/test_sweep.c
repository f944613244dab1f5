/* torus sweep, by the real program. */
#include <glob.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/support/runs.h"
#include "tests/synth/stub.h"

static double of_point(const char *json, int point, const char *key)
{
    char path[PATH_MAX];
    assert_ok(path_format(path, "points.%d.%s", point, key));
    return json_figure_at(json, path);
}

static int count_lines(const char *text)
{
    int lines = 0;
    for (; *text; text++)
        lines += *text == '\n';
    return lines;
}

TEST(lists_and_ranges_make_every_combination)
{
    const char *csv =
        torus(TORUS_OK, "sweep --dims 4 --cycles 500 --vary 'Traffic=shift:1,0,0; uniform' "
                        "--vary load=0.1:0.3:0.1,1 --vary zones=on,off")
            .out;
    assert_int_equal(count_lines(csv), 1 + 2 * 4 * 2);
    assert_memory_equal(csv, "traffic,zones,load,status,", 26);
    assert_contains(csv, "\n\"shift:1,0,0\",off,0.3,ok,");
    assert_contains(csv, "\nuniform,on,1,ok,");
    const char *json =
        torus(
            TORUS_OK,
            "sweep --dims 2 --cycles 99 --vary preset=noc --vary seed=1e15:1000000000000001 --json")
            .out;
    assert_contains(json, "\"preset\": \"noc\"");
    assert_true(of_point(json, 1, "settings.seed") == 1e15 + 1 &&
                of_point(json, 1, "measured_cycles") == 99);
}

TEST(a_point_is_the_run_that_its_settings_name_on_any_count_of_threads)
{
    const char *flags = "sweep --dims 4x4 --vary load=0.5,1.7 --json";
    char *alone = strdup(torus(TORUS_OK, "%s --threads 1", flags).out);
    replace_variable("XDG_CACHE_HOME", "/dev/null/none");
    assert_string_equal(torus(TORUS_OK, "%s --threads 3", flags).out, alone);
    restore_variable("XDG_CACHE_HOME");
    const char *run =
        torus(TORUS_OK, "sim --dims 4x4 --load 1.7 --warmup %.0f --cycles %.0f --json",
              of_point(alone, 1, "settings.warmup"), of_point(alone, 1, "settings.cycles"))
            .out;
    assert_true(json_figure(run, "latency_mean") == of_point(alone, 1, "latency_mean"));
    assert_true(of_point(alone, 1, "bound") == 8 / 4.0);
    free(alone);
}

/* A link between two nodes is an M/D/1 queue, whose mean wait is B x load / (2 x (1 - load)). */
TEST(the_intervals_hold_the_mean_of_a_queue_with_a_formula)
{
    enum { SEEDS = 40 };
    const char *json =
        torus(TORUS_OK,
              "sweep --dims 2m --traffic neighbor --load 0.5 --warmup 2000 --cycles 100000 "
              "--vary seed=1:%d --json",
              SEEDS)
            .out;
    int latencies = 0;
    int rates = 0;
    for (int at = 0; at < SEEDS; at++) {
        latencies += fabs(of_point(json, at, "latency_mean") - (74 + 16)) <=
                     of_point(json, at, "latency_ci");
        rates += fabs(of_point(json, at, "accepted") - 0.5) <= of_point(json, at, "accepted_ci");
        assert_true(of_point(json, at, "latency_ci") < 8);
    }
    assert_true(latencies >= 34 && rates >= 34);
}

TEST(a_warm_up_that_is_too_short_is_seen)
{
    const char *flags = "sweep --dims 8x8 --link-delay 200 --buffer-tokens 128 --vary load=0.3 "
                        "--cycles 4000 --json";
    assert_contains(torus(TORUS_OK, "%s --warmup 0", flags).out, "\"settled\": false");
    const char *json = torus(TORUS_OK, "sweep --dims 4x4 --vary load=0.3,1.85 --json").out;
    assert_int_equal(of_point(json, 0, "settings.warmup"), 2000);
    assert_true(of_point(json, 1, "settings.warmup") > 2000);
}

/* The link could carry 1, but its one reception FIFO is read in 30% of the cycles. */
TEST(a_curve_finds_saturation_and_is_drawn)
{
    const char *json = torus(TORUS_OK, "sweep --dims 2m --traffic neighbor --receiver-duty 30 "
                                       "--cycles 400000 --json --plot c.svg")
                           .out;
    double saturation = of_point(json, 0, "saturation");
    assert_true(saturation > 0.27 && saturation < 0.31);
    assert_true(count_lines(text_of("c.svg.csv")) > 10);
    assert_contains(text_of("c.svg"), "Mean latency, cycles");
    json = torus(TORUS_OK,
                 "sweep --dims 2m --traffic neighbor --receiver-duty 30 --burst-duty 10 --json")
               .out;
    assert_true(of_point(json, 0, "saturation") < 0.33);
}

static size_t count_kept_points(glob_t *entries)
{
    return glob("cache/torus/point-????????????????.gz", 0, NULL, entries) == 0 ? entries->gl_pathc
                                                                                : 0;
}

static void use_own_cache(void)
{
    char path[PATH_MAX];
    assert_ok(folder_make("cache"));
    replace_variable("XDG_CACHE_HOME", realpath("cache", path));
}

TEST(an_interrupted_sweep_keeps_its_points_and_resumes)
{
    glob_t entries = {0};
    use_own_cache();
    pid_t process = program_start("sweep --dims 2 --threads 1 --vary cycles=1e12,1000", NULL);
    for (; count_kept_points(&entries) == 0; globfree(&entries))
        usleep(1000);
    kill(process, SIGINT);
    struct outcome outcome = program_wait(process);
    assert_int_equal(outcome.status, -SIGINT);
    assert_int_equal(count_lines(outcome.out), 2);
    char *rows = strdup(outcome.out);

    /* An entry that is used is not written again, and one that is corrupted is. */
    struct stat before;
    struct stat after;
    assert_int_equal(stat(entries.gl_pathv[0], &before), 0);
    assert_string_equal(torus(TORUS_OK, "sweep --dims 2 --vary cycles=1000").out, rows);
    assert_int_equal(stat(entries.gl_pathv[0], &after), 0);
    assert_int_equal(after.st_ino, before.st_ino);
    put_file(entries.gl_pathv[0], "{\"status\": \"ok\"} corrupted");
    assert_string_equal(torus(TORUS_OK, "sweep --dims 2 --vary cycles=1000").out, rows);
    assert_null(strstr(text_of(entries.gl_pathv[0]), "corrupted"));
    globfree(&entries);
    restore_variable("XDG_CACHE_HOME");
    free(rows);
}

TEST(a_changed_trace_is_run_again_and_its_name_stays_text)
{
    const char *flags = "sweep --vary trace==1+1.csv --plot t.svg";
    put_file("=1+1.csv", "0,0,1,240\n");
    assert_contains(torus(TORUS_OK, "%s", flags).out, "\n'=1+1.csv,,ok,");
    put_file("=1+1.csv", "0,0,1,4800\n");
    assert_contains(torus(TORUS_OK, "%s", flags).out, ",4800,5120\n");
}

TEST(sizes_double_and_draw_the_bandwidth)
{
    const char *flags = "sweep --dims 4 --traffic allreduce --clock-mhz 100";
    const char *rows = torus(TORUS_OK, "%s --vary bytes=512:5k --plot b.svg", flags).out;
    assert_int_equal(count_lines(rows), 1 + 4);
    assert_contains(rows, ",algbw_gb_per_s,busbw_gb_per_s,chosen_algorithm\n512,");
    assert_contains(rows, ",bucket\n4KiB,");
    assert_contains(text_of("b.svg"), "Bus bandwidth, GB/s");
    assert_contains(torus(TORUS_OK, "%s --vary bytes=10:1000:x10", flags).out, "\n1000,");
    assert_contains(torus(TORUS_BAD_INPUT, "%s --vary bytes=10:1000:10", flags).err,
                    "not a range of sizes");
}

TEST(a_varied_name_need_not_be_utf8)
{
    put_file("caf\xe9.csv", "cycle,source,destination,bytes\n0,0,1,8\n");
    const char *json = torus(TORUS_OK, "sweep --dims 2 --vary trace=caf\xe9.csv --json").out;
    assert_contains(json, "\"trace\": \"caf?.csv\"");
    assert_contains(json, "/caf%E9.csv");
    assert_true(of_point(json, 0, "packets_delivered") == 1);
}

TEST(a_deadlock_is_a_row_and_the_exit_status)
{
    struct outcome outcome = torus(
        TORUS_DEADLOCK, "sweep --dims 8 --routing deterministic --traffic shift:2,0,0 --load 2 "
                        "--inject-share 100 --vary break_rule=none,no-bubble");
    assert_contains(outcome.out, "\nnone,2,saturated,");
    assert_contains(outcome.out, "\nno-bubble,2,deadlock,");
    assert_contains(outcome.err, "with break_rule no-bubble: a run ended in a deadlock");
}

/* The stub's area goes by its width alone, and one FIFO feeds only one of a node's two links.
 */
TEST(the_front_has_what_no_other_beats)
{
    plant(SUM, SUM);
    setenv("RTL", FOLDER, 1);
    const char *json =
        torus(TORUS_OK,
              "sweep --area --target generic --rtl \"$RTL\" --dims 4 --vary link_bytes=4,8 "
              "--vary inject_fifos=1,6 --cycles 20000 --json --plot f.svg")
            .out;
    assert_true(of_point(json, 1, "area") < of_point(json, 3, "area"));
    assert_true(fabs(of_point(json, 2, "throughput") - 8) < 1);
    const char *row = strchr(text_of("f.svg.csv"), '\n');
    for (int point = 0; point < 4; point++) {
        row = strchr(row + 1, '\n');
        assert_memory_equal(row - 7, point % 2 ? "true,,," : "alse,,,", 7);
    }
    assert_contains(text_of("f.svg"), "Each point: link_bytes, inject_fifos");
    assert_contains(text_of("f.svg"), ">8, 6");
}

/* The stub's buffers are all RAM, and a network that is nearly idle gains nothing by them. */
TEST(the_front_of_standard_cells_goes_by_the_area_with_the_rams)
{
    plant(SUM, SUM);
    setenv("RTL", FOLDER, 1);
    const char *json =
        torus(TORUS_OK,
              "sweep --area --rtl \"$RTL\" --dims 2 --link-bytes 1 --chunks 1 --load 0.01 "
              "--vary buffer_tokens=32,64 --cycles 20000 --json --plot f.svg")
            .out;
    assert_true(of_point(json, 0, "area") == of_point(json, 1, "area"));
    assert_true(of_point(json, 0, "throughput") == of_point(json, 1, "throughput"));
    assert_true(fabs(of_point(json, 1, "total_area") - of_point(json, 1, "area") -
                     of_point(json, 1, "ram_area")) < 0.01);
    assert_contains(strstr(json, "\"on_front\": true"), "\"on_front\": false");
    assert_contains(text_of("f.svg.csv"),
                    ",area,ram_bits,period_ns,throughput,on_front,total_area,");
    assert_contains(text_of("f.svg"), "with its RAMs");
}

TEST(a_fit_has_columns_and_unlike_defaults_a_warning)
{
    assert_contains(torus(TORUS_OK, "sweep --traffic pingpong --vary link_bytes=8").out,
                    ",9,5,0.25\n");
    const char *flags = "sweep --cycles 99 --vary 'topology=ring:4;dragonfly:p=1,a=2,h=1'";
    assert_contains(torus(TORUS_OK, "%s", flags).err, "different links or packets");
    assert_string_equal(torus(TORUS_OK, "%s --link-bytes 8 --link-delay 1 --chunks 8", flags).err,
                        "");
}

TEST(bad_sweeps_are_refused_before_any_run)
{
    static const char *const cases[][2] = {
        {"--traffic halo --vary map=nowhere,xyz", "neither a file"},
        {"--vary load=0.1:0.5", "is not a range"},
        {"--vary burst_cycles=5,50", "makes no bursts"},
        {"--traffic halo --vary topology=crossbar:8", "needs nodes on a grid"},
        {"--vary lod=1", "Did you mean load?"},
        {"--vary load", "has no values"},
        {"--vary load=1:0:0.1", "is not a range"},
        {"--vary load=0,7", "load = 7 is too large"},
        {"--vary seed=1:1e9", "at most 100000"},
        {"--vary seed=1 --vary SEED=2", "varied twice"},
        {"--vary record=a,b", "cannot be varied"},
        {"--load 0.5", "the sweep varies it"},
        {"--traffic alltoall", "no load to draw a curve over"},
        {"--follow 1", "does not apply to sweep"},
        {"--vary traffic=uniform,shift:1,2,0", "put a ; after each"},
        {"--vary seed=1:15 --vary load=0.1 --plot p.png", "cannot show so many"},
        {"--cycles 1e12 --vary vc_policy=any,voqsw",
         "with vc_policy voqsw: vc_policy = voqsw does not fit"},
    };
    for (size_t at = 0; at < sizeof cases / sizeof *cases; at++) {
        struct outcome outcome = torus(TORUS_BAD_INPUT, "sweep %s", cases[at][0]);
        assert_contains(outcome.err, cases[at][1]);
        assert_string_equal(outcome.out, "");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(lists_and_ranges_make_every_combination),
        SCRATCH_TEST(a_point_is_the_run_that_its_settings_name_on_any_count_of_threads),
        SCRATCH_TEST(the_intervals_hold_the_mean_of_a_queue_with_a_formula),
        SCRATCH_TEST(a_warm_up_that_is_too_short_is_seen),
        SCRATCH_TEST(a_curve_finds_saturation_and_is_drawn),
        SCRATCH_TEST(an_interrupted_sweep_keeps_its_points_and_resumes),
        SCRATCH_TEST(a_changed_trace_is_run_again_and_its_name_stays_text),
        SCRATCH_TEST(sizes_double_and_draw_the_bandwidth),
        SCRATCH_TEST(a_varied_name_need_not_be_utf8),
        SCRATCH_TEST(a_deadlock_is_a_row_and_the_exit_status),
        SCRATCH_TEST(the_front_has_what_no_other_beats),
        SCRATCH_TEST(the_front_of_standard_cells_goes_by_the_area_with_the_rams),
        SCRATCH_TEST(a_fit_has_columns_and_unlike_defaults_a_warning),
        SCRATCH_TEST(bad_sweeps_are_refused_before_any_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
