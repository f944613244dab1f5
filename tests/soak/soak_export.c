/* Exports of more routers than the tests have time for. */
#include "tests/cli/export/own_bench.h"

#define NOC "--preset noc "

static const struct variant {
    const char *router;
    const char *shape; /* a second network for the test bench, as options of iverilog */
    bool in_lockstep;
} variants[] = {
    {"--preset none", NULL, true},
    {"--preset bgl", NULL, true},
    {"--preset fast", NULL, true},
    {"--preset mini", "-Ptorus_tb.SizeX=3 -Ptorus_tb.MeshY=1", true},
    {NOC "--dimensions 1 --arbitration oldest --link reliable --max-chunks 2", NULL, false},
    {NOC "--link-bytes 32 --dynamic-vcs 0 --buffer-tokens 16",
     "-Ptorus_tb.SizeX=3 -Ptorus_tb.MeshX=1 -Ptorus_tb.SizeZ=2", false},
    {NOC "--link-bytes 2 --link reliable --dynamic-vcs 1 --buffer-tokens 17",
     "-Ptorus_tb.SizeX=1 -Ptorus_tb.SizeY=1", false},
    {NOC "--link-bytes 4 --vc-policy oodet --inject-fifos 3 --receive-fifos 5 --transfers 3",
     "-Ptorus_tb.SizeX=1 -Ptorus_tb.SizeY=5", false},
    {NOC "--link-bytes 16 --vc-policy dbbm --dynamic-vcs 3", NULL, false},
    {NOC "--link-bytes 16 --vc-policy iodet --guard on", NULL, false},
    {NOC "--link-bytes 32 --vc-policy xordet --dynamic-vcs 4 --link reliable", NULL, false},
    {NOC "--vc-policy xoradap --dynamic-vcs 4 --vc-groups 2 --zones on", NULL, false},
    {NOC "--link-bytes 16 --vc-policy voqsw --dynamic-vcs 6", NULL, false},
};

enum { VARIANTS = sizeof variants / sizeof *variants, LOCKSTEP_RUNS = 10 };

static void an_export_works(void **state)
{
    const struct variant *variant = *state;
    folder_remove("ip");
    torus(TORUS_OK, "export ip %s", variant->router);
    expect_readme_works("ip");
    if (variant->shape) {
        fprintf(capture(), COMPILE_BENCH "%s && vvp bench.vvp", variant->shape);
        assert_contains(shell_passes("ip", printed()), "PASS");
    }
    if (variant->in_lockstep) {
        put_file("ip/verilog/torus.f", "torus_node.v\n");
        expect_random_lockstep("--rtl ip/verilog --config ip/torus.ini --qualify off", 1,
                               LOCKSTEP_RUNS);
    }
}

static void its_bench_is_checked(void **state)
{
    folder_remove("ip");
    torus(TORUS_OK, "export ip %s", (const char *)*state);
    expect_checks_in_icarus();
    expect_checks_in_verilator(2);
}

int main(void)
{
    static char *const checked[] = {"--preset none", "--preset bgl", "--preset noc",
                                    "--preset mini",
                                    "--preset noc --link-bytes 32 --link reliable"};
    struct CMUnitTest tests[VARIANTS];
    for (size_t at = 0; at < VARIANTS; at++)
        tests[at] = (struct CMUnitTest){variants[at].router, an_export_works,
                                        .initial_state = (void *)&variants[at]};
    struct CMUnitTest checks[sizeof checked / sizeof *checked];
    for (size_t at = 0; at < sizeof checked / sizeof *checked; at++)
        checks[at] =
            (struct CMUnitTest){checked[at], its_bench_is_checked, .initial_state = checked[at]};
    int failures = cmocka_run_group_tests(checks, NULL, NULL);
    return failures + cmocka_run_group_tests(tests, NULL, NULL);
}
