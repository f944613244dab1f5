/* `torus cosim --coverage`, on idle_node.svh. Every node gets one edge of reset and then a write to
 * each of the registers 0 to 11 (SPEC G1). */
#include <stdlib.h>
#include <unistd.h>

#include "tests/support/runs.h"

#define IDLE                                                                                       \
    "cosim --coverage --rtl 'my rtl' --check rules --dims 2 --traffic uniform --load 0 "           \
    "--warmup 0 --cycles 5 --qualify off "

static int put_idle_node(void **state)
{
    enter_scratch(state);
    const char *top = text_of(SOURCE_FOLDER "/rtl/torus_node.sv");
    fprintf(capture(), "%.*s\n);\n`include \"idle_node.svh\"\n", (int)(strstr(top, "\n);") - top),
            top);
    put_file("my rtl/torus_node.sv", printed());
    put_file("my rtl/idle_node.svh", text_of(SOURCE_FOLDER "/tests/coverage/idle_node.svh"));
    put_file("my rtl/torus_pkg.sv", text_of(SOURCE_FOLDER "/rtl/torus_pkg.sv"));
    put_file("my rtl/torus.f", "torus_pkg.sv\ntorus_node.sv\n");
    return 0;
}

static long count_in_file(const char *name)
{
    char key[64];
    snprintf(key, sizeof key, "\1o\2%s\1", name);
    const char *entry = strstr(text_of("coverage.dat"), key);
    assert_non_null(entry);
    return strtol(strstr(entry, "' ") + 2, NULL, 10);
}

TEST(what_was_missed_is_named_with_its_place)
{
    const char *text = torus(TORUS_OK, IDLE).out;
    assert_contains(text, "Missed lines:\n  idle_node.svh:14             if\n\n");
    assert_contains(text, "  idle_node.svh:19             written[12]\n");
    assert_contains(text, "cover points  1 of 3, 33.3%");
}

TEST(neither_the_reset_nor_initial_values_toggle_anything)
{
    const char *json = torus(TORUS_OK, IDLE "--json").out;
    json_t *results = json_loads(json, 0, NULL);
    json_t *missed = NULL;
    assert_int_equal(json_unpack(results, "{s{s{so}}}", "coverage", "toggles", "missed", &missed),
                     0);
    char *list = json_dumps(missed, JSON_COMPACT);
    assert_contains(list, "\"line\":8,\"name\":\"only_reset_q\",\"count\":32}");
    assert_contains(list, "\"line\":8,\"name\":\"never_reset_q\",\"count\":32}");
    assert_contains(list, "\"line\":7,\"name\":\"writes_q\",\"count\":4}"); /* it counts to 12 */
    assert_int_equal(count_in_file("in_reset"), 0);
    free(list);
    json_decref(results);
}

TEST(counts_add_up_over_nodes_and_runs)
{
    torus(TORUS_OK, IDLE);
    assert_int_equal(count_in_file("written[11]"), 2);
    assert_contains(torus(TORUS_OK, IDLE "--seeds 3 --json").out, "\"written[12]\"");
    assert_int_equal(count_in_file("written[11]"), 3 * 2);
}

/* The idle node is no router, so beside the model it fails as soon as it has booted. */
TEST(every_thread_counts_and_of_a_box_only_its_nodes)
{
    torus(TORUS_OK, IDLE "--threads 2");
    assert_int_equal(count_in_file("written[11]"), 2);
    torus(TORUS_MISMATCH,
          IDLE "--threads 2 --rtl-nodes 1 --check all --json --failure-dir /dev/null/no");
    assert_int_equal(count_in_file("written[11]"), 1);
}

TEST(verilator_coverage_takes_the_file)
{
    torus(TORUS_OK, IDLE);
    const char *const argv[] = {
        "verilator_coverage", "--annotate", "annotated", "--annotate-min", "1",
        "coverage.dat",       NULL};
    int status = 0;
    assert_ok(tool_run(&(struct tool){argv, "verilator", ".", "log"}, &status));
    assert_int_equal(status, 0);
    assert_contains(text_of("annotated/idle_node.svh"), "%000000");
}

TEST(what_cannot_be_measured_or_written_is_refused_at_once)
{
    assert_contains(torus(TORUS_BAD_INPUT, IDLE "--netlist on").err, "no RTL to measure");
    unlink("coverage.dat");
    assert_ok(folder_make("coverage.dat"));
    struct outcome outcome = torus(TORUS_BAD_INPUT, IDLE);
    assert_contains(outcome.err, "coverage.dat");
    assert_string_equal(outcome.out, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_was_missed_is_named_with_its_place),
        cmocka_unit_test(neither_the_reset_nor_initial_values_toggle_anything),
        cmocka_unit_test(counts_add_up_over_nodes_and_runs),
        cmocka_unit_test(every_thread_counts_and_of_a_box_only_its_nodes),
        cmocka_unit_test(verilator_coverage_takes_the_file),
        cmocka_unit_test(what_cannot_be_measured_or_written_is_refused_at_once),
    };
    return cmocka_run_group_tests(tests, put_idle_node, leave_scratch);
}
