/* Links, one packet's path, the timeline and a run's picture. */
#include <stdlib.h>
#include <unistd.h>

#include "tests/support/runs.h"

enum { PACKETS = 5, BYTES, USE, STALLS };

static double sum_of_column(const char *csv, const char *port, int column)
{
    double sum = 0;
    for (const char *row = strchr(csv, '\n') + 1; *row; row = strchr(row, '\n') + 1) {
        const char *cell = row;
        bool counts = false;
        for (int at = 0; at < column; at++, cell = strchr(cell, ',') + 1)
            counts |= strncmp(cell, port, strlen(port)) == 0;
        sum += counts ? strtod(cell, NULL) : 0;
    }
    return sum;
}

TEST(the_links_carry_all_token_hops_and_looking_changes_nothing)
{
    const char *work = "sim --traffic alltoall --chunks 1-8 --dead-link 0,0,0:+x --json";
    char *plain = strdup(torus(TORUS_OK, "%s", work).out);
    const char *json =
        torus(TORUS_OK, "%s --link-csv l.csv --follow 70 --timeline t.json", work).out;
    assert_memory_equal(strstr(json, "\"digest"), strstr(plain, "\"digest"), 28);
    assert_int_equal(sum_of_column(text_of("l.csv"), "", BYTES),
                     32 * json_figure(plain, "token_hops"));
    assert_null(strstr(text_of("l.csv"), "\n0,0,0,0,X+"));
    free(plain);
}

/* A receiver that takes a quarter of the beats leaves its link idle for want of tokens in the rest.
 */
TEST(a_link_that_is_not_in_use_stalls_if_its_buffer_is_full)
{
    const char *work = "sim --dims 2m --traffic neighbor --load 2 --link-csv l.csv --cycles 100000";
    torus(TORUS_OK, "%s --receiver-duty 25", work);
    assert_in_range(sum_of_column(text_of("l.csv"), "X+", USE), 24, 26);
    assert_in_range(sum_of_column(text_of("l.csv"), "X+", STALLS), 74000, 76000);
    torus(TORUS_OK, "%s --cycles 50", work);
    assert_int_equal(sum_of_column(text_of("l.csv"), "X+", USE), 100);
    torus(TORUS_OK, "%s", work);
    assert_int_equal(sum_of_column(text_of("l.csv"), "X+", USE), 100);
    assert_int_equal(sum_of_column(text_of("l.csv"), "X+", STALLS), 0);
}

/* SPEC Z2: all that a packet takes beyond the idle latency is a wait with a reason. */
static void expect_waits_to_add_up(const char *flags)
{
    double slowest = json_figure(torus(TORUS_OK, "sim --json %s", flags).out, "slowest_packet");
    const char *text = torus(TORUS_OK, "sim --json %s --follow %.0f", flags, slowest).out;
    json_t *results = json_loads(text, 0, NULL);
    const json_t *hops = json_object_get(json_object_get(results, "path"), "hops");
    double waited = 0;
    for (size_t at = 0; at < json_array_size(hops); at++) {
        const char *reason;
        const json_t *cycles;
        json_object_foreach(json_object_get(json_array_get(hops, at), "waits"), reason, cycles)
            waited += json_number_value(cycles);
    }
    double idle = 2 * 4 * json_figure_at(text, "path.chunks") + 5 * (double)json_array_size(hops);
    assert_true(waited > 0);
    assert_int_equal(idle + waited, json_figure(text, "latency_max"));
    json_decref(results);
}

TEST(a_packets_waits_add_up_to_its_latency)
{
    static const char *const works[] = {"--load 1.5", "--load 3 --chunks 1-8 --routing mixed",
                                        "--dims 8 --traffic hotspot:0 --load 1 --cycles 9000",
                                        "--dims 3x3 --vc-policy voqnet --load 3",
                                        "--dims 8x4 --load 0.9 --deposit-share 50 --transfers 1"};
    for (size_t at = 0; at < sizeof works / sizeof *works; at++)
        for (int seed = 1; seed <= 4; seed++) {
            char flags[PATH_MAX];
            assert_ok(path_format(flags, "--warmup 0 --cycles 1500 %s --seed %d", works[at], seed));
            expect_waits_to_add_up(flags);
        }
}

TEST(a_path_names_each_hop_and_why_it_waited)
{
    put_file("t.csv", "0,0,2,240\n0,1,2,240\n");
    const char *flags = "sim --dims 3m --trace t.csv --routing deterministic";
    /* Both start in cycle 35. The second holds its link for 32 cycles, and the first is there
     * after 5. */
    assert_contains(torus(TORUS_OK, "%s --follow 0", flags).out,
                    "  (0,0,0)              35  X+, VC 2\n"
                    "  (1,0,0)              67  X+, VC 2       27  busy: X+\n"
                    "  (2,0,0)              72  reception\n");
    assert_contains(torus(TORUS_OK, "%s --follow 5", flags).out, "Packet 5 never left its source");
    assert_contains(
        torus(TORUS_OK, "sim --dims 2m --traffic neighbor --load 2 --receiver-duty 25 --follow 200")
            .out,
        "no tokens: X+");
}

