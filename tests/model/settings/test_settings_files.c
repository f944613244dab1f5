#include <stdlib.h>
#include <unistd.h>

#include "model/common/random.h"
#include "model/settings/config.h"
#include "tests/support/fixtures.h"

/* Loads run.ini after setting `key`, if that is not NULL. */
static torus_status resolve_file(const char *text, const char *key, const char *value,
                                 struct settings *settings)
{
    put_file("run.ini", text);
    torus_config *config = torus_config_new();
    if (key)
        assert_ok(torus_config_set(config, key, value));
    torus_status status = torus_config_load(config, "run.ini");
    if (status == TORUS_OK)
        status = config_resolve(config, settings);
    torus_config_free(config);
    return status;
}

static struct settings loaded(const char *text, const char *key, const char *value)
{
    struct settings settings = {0};
    assert_ok(resolve_file(text, key, value, &settings));
    return settings;
}

static void assert_same(struct settings one, struct settings other)
{
    assert_memory_equal(&one, &other, sizeof one);
}

static void assert_refused(const char *text, const char *message)
{
    struct settings settings;
    assert_fails(resolve_file(text, NULL, NULL, &settings), TORUS_BAD_INPUT, message);
}

TEST(a_file_reads_the_same_however_it_was_typed)
{
    const char *forms[] = {
        "link_bytes=4\ntraffic=shift:1,2",
        "link_bytes\u00a0=\u00a04\u00a0# from a web page\n\u00a0traffic = shift:1,2",
        "\xef\xbb\xbf[Hardware]\r\nLINK-BYTES = 4\r\n\r\n[work]\r\nTraffic: Shift:1, 2\r\n",
        "# a comment\n  link_bytes = \"4\" # the \"narrow\" one\n\ttraffic = 'shift:1,2,0' ; so\n",
        "link_bytes = 4 # bytes\r; a comment\rtraffic = shift:1,2\t; a = b\r",
    };
    for (size_t index = 0; index < sizeof forms / sizeof *forms; index++)
        assert_same(loaded(forms[index], NULL, NULL),
                    settings_of("link_bytes=4 traffic=shift:1,2"));
}

TEST(a_mistake_in_a_file_is_refused_with_its_line)
{
    assert_refused("\n# two\nbuffer_tokens = 12\n", "run.ini:3: buffer_tokens = 12 does not fit");
    assert_refused("seed = 1\r\nlod = 1\r\n", "run.ini:2: unknown setting lod");
    assert_refused("seed = 1\nload 0.3\nzones = on\n", "run.ini:2: this line is not a setting");
    assert_refused("load = 1\nload = 2\n", "run.ini:2: load is already set on line 1");
    assert_refused("trace = \"a.csv\n", "run.ini:1: the quotes around the value of trace");
    assert_refused("load = # later\n", "run.ini:1: load has no value");
    assert_refused("load = 1\ntraffic = alltoall\n", "run.ini:1: load = 1 does not apply");
}

TEST(a_flag_wins_over_the_file_and_the_file_over_the_preset)
{
    assert_int_equal(loaded("transfers = 3", "transfers", "4").network.hardware.transfers, 4);
    assert_int_equal(loaded("transfers = 3", "preset", "noc").network.hardware.transfers, 3);
}

TEST(work_chosen_by_a_flag_replaces_the_files)
{
    const char *steady = "traffic = tornado\nload = 2\nwarmup = 5\ncycles = 9\nchunks = 2\n";
    assert_same(loaded(steady, "traffic", "alltoall"), settings_of("traffic=alltoall chunks=2"));
    assert_same(loaded(steady, "trace", "t.csv"), settings_of("trace=t.csv"));
    assert_same(loaded("trace = t.csv", "traffic", "bitrev"), settings_of("traffic=bitrev"));
    assert_same(loaded("traffic = alltoall\npackets = 3", "traffic", "uniform"), settings_of(""));

    struct settings settings;
    assert_fails(resolve_file("traffic = alltoall", "load", "1", &settings), TORUS_BAD_INPUT,
                 "load = 1 does not apply");
}

