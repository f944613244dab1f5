/* What `torus export` writes, and what it leaves alone. */
#include <stdlib.h>
#include <unistd.h>

#include "cli/export/export.h"
#include "model/settings/config.h"
#include "tests/cli/export/ip_folder.h"
#include "util/rtl_sources.h"
#include "util/text.h"

#define NOC " --preset noc"

TEST(the_sources_are_the_installed_ones)
{
    assert_contains(torus(TORUS_OK, "export 'my ip'" NOC).out, "torus cosim --rtl 'my ip' ");
    struct rtl_sources *installed = NULL;
    struct rtl_sources *exported = NULL;
    assert_ok(rtl_sources_read("", &installed));
    assert_ok(rtl_sources_read("my ip", &exported));
    assert_int_equal(exported->hash, installed->hash);
    rtl_sources_free(installed);
    rtl_sources_free(exported);
}

TEST(the_parameters_are_in_the_settings_the_examples_and_the_core)
{
    torus(TORUS_OK, "export ip" NOC);
    torus_config *config = torus_config_new();
    struct settings loaded;
    assert_ok(torus_config_load(config, "ip/torus.ini"));
    assert_ok(config_resolve(config, &loaded));
    torus_config_free(config);
    struct settings chosen = settings_of("preset=noc");
    assert_memory_equal(&loaded.network.hardware, &chosen.network.hardware,
                        sizeof chosen.network.hardware);

    struct rtl_parameter parameter;
    for (size_t i = 0; hardware_parameter(&chosen.network.hardware, i, &parameter); i++) {
        fprintf(capture(), "parameter integer %-12s = %d", parameter.name, parameter.value);
        assert_contains(text_of("ip/example/torus_network.v"), printed());
        assert_contains(text_of("ip/example/torus_tb.v"), printed());
        fprintf(capture(), "  %s: {datatype: int, paramtype: vlogparam, default: %d}",
                parameter.name, parameter.value);
        assert_contains(text_of("ip/torus.core"), printed());
        fprintf(capture(), "- is_toplevel ? (%s)", parameter.name);
        assert_contains(text_of("ip/torus.core"), printed());
    }
}

/* Arbitration ends each list, and Pipeline is before it. */
TEST(a_list_of_parameters_ends_without_a_comma_whichever_older_rtl_lacks)
{
    static const char *const cases[][2] = {
        {"", "    .VcGroups    (VcGroups)\n  ) u_node"},
        {"Pipeline = 0", "(VcGroups),\n    .Pipeline    (Pipeline)\n  ) u_node"},
        {"Arbitration = 0", "(VcGroups),\n    .Arbitration (Arbitration)\n  ) u_node"}};
    struct settings settings = settings_of("");
    put_file("old/torus.f", "node.sv\n");
    for (size_t at = 0; at < sizeof cases / sizeof *cases; at++) {
        struct rtl_sources *sources = NULL;
        put_file("old/node.sv", label_of("module torus_node #(%s);", cases[at][0]).text);
        assert_ok(rtl_sources_read("old", &sources));
        assert_ok(template_fill("axis/torus_axis_node.v", &settings, sources, capture()));
        assert_contains(printed(), cases[at][1]);
        rtl_sources_free(sources);
    }
}

/* Runs with one variable of the environment changed. */
static struct outcome torus_with(const char *variable, const char *value, const char *arguments)
{
    const char *old = getenv(variable);
    char *saved = strdup(old ? old : "");
    setenv(variable, value, 1);
    struct outcome outcome = program_wait(program_start(arguments, NULL));
    setenv(variable, saved, 1);
    free(saved);
    return outcome;
}

TEST(an_export_may_be_repeated_and_gives_the_same_bytes)
{
    torus(TORUS_OK, "export one" NOC);
    assert_int_equal(unlink("one/example/torus_tb.v"), 0);
    torus(TORUS_OK, "export one" NOC);
    const char *again = "export far/two --rtl one";
    assert_int_equal(torus_with("XDG_CACHE_HOME", "empty", again).status, TORUS_OK);
    shell_passes(".", "diff -r one far/two");
    assert_null(strstr(text_of("one/verilog/torus_node.v"), "$paramod"));
}