TEST(the_timeline_has_each_crossing_calc_and_message)
{
    put_file("s.goal", "num_ranks 3\nrank 0 {\na: calc 2000\nb: send 480b to 2\nb requires a\n}\n");
    torus(TORUS_OK, "sim --dims 3m --trace s.goal --timeline t.json --message-csv m.csv");
    json_t *timeline = json_load_file("t.json", 0, NULL);
    const json_t *events = json_object_get(timeline, "traceEvents");
    int slices = 0;
    double microseconds = 0;
    for (size_t at = 0; at < json_array_size(events); at++) {
        const json_t *duration = json_object_get(json_array_get(events, at), "dur");
        slices += duration != NULL;
        microseconds += json_number_value(duration);
    }
    json_decref(timeline);
    assert_int_equal(slices, 1 + 2 * 2);
    assert_int_equal(1000 * microseconds + 0.5, 2000 + 4 * 32);
    assert_contains(text_of("t.json"), "\"ph\":\"e\"");
    assert_string_equal(text_of("m.csv"),
                        "cycle,source,destination,bytes,hops,time,line\n2000,0,2,480,2,111,4\n");
    torus(TORUS_OK, "sim --topology array:3 --trace s.goal --message-csv other.csv");
    assert_contains(text_of("other.csv"), "\n2000,0,2,480,2,111,4\n");
}

TEST(a_picture_keeps_its_data_and_names_stay_text)
{
    const char *name = "`touch a` '; system(\"touch b\") <&_1@x.csv";
    put_file(name, "0,0,21,4096\n");
    setenv("NAME", name, 1);
    torus(TORUS_OK, "sim --trace \"$NAME\" --plot 'it; is.SVG'");
    assert_contains(text_of("it; is.SVG"), "`touch a` '; system('touch b') &lt;&amp;_1@x.csv");
    assert_int_equal(sum_of_column(text_of("it; is.SVG.latency.csv"), "", 2), 18);
    assert_contains(text_of("it; is.SVG.throughput.csv"), "cycle,injected,received\n");
    put_file("\xe9.csv", "0,0,0,8\n");
    torus(TORUS_OK, "sim --trace '\xe9.csv' --dims 1 --plot alone.svg");
    assert_contains(text_of("alone.svg"), "?.csv");
    torus(TORUS_OK, "sim --load 0 --dims 2 --plot idle.png");
    assert_memory_equal(text_of("idle.png"), "\x89PNG", 4);
}

TEST(a_small_networks_links_have_room_in_the_picture)
{
    torus(TORUS_OK, "sim --dims 4x4 --plot p.svg");
    const char *svg = text_of("p.svg");
    const char *place = strstr(svg, "z = 0");
    while (strncmp(place, "translate(", strlen("translate(")) != 0)
        place--;
    double height = strtod(strstr(svg, "height=\"") + strlen("height=\""), NULL);
    assert_true(height - strtod(strchr(place, ',') + 1, NULL) > 4 * 50);
}

TEST(without_gnuplot_the_results_and_the_data_are_still_written)
{
    replace_variable("PATH", "/nowhere");
    struct outcome outcome = program_wait(program_start("sim --plot p.png", NULL));
    restore_variable("PATH");
    assert_int_equal(outcome.status, TORUS_SYSTEM);
    assert_contains(outcome.err, "apt-get install gnuplot-nox");
    assert_contains(outcome.out, "digest");
    assert_contains(text_of("p.png.links.csv"), "use_percent");
}

TEST(a_table_may_go_to_standard_output_that_is_a_file)
{
    const char *out = torus(TORUS_OK, "sim --dims 2 --link-csv /dev/stdout").out;
    assert_contains(out, "stall_percent\n");
    assert_contains(out, "digest");
}

TEST(outputs_that_cannot_be_are_refused_before_the_run)
{
    put_file("t.csv", "0,0,1,8\n");
    assert_contains(torus(TORUS_BAD_INPUT, "sim --trace t.csv --message-csv ./t.csv").err,
                    "would overwrite the trace");
    assert_contains(torus(TORUS_BAD_INPUT, "sim --link-csv a --timeline ./a").err,
                    "would overwrite the link_csv");
    assert_contains(torus(TORUS_BAD_INPUT, "sim --plot a.pdf").err, ".svg or .png");
    assert_contains(torus(TORUS_BAD_INPUT, "sim --message-csv m.csv").err,
                    "does not apply to uniform");
    assert_contains(torus(TORUS_BAD_INPUT, "sim --engine rtl --follow 1").err,
                    "observes the model");
    assert_contains(torus(TORUS_BAD_INPUT, "sim --cycles 1e12 --plot no/a.png").err, "no/a.png");
    put_file("p.svg.csv", "0,0,1,8\n");
    assert_contains(torus(TORUS_BAD_INPUT, "sweep --vary trace=t.csv,p.svg.csv --plot p.svg").err,
                    "would overwrite the trace");
    assert_int_not_equal(access("a", F_OK), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_links_carry_all_token_hops_and_looking_changes_nothing),
        SCRATCH_TEST(a_link_that_is_not_in_use_stalls_if_its_buffer_is_full),
        SCRATCH_TEST(a_packets_waits_add_up_to_its_latency),
        SCRATCH_TEST(a_path_names_each_hop_and_why_it_waited),
        SCRATCH_TEST(the_timeline_has_each_crossing_calc_and_message),
        SCRATCH_TEST(a_picture_keeps_its_data_and_names_stay_text),
        SCRATCH_TEST(a_small_networks_links_have_room_in_the_picture),
        SCRATCH_TEST(without_gnuplot_the_results_and_the_data_are_still_written),
        SCRATCH_TEST(a_table_may_go_to_standard_output_that_is_a_file),
        SCRATCH_TEST(outputs_that_cannot_be_are_refused_before_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
