/* torus_boot.v against the registers that the tools write, at every node. */
#include "model/common/registers.h"
#include "tests/cli/export/ip_folder.h"

enum { REGISTERS = REG_GUARD + 1 };

static void put_bench(const struct settings *settings)
{
    const struct geometry *geometry = &settings->network.geometry;
    const struct hardware *hardware = &settings->network.hardware;
    FILE *bench = capture();
    fputs("module bench;\n"
          "  reg clk = 0, rst; reg [23:0] place;\n"
          "  wire write, booted; wire [7:0] address; wire [31:0] data;\n"
          "  torus_boot #(",
          bench);
    for (int d = 0; d < DIMENSIONS; d++)
        fprintf(bench, ".Size%c(%d), .Mesh%c(%d), ", 'X' + d, geometry->size[d], 'X' + d,
                geometry->mesh[d]);
    fprintf(bench,
            ".LinkDelay(%d), .LinkBytes(%d), .DynamicVcs(%d), .Reliable(%d), .VcPolicy(%d),\n"
            "    .VcGroups(%d), .MaxChunks(%d), .Promises(%d))\n"
            "    boot (clk, rst, place, write, address, data, booted);\n"
            "  task tick; begin #1 clk = 1; #1 clk = 0; end endtask\n"
            "  task run(input [7:0] x, y, z); begin\n"
            "    place = {z, y, x}; rst = 1; tick; rst = 0;\n"
            "    repeat (20) begin if (write) $display(\"%%0d %%h\", address, data); tick; end\n"
            "  end endtask\n"
            "  initial begin\n",
            settings->network.link_delay, hardware->link_bytes, hardware->dynamic_vcs,
            hardware->reliable, hardware->vc_policy, hardware->vc_groups, hardware->max_chunks,
            settings->network.cuts_through ? (2 << hardware->inject_fifos) - 1 : 0);
    for (int node = 0; node < geometry_nodes(geometry); node++)
        fprintf(bench, "    run%s;\n", node_label(geometry, node).text);
    fputs("  end\nendmodule\n", bench);
    put_file("bench.v", printed());
}

TEST(it_writes_what_the_tools_write)
{
    static const char *const networks[] = {
        "dims=1x1x1",
        "dims=4x3x5",
        "dims=3mx6x4m link=reliable link_bytes=1 link_delay=1000",
        "dims=256x2x1 link=reliable link_bytes=2 dynamic_vcs=7",
        "dims=2x255x1 link=reliable link_bytes=32 dynamic_vcs=0",
        "dims=2x3x7 vc_policy=dbbm dynamic_vcs=5",
        "dims=3x5x2 vc_policy=xordet dynamic_vcs=8",
        "dims=2x4x2 vc_policy=xordet dynamic_vcs=1",
        "dims=5x4x3 vc_policy=xoradap dynamic_vcs=8 vc_groups=4",
        "dims=3x2 link=reliable max_chunks=2",
        "dims=2x2 preset=fast max_chunks=1",
        "dims=2x2mx3 vc_policy=iodet dynamic_vcs=3"};
    char path[PATH_MAX];
    assert_ok(path_installed(path, "share/torus/export/example/torus_boot.v"));
    put_file("torus_boot.v", text_of(path));
    for (size_t at = 0; at < sizeof networks / sizeof *networks; at++) {
        struct settings settings = settings_of(networks[at]);
        put_bench(&settings);
        FILE *expected = capture();
        for (int node = 0; node < geometry_nodes(&settings.network.geometry); node++)
            for (int address = 0; address < REGISTERS; address++)
                fprintf(expected, "%d %08x\n", address,
                        boot_registers(&settings.network, node).value[address]);
        put_file("expected.txt", printed());
        shell_passes(".",
                     "iverilog -g2005 bench.v torus_boot.v && vvp a.out | diff expected.txt -");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {SCRATCH_TEST(it_writes_what_the_tools_write)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