TEST(an_engine_chosen_by_a_flag_drops_what_only_the_files_could_use)
{
    assert_int_equal(loaded("check = quick", "engine", "cosim").run.check, CHECK_ALL);
    assert_string_equal(loaded("engine = cosim\nrtl = mine", "engine", "model").input.rtl, "");
    assert_string_equal(loaded("rtl = mine", NULL, NULL).input.rtl, "mine");
}

TEST(paths_in_a_file_start_from_its_folder)
{
    put_file("work/run.ini", "trace = a#1.csv\nrtl = /opt/rtl\n");
    torus_config *config = torus_config_new();
    struct settings settings;
    assert_ok(torus_config_load(config, "work/run.ini"));
    assert_ok(config_resolve(config, &settings));
    assert_string_equal(settings.input.trace, "work/a#1.csv");
    assert_string_equal(settings.input.rtl, "/opt/rtl");
    assert_string_equal(config_origin(config, "rtl"), "work/run.ini:2");
    assert_null(config_origin(config, "seed"));
    torus_config_free(config);
}

static struct settings written_and_loaded(const struct settings *settings)
{
    settings_write(settings, capture());
    return loaded(printed(), NULL, NULL);
}

static struct settings through_json(const struct settings *settings)
{
    json_t *object = settings_to_json(settings, FOR_RUNS);
    torus_config *config = torus_config_new();
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        json_t *value = json_object_iter_value(at);
        char *number = json_dumps(value, JSON_ENCODE_ANY);
        assert_ok(torus_config_set(config, json_object_iter_key(at),
                                   json_is_string(value) ? json_string_value(value) : number));
        free(number);
    }
    struct settings again;
    assert_ok(config_resolve(config, &again));
    torus_config_free(config);
    json_decref(object);
    return again;
}

static struct settings random_settings(int seed)
{
    static const char *const menus[][4] = {
        {"preset=noc", "link_bytes=1", "dynamic_vcs=0 counters=off", "buffer_tokens=128"},
        {"dims=256x2mx1", "dims=3x3x3m", "link_delay=7 hints=plus", "routing=mixed"},
        {"traffic=shift:-1,0,2 load=0.123456789 chunks=1-3,5,7-8", "traffic=hotspot:1,1 warmup=0",
         "traffic=alltoall packets=9 chunks=2,3", "trace=/data/t.csv"},
        {"engine=cosim rtl=/my/rtl check=rules", "break_rule=free-turn inject_share=100",
         "seed=999999999999999999 sender_duty=9", "priority_share=3 malformed_share=4"},
    };
    struct draw draw = random_draw(1, STREAM_PACKET, seed, 0);
    FILE *words = capture();
    for (int menu = 0; menu < 4; menu++)
        fprintf(words, "%s ", menus[menu][random_below(draw.word[menu], 4)]);
    return settings_of(printed());
}

TEST(what_is_written_loads_again_as_the_same_run)
{
    for (int seed = 0; seed < 200; seed++) {
        struct settings settings = random_settings(seed);
        assert_same(written_and_loaded(&settings), settings);
        assert_same(through_json(&settings), settings);
    }
}

TEST(a_long_and_awkward_path_is_written_whole_and_absolute)
{
    struct settings settings = settings_of("trace=t.csv record=out.rec");
    snprintf(settings.input.trace, PATH_MAX, "%0900d ;it's \"a\" #1\\ ", 0);
    char folder[PATH_MAX];
    char expected[PATH_MAX];
    assert_ok(path_format(expected, "%s/%s", getcwd(folder, sizeof folder), settings.input.trace));

    assert_string_equal(written_and_loaded(&settings).input.trace, expected);
    assert_string_equal(written_and_loaded(&settings).output.record, "");
    assert_string_equal(through_json(&settings).input.trace, expected);
}

