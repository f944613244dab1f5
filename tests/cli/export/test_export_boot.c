/* torus_boot.v and the C driver against the registers that the tools write, at every node. */
#include <stdlib.h>

#include "cli/export/export.h"
#include "model/common/registers.h"
#include "tests/cli/export/ip_folder.h"

enum { REGISTERS = REG_GUARD + 1 };

static const char *const networks[] = {"dims=1x1x1",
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

static void put_expected(const struct settings *settings)
{
    FILE *expected = capture();
    for (int node = 0; node < geometry_nodes(&settings->network.geometry); node++)
        for (int address = 0; address < REGISTERS; address++)
            fprintf(expected, "%d %08x\n", address,
                    boot_registers(&settings->network, node).value[address]);
    put_file("expected.txt", printed());
}

TEST(it_writes_what_the_tools_write)
{
    char path[PATH_MAX];
    assert_ok(path_installed(path, "share/torus/export/example/torus_boot.v"));
    put_file("torus_boot.v", text_of(path));
    for (size_t at = 0; at < sizeof networks / sizeof *networks; at++) {
        struct settings settings = settings_of(networks[at]);
        put_bench(&settings);
        put_expected(&settings);
        shell_passes(".",
                     "iverilog -g2005 bench.v torus_boot.v && vvp a.out | diff expected.txt -");
    }
}

/* Its registers are plain memory. */
static void put_program(const struct network_settings *network)
{
    const int *size = network->geometry.size;
    const bool *mesh = network->geometry.mesh;
    FILE *program = capture();
    fprintf(program,
            "#include <stdio.h>\n#include \"torus_driver.h\"\n"
            "static const struct torus_shape shape = {{%d, %d, %d}, {%d, %d, %d}, %d};\n"
            "static void run(uint32_t x, uint32_t y, uint32_t z) {\n"
            "  uint32_t node[258] = {0};\n"
            "  torus_node_set_up(node, &shape, (uint32_t[]){x, y, z});\n"
            "  torus_node_start(node);\n"
            "  if (torus_node_set_up(node, &shape, (uint32_t[]){0, 0, 0})) puts(\"again\");\n"
            "  for (unsigned at = 0; at < %d; at++)\n"
            "    printf(\"%%u %%08x\\n\", at, torus_node_read(node, 4 * at));\n"
            "}\nint main(void) {\n",
            size[0], size[1], size[2], mesh[0], mesh[1], mesh[2], network->link_delay, REGISTERS);
    for (int node = 0; node < geometry_nodes(&network->geometry); node++)
        fprintf(program, "  run%s;\n", node_label(&network->geometry, node).text);
    fputs("  return 0;\n}\n", program);
    put_file("program.c", printed());
}

TEST(the_driver_writes_the_same_but_leaves_the_promises_to_the_interface)
{
    char path[PATH_MAX];
    assert_ok(path_installed(path, "share/torus/export/software"));
    setenv("SOFTWARE", path, 1);
    for (size_t at = 0; at < sizeof networks / sizeof *networks; at++) {
        struct settings settings = settings_of(networks[at]);
        settings.network.cuts_through = false;
        register_map_write_header(&settings.network.hardware, capture());
        put_file("torus_registers.h", printed());
        put_program(&settings.network);
        put_expected(&settings);
        shell_passes(".", "cc -std=c11 -ffreestanding -Wall -Wextra -Wconversion -Werror -I. "
                          "-I\"$SOFTWARE\" \"$SOFTWARE\"/torus_driver.c program.c && "
                          "./a.out | diff expected.txt -");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(it_writes_what_the_tools_write),
        SCRATCH_TEST(the_driver_writes_the_same_but_leaves_the_promises_to_the_interface)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