TEST(nothing_is_written_where_a_file_was_edited)
{
    static const char *const edited[] = {"ip/torus_node.sv",       "ip/torus.f",
                                         "ip/torus.ini",           "ip/torus.core",
                                         "ip/README.md",           "ip/example/torus_tb.v",
                                         "ip/verilog/torus_node.v"};
    for (size_t at = 0; at < sizeof edited / sizeof *edited; at++) {
        folder_remove("ip");
        put_file(edited[at], "my work");
        struct outcome outcome = torus(TORUS_BAD_INPUT, "export ip" NOC);
        assert_contains(outcome.err, edited[at]);
        assert_string_equal(outcome.out, "");
        assert_string_equal(text_of(edited[at]), "my work");
        assert_int_equal(count_entries("ip"), 1);
    }
}

TEST(an_edit_that_keeps_the_size_and_a_broken_link_are_noticed)
{
    torus(TORUS_OK, "export ip" NOC);
    edit_file("ip/example/torus_tb.v", "SizeX        = 2", "SizeX        = 3");
    assert_contains(torus(TORUS_BAD_INPUT, "export ip" NOC).err, "torus_tb.v differs");
    assert_int_equal(unlink("ip/torus.f"), 0);
    assert_int_equal(symlink("elsewhere", "ip/torus.f"), 0);
    assert_contains(torus(TORUS_BAD_INPUT, "export ip" NOC).err, "torus.f differs");
}

TEST(other_settings_are_named_as_the_cause)
{
    torus(TORUS_OK, "export ip" NOC);
    assert_contains(torus(TORUS_BAD_INPUT, "export ip --link-bytes 4" NOC).err,
                    "other settings: its LinkBytes is 8, not 4");
}

TEST(a_write_that_fails_takes_back_those_before_it)
{
    put_file("ip/verilog", "a file, where the last folder should go");
    assert_contains(torus(TORUS_BAD_INPUT, "export ip" NOC).err, "ip/verilog is not a folder");
    assert_int_equal(count_entries("ip"), 1);
}

TEST(nothing_is_written_without_yosys_or_from_rtl_that_it_refuses)
{
    struct outcome outcome = torus_with("PATH", "/nonexistent", "export ip");
    assert_int_equal(outcome.status, TORUS_SYSTEM);
    assert_contains(outcome.err, "install yosys");

    put_file("own/torus.f", "top.sv\n");
    put_file("own/top.sv", "module torus_node;\n  wire wire;\nendmodule\n");
    assert_contains(torus(TORUS_BAD_INPUT, "export ip --rtl own").err, "own/top.sv:2");
    put_file("own/torus.f", "example/torus_tb.v\n");
    put_file("own/example/torus_tb.v", "");
    assert_contains(torus(TORUS_BAD_INPUT, "export ip --rtl own").err, "one of that name");
    assert_int_not_equal(access("ip", F_OK), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_sources_are_the_installed_ones),
        SCRATCH_TEST(the_parameters_are_in_the_settings_the_examples_and_the_core),
        SCRATCH_TEST(a_list_of_parameters_ends_without_a_comma_whichever_older_rtl_lacks),
        SCRATCH_TEST(an_export_may_be_repeated_and_gives_the_same_bytes),
        SCRATCH_TEST(nothing_is_written_where_a_file_was_edited),
        SCRATCH_TEST(an_edit_that_keeps_the_size_and_a_broken_link_are_noticed),
        SCRATCH_TEST(other_settings_are_named_as_the_cause),
        SCRATCH_TEST(a_write_that_fails_takes_back_those_before_it),
        SCRATCH_TEST(nothing_is_written_without_yosys_or_from_rtl_that_it_refuses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