TEST(faults_of_a_file_and_of_flags_add_up_unless_a_flag_says_none)
{
    const char *file = "dead_node = 1,0,0  2,0,0\ndead_node = 3,0,0\ndead_link = 0,1,0:-y\n";
    assert_int_equal(loaded(file, "dead_node", "0,0,1").network.dead_nodes.count, 4);
    assert_same(loaded(file, "dead_node", "none"), settings_of("dead_link=0,1,0:-y"));
    assert_refused("dead_node = 1,0,0\ndead_node = 2,0,0 9,0,0\n",
                   "run.ini:2: dead_node = 9,0,0 is outside");
    assert_refused("dead_node = 1 2 3\n", "run.ini:1: dead_node = 1 2 3");
    assert_refused("dead_node = 1 5\n", "write each as X,Y,Z and separate them with spaces");
}

TEST(faults_policies_and_noise_survive_being_written_out)
{
    struct settings settings = settings_of(
        "preset=bgl bit_error_rate=3e-7 vc_policy=xoradap dead_link=1,2,3:-z dead_link=0:+y "
        "dead_node=2 dead_node=3,3,3 traffic=hotspot:1 hot_share=10 background_load=0.2");
    assert_same(written_and_loaded(&settings), settings);
    assert_same(through_json(&settings), settings);
}

TEST(a_policy_chosen_by_a_flag_drops_what_does_not_fit_it)
{
    assert_same(
        loaded("routing = adaptive\nvc_policy = xoradap\nvc_groups = 2", "vc_policy", "dbbm"),
        settings_of("vc_policy=dbbm"));
}

TEST(a_target_chosen_by_a_flag_drops_the_files_cells)
{
    assert_same(loaded("liberty = a.lib\nram_access_ns = 2", "target", "generic"),
                settings_of("target=generic"));
}

TEST(the_written_hardware_loads_again_as_the_same_router_and_nothing_else)
{
#define ROUTER "link=reliable dynamic_vcs=4 vc_policy=xoradap vc_groups=2 zones=off"
    struct settings settings = settings_of(ROUTER " dims=8 seed=5");
    settings_write_hardware(&settings, capture());
    assert_same(loaded(printed(), NULL, NULL), settings_of(ROUTER));
}

TEST(libraries_add_up_within_a_file_and_a_flag_replaces_them)
{
    const char *two = "netlist = on\nengine = rtl\nliberty = /a.lib\nliberty = /b c.lib\n";
    struct settings settings = loaded(two, NULL, NULL);
    assert_int_equal(settings.synth.liberty.count, 2);
    assert_string_equal(paths_at(&settings.synth.liberty, 1), "/b c.lib");
    settings_write(&settings, capture());
    assert_same(loaded(printed(), NULL, NULL), settings);
    assert_same(loaded(two, "liberty", "c.lib"),
                settings_of("netlist=on engine=rtl liberty=c.lib"));
    assert_int_equal(
        settings_of("ram_liberty=a ram_liberty=b ram_liberty=c").synth.ram_liberty.count, 3);
}

TEST(a_name_that_is_not_utf8_comes_back_from_the_results)
{
    struct settings settings = settings_of("trace=/caf\xe9%41.csv");
    json_t *json = settings_to_json(&settings, FOR_RUNS);
    const char *uri = json_string_value(json_object_get(json, "trace"));
    assert_string_equal(uri, "file:///caf%E9%2541.csv");
    assert_same(loaded("", "trace", uri), settings);
    json_decref(json);
}

