/* Yosys's gates of a small router, against the model. It has one fault that only Yosys reads, which
 * the INJECT_SHARE register switches on. It has a VC policy, whose masks Yosys can misread. */
#include "tests/support/runs.h"

#define ROUTER                                                                                     \
    "--rtl 'my rtl' --preset noc --link-bytes 1 --vc-policy xoradap --buffer-tokens 16 "           \
    "--netlist on --qualify off "
#define WORK "--warmup 0 --load 2 --chunks 1-8 --priority-share 10 --routing mixed "

static int plant_fault(void **state)
{
    enter_scratch(state);
    put_rtl("my rtl");
    edit_file("my rtl/torus_regs.sv", "errors_q != '0;",
              "errors_q != '0\n`ifdef YOSYS\n|| setup_o.inject_share == 77\n`endif\n;");
    return 0;
}

TEST(the_gates_agree_with_the_model_at_every_pin)
{
    const char *json = expect_lockstep(ROUTER WORK "--dims 3x2x2 --cycles 3000 --inject-share 30 "
                                                   "--malformed-share 5 --receiver-duty 60");
    assert_contains(json, "\"netlist\": \"on\"");
}

/* The waveform would take a second compiler run, so it goes to a folder that cannot be made. */
TEST(a_fault_that_only_the_gates_have_is_found)
{
    const char *report = torus(TORUS_MISMATCH, "cosim " ROUTER WORK "--dims 2 --inject-share 77 "
                                               "--failure-dir /dev/null/no")
                             .out;
    assert_contains(report, "MISMATCH at cycle 0, node (0,0,0), error_o");
    assert_contains(report, "Yosys's gates ran in the RTL's place");
}

TEST(settings_that_would_do_nothing_are_refused)
{
    static const char *const cases[][2] = {
        {"sim --netlist on", "since the engine is the model"},
        {"cosim --liberty my.lib", "Set netlist = on"},
        {"cosim --netlist on --target ecp5", "target = ecp5 cannot be simulated"},
        {"cosim --netlist on --liberty none.lib", "none.lib: No such file"},
        {"synth --target xilinx --ram-access-ns 1", "applies to standard cells only"}};
    for (size_t at = 0; at < sizeof cases / sizeof *cases; at++)
        assert_contains(torus(TORUS_BAD_INPUT, "%s", cases[at][0]).err, cases[at][1]);

    put_file("both.ini", "liberty = none.lib\ntarget = asic\n");
    torus(TORUS_OK, "sim --config both.ini --dims 2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_gates_agree_with_the_model_at_every_pin),
        cmocka_unit_test(a_fault_that_only_the_gates_have_is_found),
        cmocka_unit_test(settings_that_would_do_nothing_are_refused),
    };
    return cmocka_run_group_tests(tests, plant_fault, NULL);
}
