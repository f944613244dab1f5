/* Output that the usual Yosys and OpenSTA do not write, and a library that they would not take. */
#include <stdlib.h>
#include <sys/stat.h>

#include "cli/export/module_names.h"
#include "synth/liberty.h"
#include "synth/report.h"
#include "tests/support/fixtures.h"

#define WIRES "'netnames': {'w': {'bits': [2, 3]}}"
#define GATE(bit) "'cells': {'g': {'type': '$_NOT_', 'connections': {'A': [2], 'Y': [" bit "]}}}"

/* With ' for ". */
static void put_design(const char *path, const char *top, const char *module)
{
    char text[PATH_MAX];
    assert_ok(path_format(text, "{'modules': {'%s': {%s}}}", top, module));
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    put_file(path, text);
}

static torus_status measure_with_rtl(const char *top, const char *module)
{
    put_design("netlist.json", "torus_node", WIRES ", " GATE("3"));
    put_design("rtl.json", top, module);
    struct settings settings = settings_of("target=generic");
    struct flow flow = {
        .hardware = &settings.network.hardware, .settings = &settings.synth, .folder = "."};
    assert_ok(flow_read_design(&flow, "netlist.json", &flow.netlist));
    torus_status status = size_measure(&flow);
    flow_release(&flow);
    return status;
}

TEST(a_design_of_another_form_is_refused_with_its_file_and_fault)
{
    assert_ok(measure_with_rtl("torus_node", WIRES ", " GATE("'x'")));
    static const char *const cases[][2] = {
        {WIRES ", " GATE("4"), "a bit is neither a constant nor a net"},
        {WIRES ", " GATE("-1"), "a bit is neither"},
        {WIRES ", " GATE("null"), "a bit is neither"},
        {"'netnames': {'w': {'bits': [4000000000]}}", "a bit is neither"},
        {WIRES ", 'ports': {'p': {'direction': 'input', 'bits': [4]}}", "a bit is neither"},
        {WIRES ", 'ports': {'p': {'bits': [2]}}", "a port has no direction"},
        {WIRES ", 'cells': {'g': {}}", "a cell has no type"}};
    for (size_t at = 0; at < sizeof cases / sizeof *cases; at++) {
        assert_fails(measure_with_rtl("torus_node", cases[at][0]), TORUS_SYSTEM, cases[at][1]);
        assert_contains(torus_last_error(), "rtl.json");
    }
    assert_fails(measure_with_rtl("other", WIRES), TORUS_SYSTEM, "there is no torus_node");
    assert_fails(measure_with_rtl("torus_node", "'cells': {'u': {'type': 'torus_node'}}"),
                 TORUS_BAD_INPUT, "the module torus_node contains itself");
}

TEST(a_rams_port_without_a_direction_is_an_input)
{
    json_t *rams = json_pack("{s{s{s{}}}}", "torus_ram_2x2", "ports", "d");
    ram_timing_write_liberty(rams, NULL, capture());
    assert_contains(printed(), "pin (d) { direction : input;");
    json_decref(rams);
}

/* The report, as text, with an `sta` that prints `log`. */
static const char *period_from(const char *log)
{
    put_file("canned.log", log);
    put_file("signals.json", "{}");
    put_file("sta", "#!/bin/sh\nexec /bin/cat canned.log\n");
    assert_int_equal(chmod("sta", S_IRWXU), 0);
    setenv("PATH", ".", 1);
    setenv("XDG_CACHE_HOME", "cache", 1);
    struct settings settings = settings_of("");
    json_t *report = json_object();
    assert_ok(period_measure(&(struct flow){.hardware = &settings.network.hardware,
                                            .settings = &settings.synth,
                                            .folder = "."},
                             NULL, report));
    json_dumpf(report, capture(), 0);
    json_decref(report);
    return printed();
}

TEST(a_timing_log_gives_a_period_with_its_path_or_the_reason_for_none)
{
#define PATH "0 0 v input external delay\n0 0 v a (in)\n0.5 0.5 ^ y (out)\n0.5 data arrival time\n"
    assert_json_has(period_from(PATH "period_ns: 0.5\n"), "{'period_ns': 0.5}");
    assert_contains(printed(), "\"from\": \"a\", \"to\": \"y\"");
    static const char *const logs[] = {PATH "period_ns: 0.000\n", PATH "period_ns: inf\n",
                                       "\nperiod_ns: 0.5\n"};
    for (size_t at = 0; at < sizeof logs / sizeof *logs; at++) {
        assert_contains(period_from(logs[at]), "OpenSTA shows no path that takes time");
        assert_null(strstr(printed(), "\"period_ns"));
    }
    assert_contains(period_from("Error: no unit \xb5s\n"), "OpenSTA says: no unit ?s");
}

static const char *renamed(const char *defining, const char *using)
{
    json_t *names = NULL;
    assert_ok(module_names_choose(defining, NULL, &names));
    module_names_apply(names, using, strchr(using, '\0'), capture());
    json_decref(names);
    return printed();
}

TEST(a_modules_name_may_have_any_bytes_and_end_with_its_line_or_the_file)
{
    assert_string_equal(renamed("\nmodule \\$paramod$1\\r\xe9g (a);", "\\$paramod$1\\r\xe9g  u"),
                        "r\xe9g_1 u");
    assert_string_equal(renamed("\nmodule \\$paramod$1\\leaf\n(a);", "a \\$paramod$1\\leaf"),
                        "a leaf_1");
    assert_string_equal(renamed("", "a \\$paramod$2"), "a \\$paramod$2");
}

TEST(an_area_that_is_no_finite_number_is_unknown)
{
    struct library library;
    const char *text = "library (x) { cell (A) { area : 1e999; } cell (B) { area : nan; } }";
    struct liberty file;
    assert_ok(liberty_parse("x.lib", strdup(text), &file));
    assert_fails(liberty_read_cells(&file, 1, &library), TORUS_BAD_INPUT, "has no flip-flop");
    assert_int_equal(library.count, 2);
    assert_true(library.types[0].area == 0 && library.types[1].area == 0);
    free(library.types);
    liberty_release(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_design_of_another_form_is_refused_with_its_file_and_fault),
        cmocka_unit_test(a_rams_port_without_a_direction_is_an_input),
        SCRATCH_TEST(a_timing_log_gives_a_period_with_its_path_or_the_reason_for_none),
        cmocka_unit_test(a_modules_name_may_have_any_bytes_and_end_with_its_line_or_the_file),
        cmocka_unit_test(an_area_that_is_no_finite_number_is_unknown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
