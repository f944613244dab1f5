/* What a tool that has failed prints, read as Yosys's, Verilator's and the compiler's; and then
 * Yosys's log. */
#include "tb/verilator/compile.h"
#include "tests/fuzz/mock_tools.h"

static void claim_refused(torus_status status)
{
    CLAIM(!accepted(status, status == TORUS_SYSTEM ? TORUS_SYSTEM : TORUS_BAD_INPUT, ""));
}

void fuzz(char *text, size_t size)
{
    const char *errors = next_part(&text);
    struct settings settings = default_settings();
    struct flow flow = {.hardware = &settings.network.hardware,
                        .settings = &settings.synth,
                        .sources = empty_rtl(),
                        .folder = ".",
                        .to_simulate = size % 2};
    /* Verilator must succeed for the compiler to be run. */
    mock_outputs = (struct mock_output[]){{"yosys", "yosys.errors", errors, 1},
                                          {"yosys", "yosys.log", text, 1},
                                          {"verilator", "log", errors, flow.to_simulate},
                                          {"make", "log", errors, 1},
                                          {0}};
    claim_refused(flow_run_yosys(&flow, "check"));
    struct plugin_recipe recipe = {.sources = flow.sources, .hardware = &settings.network.hardware};
    claim_refused(compile_plugin(&recipe, "plugin.so"));
}