TEST(an_rtl_folder_brings_its_settings_below_files_flags_and_presets)
{
    put_file("ip/torus.ini", "link_bytes = 4\ntransfers = 3\nvc_policy = dbbm\nrtl = .\n");
    put_file("other/torus.f", "");
    struct settings settings = settings_of("rtl=ip");
    assert_int_equal(settings.network.hardware.link_bytes, 4);
    assert_int_equal(settings.network.routing, ROUTING_DETERMINISTIC);
    assert_int_equal(settings_of("link_bytes=2 rtl=ip").network.hardware.link_bytes, 2);
    assert_int_equal(settings_of("rtl=ip rtl=other").network.hardware.link_bytes, 8);

    settings = loaded("transfers = 4\nrtl = ip\nbuffer_tokens = 16\n", NULL, NULL);
    assert_int_equal(settings.network.hardware.link_bytes, 4);
    assert_int_equal(settings.network.hardware.transfers, 4);
    assert_int_equal(loaded("transfers = 4", "rtl", "ip").network.hardware.transfers, 4);
    assert_int_equal(loaded("rtl = ip", "rtl", "other").network.hardware.link_bytes, 8);

    struct hardware noc = settings_of("preset=noc").network.hardware;
    settings = settings_of("rtl=ip preset=noc");
    assert_memory_equal(&settings.network.hardware, &noc, sizeof noc);
    settings = settings_of("preset=noc rtl=ip");
    assert_memory_equal(&settings.network.hardware, &noc, sizeof noc);

    put_file("ip/torus.ini", "\nlink_bytes = 3\n");
    assert_refused("rtl = ip", "ip/torus.ini:2: link_bytes = 3");
}

static const char *with_dead_nodes(int count)
{
    FILE *file = capture();
    fputs("dims = 64x64\n", file);
    for (int node = 0; node < count; node++)
        fprintf(file, "dead_node = %d,%d\n", node % 64, node / 64);
    return printed();
}

TEST(the_limits_of_faults_and_of_a_line_are_reached_and_not_passed)
{
    assert_int_equal(loaded(with_dead_nodes(1024), NULL, NULL).network.dead_nodes.count, 1024);
    assert_refused(with_dead_nodes(1025), "run.ini:1026: dead_node = 0,16,0 is one too many");

    fprintf(capture(), "seed = %*d\n", 32768 - 7, 9);
    assert_int_equal(loaded(printed(), NULL, NULL).network.seed, 9);
    fprintf(capture(), "seed = %*d\n", 32768 - 6, 9);
    assert_refused(printed(), "run.ini:1: the line is longer than 32768 bytes");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_reads_the_same_however_it_was_typed),
        cmocka_unit_test(a_mistake_in_a_file_is_refused_with_its_line),
        cmocka_unit_test(a_flag_wins_over_the_file_and_the_file_over_the_preset),
        cmocka_unit_test(work_chosen_by_a_flag_replaces_the_files),
        cmocka_unit_test(an_engine_chosen_by_a_flag_drops_what_only_the_files_could_use),
        cmocka_unit_test(paths_in_a_file_start_from_its_folder),
        cmocka_unit_test(what_is_written_loads_again_as_the_same_run),
        cmocka_unit_test(a_long_and_awkward_path_is_written_whole_and_absolute),
        cmocka_unit_test(faults_of_a_file_and_of_flags_add_up_unless_a_flag_says_none),
        cmocka_unit_test(faults_policies_and_noise_survive_being_written_out),
        cmocka_unit_test(a_policy_chosen_by_a_flag_drops_what_does_not_fit_it),
        SCRATCH_TEST(a_target_chosen_by_a_flag_drops_the_files_cells),
        SCRATCH_TEST(the_written_hardware_loads_again_as_the_same_router_and_nothing_else),
        SCRATCH_TEST(libraries_add_up_within_a_file_and_a_flag_replaces_them),
        SCRATCH_TEST(a_name_that_is_not_utf8_comes_back_from_the_results),
        SCRATCH_TEST(an_rtl_folder_brings_its_settings_below_files_flags_and_presets),
        SCRATCH_TEST(the_limits_of_faults_and_of_a_line_are_reached_and_not_passed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
