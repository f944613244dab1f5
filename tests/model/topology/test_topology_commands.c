/* `torus topo` and `torus sim --topology`, as users run them. */
#include <unistd.h>

#include "tests/support/runs.h"

TEST(topo_gives_one_topologys_figures_or_several_side_by_side)
{
    assert_json_has(torus(0, "topo --topology hypercube:4 --json").out,
                    "{'nodes': 16, 'links': 32, 'degree': 4, 'diameter': 4, 'connectivity': 4, "
                    "'bisection': 8, 'bisection_is': 'exact', 'dilation': null}");
    assert_json_has(torus(0, "topo --json").out, "{'topology': 'torus:4x4x4'}");
    assert_json_has(torus(0, "topo --dims 8x4m --json").out, "{'links': 56}");
    assert_json_has(torus(0, "topo hypercube:5 --embed mesh:8x4 --json").out, "{'dilation': 1}");
    assert_contains(torus(0, "topo ring:8 --topology star:8 --json").out, "\"topologies\": [");
    const char *table = torus(0, "topo ring:8 dragonfly").out;
    assert_contains(table, "ring:8   dragonfly:p=4,a=8,h=4\n");
    assert_contains(table, "at most 272\n");
}

TEST(a_drawing_has_each_link_once_and_appears_whole_or_not_at_all)
{
    torus(0, "topo hypercube:3 fattree:k=2,n=2 --dot both.dot");
    int edges = 0;
    for (const char *at = text_of("both.dot"); (at = strstr(at, " -- ")); at++)
        edges++;
    assert_int_equal(edges, 12 + 4 + 4);
    assert_contains(torus(2, "topo ring:4 complete:1000 --dot large.dot").err, "too large to draw");
    assert_int_not_equal(access("large.dot", F_OK), 0);
}

TEST(a_run_says_that_it_has_no_rtl_and_has_the_keys_of_a_torus)
{
    assert_contains(torus(0, "sim --topology hypercube:4").out, "no RTL behind it: hypercube:4");
    json_t *golden = json_loads(torus(0, "sim --dims 4 --json").out, 0, NULL);
    json_t *other = json_loads(torus(0, "sim --topology ring:4 --json").out, 0, NULL);
    assert_true(json_is_true(json_object_get(golden, "has_rtl")));
    assert_true(json_is_false(json_object_get(other, "has_rtl")));
    size_t keys = json_object_size(golden);
    assert_int_equal(json_object_size(other), keys);
    assert_int_equal(json_object_update(golden, other), 0);
    assert_int_equal(json_object_size(golden), keys);
    json_decref(golden);
    json_decref(other);
}

TEST(bad_input_is_refused_with_the_nearest_that_works)
{
    static const char *const cases[][2] = {
        {"topo omega:12", "The nearest is omega:16"},
        {"topo tree:16", "The nearest is tree:15"},
        {"topo oft:10", "The nearest is oft:8"},
        {"topo fattree:k=1,n=3", "The nearest is fattree:k=2,n=3"},
        {"topo fattree:4", "like fattree:k=4,n=3"},
        {"topo fattree:k=4,k=4", "like fattree:k=4,n=3"},
        {"topo dragonfy", "Did you mean dragonfly:p=4,a=8,h=4?"},
        {"topo 8x8", "Did you mean torus:8x8?"},
        {"topo hypercube:25", "24 at most"},
        {"topo dragonfly:p=1e9,a=1e9,h=1e9", "is too large"},
        {"topo hypercube:3 --embed ring:9", "It needs hypercube:4"},
        {"sim --topology star:9", "is crossbar:9"},
        {"sim --topology crossbar:5000", "too large to simulate"},
        {"sim --topology dragonfly --routing adaptive", "The nearest is ugal-l"},
        {"sim --topology dragonfly --routing deterministic", "The nearest is min"},
        {"sim --topology ring:8 --routing min", "The nearest is deterministic"},
        {"sim --routing val", "The nearest is adaptive"},
        {"sim --topology dragonfly --routing par --vcs 3", "Use 4 or more"},
        {"sim --topology dragonfly --switching wormhole", "The nearest is cut-through"},
        {"sim --topology dragonfly --traffic bitrev", "needs a power of 2"},
        {"sim --topology ring:8 --traffic next-group", "needs the groups of a dragonfly"},
        {"sim --topology ring:8 --traffic linefill", "works on the torus of dims only"},
        {"sim --topology ring:8 --vc-tokens 15", "Set vc_tokens to 16 or more"},
        {"sim --topology ring:8 --switching wormhole --escape bubble", "Use escape = dateline"},
        {"sim --topology ring:8 --switching circuit --vcs 2", "does not apply to circuit"},
        {"sim --topology ring:8 --global-delay 5", "Only a dragonfly"},
        {"sim --topology mesh:4x4 --escape dateline", "Only rings"},
        {"sim --topology ring:8 --buffer-tokens 16", "vcs and vc_tokens"},
        {"sim --topology ring:8 --dead-node 1", "Leave out dead_node"},
        {"sim --topology ring:8 --record run.rec", "Leave out record"},
        {"sim --topology ring:8 --follow 3", "Leave out follow"},
        {"sim --topology ring:8 --threads 2", "Leave out threads"},
        {"sweep --topology ring:8 --area", "has no RTL to synthesize"},
        {"sim --topology ring:8 --dims 8", "Leave out dims"},
        {"sim --switching wormhole", "set topology = torus:"},
    };
    for (size_t at = 0; at < sizeof cases / sizeof *cases; at++)
        assert_contains(torus(TORUS_BAD_INPUT, "%s", cases[at][0]).err, cases[at][1]);
}

TEST(all_that_needs_rtl_refuses_a_topology_from_a_flag_or_a_file)
{
    static const char *const commands[] = {"cosim", "synth", "export out", "route --from 0 --to 1",
                                           "sim --engine rtl"};
    put_file("ring.ini", "topology = ring:8\n");
    for (size_t at = 0; at < sizeof commands / sizeof *commands; at++) {
        assert_contains(torus(2, "%s --topology ring:8", commands[at]).err, "has no RTL");
        assert_contains(torus(2, "%s --config ring.ini", commands[at]).err, "has no RTL");
    }
}

TEST(a_flag_that_chooses_another_network_drops_what_only_the_files_had)
{
    put_file("torus.ini", "dims = 3x3\npreset = bgl\ndead_node = 1,1\nrouting = mixed\n");
    const char *out = torus(0, "sim --config torus.ini --topology omega:8 --json").out;
    assert_json_has(out, "{'nodes': 8, 'time_ns': null, 'packets_relayed': 0}");
    put_file("fly.ini", "topology = dragonfly\nrouting = pb\nvcs = 4\nglobal_delay = 7\n");
    assert_json_has(torus(0, "sim --config fly.ini --dims 3 --json").out, "{'has_rtl': true}");
    assert_json_has(torus(0, "sim --config fly.ini --topology ring:5 --json").out, "{'nodes': 5}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(topo_gives_one_topologys_figures_or_several_side_by_side),
        SCRATCH_TEST(a_drawing_has_each_link_once_and_appears_whole_or_not_at_all),
        SCRATCH_TEST(a_run_says_that_it_has_no_rtl_and_has_the_keys_of_a_torus),
        SCRATCH_TEST(bad_input_is_refused_with_the_nearest_that_works),
        SCRATCH_TEST(all_that_needs_rtl_refuses_a_topology_from_a_flag_or_a_file),
        SCRATCH_TEST(a_flag_that_chooses_another_network_drops_what_only_the_files_had),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
