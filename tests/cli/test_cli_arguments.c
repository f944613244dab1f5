#include "tests/support/program.h"

static void assert_refused(const char *arguments, const char *message)
{
    struct outcome outcome = program_run(arguments, TORUS_BAD_INPUT);
    assert_string_equal(outcome.out, "");
    assert_ptr_equal(strstr(outcome.err, "torus: "), outcome.err);
    assert_contains(outcome.err, message);
}

TEST(help_and_version_go_to_standard_output)
{
    assert_string_equal(program_run("--version", 0).out, "torus " TORUS_VERSION "\n");
    assert_contains(program_run("--help", 0).out, "torus cosim");
    assert_contains(program_run("help", 0).out, "Usage: torus COMMAND");
    assert_contains(program_run("help sim", 0).out, "Usage:   torus sim");
    assert_contains(program_run("", TORUS_BAD_INPUT).err, "Usage: torus COMMAND");
}

TEST(a_commands_help_shows_only_the_flags_that_it_takes)
{
    const char *help = program_run("synth --help", 0).out;
    assert_contains(help, "--buffer-tokens N");
    assert_contains(help, "[2 to 128; default 32]");
    assert_contains(help, "--liberty FILE");
    assert_null(strstr(help, "--load"));
    assert_null(strstr(program_run("cosim --help", 0).out, "quick"));
    assert_null(strstr(program_run("diff -h", 0).out, "--load"));
}

TEST(a_misspelt_command_or_flag_gets_the_nearest)
{
    assert_refused("cosin", "Did you mean cosim?");
    assert_refused("sim --link_bytes=8", "unknown flag --link_bytes\n  Did you mean --link-bytes?");
    assert_refused("sim -load 1", "Did you mean --load?");
    assert_refused("sim -hints plus", "Did you mean --hints?");
    assert_refused("--dims 4", "the command must come before --dims");
}

TEST(an_abbreviated_flag_is_refused)
{
    assert_refused("sim --buffer 16", "Did you mean --buffer-tokens?");
    assert_refused("sim --dead 1,1,1", "unknown flag --dead");
    assert_refused("sim --js", "unknown flag --js");
}

TEST(missing_and_surplus_words_are_refused)
{
    assert_refused("sim --load", "--load needs a value");
    assert_refused("sim --record --json", "--record needs a value");
    assert_refused("sim --json=yes", "--json takes no value");
    assert_refused("sim run.ini", "unexpected argument run.ini\n  Did you mean --config run.ini?");
    assert_refused("sim t.csv", "Did you mean --trace t.csv?");
    assert_refused("sim --guard", "Follow it with off or on.");
    assert_refused("diff", "diff needs the argument FILE");
    assert_refused("cosim --seeds 0", "is not a count of runs");
    assert_refused("cosim --seeds 2 --record a.rec", "is for one run");
    assert_refused("sim --seeds 2", "It is a flag of: cosim");
    assert_refused("export", "export needs the argument DIR");
    assert_refused("diff", "Usage: torus diff FILE [FILE]");
    assert_refused("export", "Usage: torus export DIR");
}

TEST(a_flag_of_another_command_is_refused_but_a_file_may_hold_it)
{
    assert_refused("route --load 1", "--load does not apply to route");
    assert_refused("cosim --break-rule no-bubble", "It is a flag of: sim, sweep.");
    put_file("all.ini", "traffic = bitrev\nload = 1\ntarget = generic\nrtl = mine\n");
    program_run("route --config all.ini --dims 3x3 --from 0,0 --to 1,1", 0);
}

TEST(sim_refuses_what_only_the_rtl_could_do)
{
    assert_refused("sim --engine cosim", "use torus cosim");
    assert_refused("sim --rtl mine", "Set engine = rtl");
    put_file("run.ini", "engine = cosim\nrtl = mine\ncycles = 10\n");
    assert_contains(program_run("sim --config run.ini", 0).out, "Model: 4x4x4");
}

TEST(bad_files_are_refused_with_their_place)
{
    put_file("run.ini", "seed = 2\nbuffer_tokens = 12\n");
    assert_refused("sim --json --config run.ini", "torus: run.ini:2: buffer_tokens = 12");
    assert_refused("sim --config missing.ini", "missing.ini: No such file");
    assert_refused("sim --trace missing.csv", "\n  Check its name.");
    put_file("t.csv", "cycle,source,destination,bytes\n0,0,64,8\n");
    assert_refused("sim --trace t.csv", "torus: t.csv:2: destination = 64");
    assert_refused("diff t.csv t.csv", "t.csv");
}

TEST(route_refuses_an_end_that_is_no_node)
{
    assert_refused("route --from 0,0,0", "route needs --to");
    assert_refused("route --from 0,0,4 --to 0,0,0", "--from 0,0,4 is not a node of 4x4x4");
    assert_refused("route --from 0 --to 21", "id 21 is 1,1,1");
    assert_null(strstr(program_run("route --from 0 --to 21,0", TORUS_BAD_INPUT).err, "id 21"));
    assert_refused("route --from 0 --to 1 --dead-node 1", "--to 1 is a dead node");
    assert_refused("route --dims 4m --from 0 --to 3 --dead-node 1",
                   "there is no route from (0,0,0) to (3,0,0)");
}

TEST(output_that_cannot_be_written_is_a_failure_of_the_system)
{
    struct outcome outcome = program_wait(program_start("sim --cycles 10 --json", "/dev/full"));
    assert_int_equal(outcome.status, TORUS_SYSTEM);
    assert_contains(outcome.err, "cannot write to standard output: No space left");
}

TEST(every_command_that_needs_rtl_refuses_voqnet)
{
    assert_refused("cosim --vc-policy voqnet", "works in the model only");
    assert_refused("synth --vc-policy voqnet", "Use a policy such as xordet");
    assert_refused("export out --vc-policy voqnet", "Use a policy such as xordet");
}

TEST(a_recording_never_overwrites_the_input_of_its_run)
{
    put_file("k.csv", "0,0,1,8\n");
    put_file("r.ini", "cycles = 10\n");
    assert_refused("sim --trace k.csv --record ./k.csv", "would overwrite the trace k.csv");
    assert_refused("sim --record r.ini --config r.ini", "would overwrite the settings file r.ini");
    assert_string_equal(text_of("k.csv"), "0,0,1,8\n");
    assert_string_equal(text_of("r.ini"), "cycles = 10\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(help_and_version_go_to_standard_output),
        SCRATCH_TEST(a_commands_help_shows_only_the_flags_that_it_takes),
        SCRATCH_TEST(a_misspelt_command_or_flag_gets_the_nearest),
        SCRATCH_TEST(an_abbreviated_flag_is_refused),
        SCRATCH_TEST(missing_and_surplus_words_are_refused),
        SCRATCH_TEST(a_flag_of_another_command_is_refused_but_a_file_may_hold_it),
        SCRATCH_TEST(sim_refuses_what_only_the_rtl_could_do),
        SCRATCH_TEST(bad_files_are_refused_with_their_place),
        SCRATCH_TEST(route_refuses_an_end_that_is_no_node),
        SCRATCH_TEST(output_that_cannot_be_written_is_a_failure_of_the_system),
        SCRATCH_TEST(every_command_that_needs_rtl_refuses_voqnet),
        SCRATCH_TEST(a_recording_never_overwrites_the_input_of_its_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
