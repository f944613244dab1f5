/* Where ranks go: by name, and by map files as people save them. */
#include <stdlib.h>

#include "model/apps/placement.h"
#include "tests/support/runs.h"

static struct settings settings;

static struct placement placed(const char *words)
{
    struct placement placement;
    settings = settings_of(words);
    assert_ok(placement_make(&settings, &placement));
    return placement;
}

static void expect_nodes(const char *words, const int32_t *nodes, uint32_t ranks)
{
    struct placement placement = placed(words);
    assert_int_equal(placement.ranks, ranks);
    assert_memory_equal(placement.nodes, nodes, ranks * sizeof *nodes);
    placement_release(&placement);
}

TEST(the_first_axis_changes_fastest)
{
    expect_nodes("traffic=halo dims=3x2", (int32_t[]){0, 1, 2, 3, 4, 5}, 6);
    expect_nodes("traffic=halo dims=3x2 map=yx", (int32_t[]){0, 3, 1, 4, 2, 5}, 6);
    expect_nodes("traffic=halo dims=2x2x2 map=ZXYT", (int32_t[]){0, 4, 1, 5, 2, 6, 3, 7}, 8);
}

TEST(every_map_uses_each_node_once_and_gray_keeps_neighbours)
{
    static const char *const maps[] = {"gray", "random", "yzx"};
    for (size_t at = 0; at < sizeof maps / sizeof *maps; at++) {
        char words[PATH_MAX];
        assert_ok(path_format(words, "traffic=halo dims=5mx3mx4m map=%s", maps[at]));
        struct placement placement = placed(words);
        uint64_t used = 0;
        int neighbours = 0;
        for (uint32_t rank = 0; rank < 60; rank++) {
            used |= UINT64_C(1) << placement.nodes[rank];
            for (int port = 0; rank > 0 && port < PORTS; port++)
                neighbours += geometry_neighbor(&settings.network.geometry, placement.nodes[rank],
                                                port) == placement.nodes[rank - 1];
        }
        assert_int_equal(used, (UINT64_C(1) << 60) - 1);
        assert_int_equal(neighbours == 59, at == 0);
        placement_release(&placement);
    }
}

TEST(a_map_file_reads_the_same_however_it_is_saved)
{
    static const char *const files[] = {
        "1 2 3 0\n0 0 0 0\n0 0 0 1\n",
        ("\xef\xbb\xbfMap of 3 ranks on 4 x 4 x 4\r\n\r\n 1  2\t3\r\n# the second\r\n0 0 0 0 # "
         "here\r\n0 0 0 1"),
        "\"1\",\"2\",\"3\",\"0\"\n,,,\n0,0,0,0\n0.0,0,0,1\n",
        "Title;;;;\nnote;T;Z;Y;X;Rank\n\"a; b\";0;3;2;1;0\n;;;;;\n;0;0;0;0;1\nc d;1;0;0;0;2\n",
        "host\tx\ty\tz\tt\n\t1\t2\t3\t0\nb c\t0\t0\t0\t0\n\t0\t0\t0\t1\n",
        "\"x\" \"y\" \"z\" \"t\"\n\"1\" 1 2 3 0\n\"2\" 0 0 0 0\n\"3\" 0 0 0 1\n",
        "\"x\",\"y\",\"z\",\"t\"\n\"1\",1,2,3,0\n\"2\",0,0,0,0\n\"3\",0,0,0,1\n",
        "# x y z\n1 2 3 0\n0 0 0 0\n0 0 0 1\n",
        "# z y x t\n3 2 1 0\n0 0 0 0\n0 0 0 1\n",
    };
    for (size_t at = 0; at < sizeof files / sizeof *files; at++) {
        put_file("m.map", files[at]);
        expect_nodes("traffic=allreduce map=m.map", (int32_t[]){1 + 4 * (2 + 4 * 3), 0, 0}, 3);
    }
}

static void expect_refusal(const char *map, const char *part)
{
    put_file("m.map", map);
    assert_contains(torus(TORUS_BAD_INPUT, "sim --traffic allreduce --map m.map").err, part);
}

TEST(a_bad_line_of_a_map_is_named)
{
    expect_refusal("0 0 0 0\n0 4 0 0\n", "m.map:2: rank 1 is outside 4x4x4, at y = 4");
    expect_refusal("0 0 0 0\n\n0 0 0 0\n",
                   "m.map:3: rank 1 is at (0,0,0) with t = 0, as an earlier");
    expect_refusal("0 0 0 0\n1 0\n", "m.map:2: the line has 2 values");
    expect_refusal("0 0 0 0 0\n", "m.map:1: the line has 5 values");
    expect_refusal("0 0 0 0\n1 o 0 0\n", "m.map:2: y = o is not a whole number");
    expect_refusal("x,y,z\n1,,0\n", "m.map:2: the line has no y");
    expect_refusal("0,0,0,0\n1,,2,3\n", "m.map:2: the line has no y");
    expect_refusal("0;0;0;0\n#REF!;1;2;3\n", "m.map:2: the line begins with a spreadsheet's error");
    expect_refusal("O 0 0 0\n1 0 0 0\n", "m.map:1: x = O is not a whole number");
    expect_refusal("0\t0\t0\t0\n1\t\t2\t0\n", "m.map:2: the line has no y");
    expect_refusal("Coordinates x y z\n1 2 0 0\n", "m.map:1: this line could be a title");
    expect_refusal("rank,x,y,z\n1,1,0,0\n", "m.map:2: rank 1 stands where rank 0 should");
    expect_refusal("x y z t\n1 0 0 0 0\n2 2 1 0 0\n",
                   "m.map:2: the line has 5 values, but the header names 4 columns");
    expect_refusal("x,y,z\n0,0,0,0\n1,2,1,0\n", "m.map:2: the line has 4 values");
    expect_refusal("NA NA NA 0\n1 0 0 0\n2 0 0 0\n", "m.map:1: x = NA is not a whole number");
    expect_refusal("O O 0 0\n1 0 0 0\n2 0 0 0\n", "m.map:1: x = O is not a whole number");
    expect_refusal("# none\n", "places no rank");
    expect_refusal("0 0 0 0\n", "places 1 ranks");
    assert_contains(torus(TORUS_BAD_INPUT, "sim --traffic halo --map grey").err,
                    "neither a file nor a placement");
    assert_contains(torus(TORUS_BAD_INPUT, "sim --map zyx").err, "does not apply to uniform");
}

TEST(a_trace_is_between_ranks)
{
    put_file("in/m.map", "0 0 0 0\n2 1 0 0\n0 0 0 1\n");
    put_file("in/t.csv", "0,0,1,480\n0,2,0,100\n");
    put_file("in/run.ini", "trace = t.csv\nmap = m.map\n");
    const char *json =
        torus(TORUS_OK, "sim --config in/run.ini --json --routing deterministic").out;
    assert_json_has(json, "{'hop_bytes': 1440, 'peak_link_bytes': 512}");
    assert_contains(json, "/in/m.map");
    put_file("in/t.csv", "0,0,1,480\n0,3,0,100\n");
    assert_contains(torus(TORUS_BAD_INPUT, "sim --config in/run.ini").err,
                    "t.csv:2: source = 3 is not in the map");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_first_axis_changes_fastest),
        SCRATCH_TEST(every_map_uses_each_node_once_and_gray_keeps_neighbours),
        SCRATCH_TEST(a_map_file_reads_the_same_however_it_is_saved),
        SCRATCH_TEST(a_bad_line_of_a_map_is_named),
        SCRATCH_TEST(a_trace_is_between_ranks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
