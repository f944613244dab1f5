/* RTL that cannot be run, and tools that are missing, get one clear message. */
#include <stdlib.h>

#include "tests/support/runs.h"

#define SHORT "--dims 2 --warmup 0 --cycles 200"

/* Runs with no tool to be found. */
static struct outcome without_tools(int status, const char *arguments)
{
    const char *old = getenv("PATH");
    char *path = strdup(old ? old : "");
    setenv("PATH", "/nonexistent", 1);
    struct outcome outcome = program_wait(program_start(arguments, NULL));
    setenv("PATH", path, 1);
    free(path);
    assert_int_equal(outcome.status, status);
    return outcome;
}

TEST(the_default_router_needs_no_tools_even_when_copied)
{
    put_rtl("copy");
    without_tools(TORUS_OK, "cosim " SHORT);
    assert_contains(without_tools(TORUS_OK, "cosim --rtl copy " SHORT).out, "unedited");
}

TEST(a_missing_verilator_is_named_with_its_package)
{
    assert_contains(without_tools(TORUS_SYSTEM, "cosim --buffer-tokens 99 " SHORT).err,
                    "install verilator");
}

TEST(a_syntax_error_is_shown_at_its_file_and_line)
{
    put_rtl("a; b");
    put_file("a; b/torus_select.sv", "module torus_select;\n  wire wire;\nendmodule\n");
    struct outcome outcome = torus(TORUS_BAD_INPUT, "cosim --rtl 'a; b' " SHORT);
    assert_contains(outcome.err, "a; b/torus_select.sv:2:");
    assert_contains(outcome.err, "torus export");
    assert_string_equal(outcome.out, "");
}

#define PARAMETERS                                                                                 \
    "#(parameter int LinkBytes = 0, DynamicVcs = 0, BufferTokens = 0, InjectFifos = 0, "           \
    "ReceiveFifos = 0, Transfers = 0, Counters = 0, Reliable = 0, Deposit = 0, "                   \
    "Zones = 0, Guard = 0, VcPolicy = 0, VcGroups = 0)"

TEST(a_top_without_the_parameters_or_ports_is_refused)
{
    put_file("own/torus.f", "top.sv\n");
    put_file("own/top.sv", "module torus_node (input clk_i);\nendmodule\n");
    assert_contains(torus(TORUS_BAD_INPUT, "cosim --rtl own " SHORT).err, "LinkBytes");
    put_file("own/top.sv", "module torus_node " PARAMETERS " (input clk_i);\nendmodule\n");
    assert_contains(torus(TORUS_BAD_INPUT, "cosim --rtl own " SHORT).err, "rst_i");
}

TEST(rtl_that_lacks_a_later_parameter_serves_only_its_default)
{
    put_file("old/torus.f", "top.sv\n");
    put_file("old/top.sv", "module torus_node " PARAMETERS " (input clk_i);\nendmodule\n");
    assert_contains(torus(TORUS_BAD_INPUT, "cosim --rtl old --pipeline short " SHORT).err,
                    "no parameter Pipeline, so it serves only the default of pipeline");
    assert_contains(torus(TORUS_BAD_INPUT, "synth --rtl old --max-chunks 4").err, "MaxChunks");
}

TEST(a_network_too_large_for_memory_is_refused_before_it_is_allocated)
{
    struct outcome outcome =
        torus(TORUS_BAD_INPUT, "cosim --dims 256x256x256 --dynamic-vcs 8 --buffer-tokens 128");
    assert_contains(outcome.err, "256x256x256 is too large");
    assert_true(outcome.peak_kilobytes < 100000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_default_router_needs_no_tools_even_when_copied),
        SCRATCH_TEST(a_missing_verilator_is_named_with_its_package),
        SCRATCH_TEST(a_syntax_error_is_shown_at_its_file_and_line),
        SCRATCH_TEST(a_top_without_the_parameters_or_ports_is_refused),
        SCRATCH_TEST(rtl_that_lacks_a_later_parameter_serves_only_its_default),
        SCRATCH_TEST(a_network_too_large_for_memory_is_refused_before_it_is_allocated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
