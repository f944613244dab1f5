#include <stdlib.h>

#include "model/settings/config.h"
#include "model/settings/values.h"
#include "tests/support/fixtures.h"

/* Sets words such as "dims=3x3 traffic=bitrev" and resolves them, until one step fails. */
static void assert_refused(const char *words, const char *message)
{
    torus_config *config = torus_config_new();
    char *copy = strdup(words);
    torus_status status = TORUS_OK;
    for (char *rest = copy; rest && status == TORUS_OK;) {
        char *value = strsep(&rest, " ");
        const char *key = strsep(&value, "=");
        status = torus_config_set(config, key, value);
    }
    struct settings settings;
    if (status == TORUS_OK)
        status = config_resolve(config, &settings);
    free(copy);
    torus_config_free(config);
    assert_fails(status, TORUS_BAD_INPUT, message);
}

static const char *parameters_of(const char *words)
{
    struct settings settings = settings_of(words);
    FILE *out = capture();
    struct rtl_parameter parameter;
    for (size_t index = 0; hardware_parameter(&settings.network.hardware, index, &parameter);
         index++)
        fprintf(out, "%s=%d ", parameter.name, parameter.value);
    return printed();
}

#define LATER_DEFAULTS                                                                             \
    "VcPolicy=0 VcGroups=1 Dimensions=3 MaxChunks=8 FifoTokens=32 Priority=1 Pipeline=0 "          \
    "Arbitration=0 "

TEST(the_default_hardware_is_that_of_the_spec)
{
    assert_string_equal(
        parameters_of(""),
        "LinkBytes=8 Reliable=0 DynamicVcs=2 BufferTokens=32 InjectFifos=6 "
        "ReceiveFifos=6 Transfers=2 Counters=1 Deposit=1 Zones=1 Guard=1 " LATER_DEFAULTS);
}

TEST(a_preset_gives_way_to_a_setting_whichever_comes_first)
{
    assert_string_equal(
        parameters_of("transfers=3 preset=noc"),
        "LinkBytes=8 Reliable=0 DynamicVcs=2 BufferTokens=32 InjectFifos=1 "
        "ReceiveFifos=1 Transfers=3 Counters=0 Deposit=0 Zones=0 Guard=0 " LATER_DEFAULTS);
}

TEST(values_reach_the_fields_that_they_name)
{
    struct settings settings =
        settings_of("DIMS=8X2m Break-Rule=TRUE_SIZE chunks=1,3-4 traffic=Shift:-1,2 load=.5 "
                    "cycles=2e6 routing=mixed hints=minus check=rules target=generic");
    assert_string_equal(geometry_label(&settings.network.geometry).text, "8x2mx1");
    assert_int_equal(settings.network.break_rule, BREAK_TRUE_SIZE);
    assert_int_equal(settings.traffic.chunk_sizes, 1 + 4 + 8);
    assert_int_equal(settings.traffic.pattern, PATTERN_SHIFT);
    assert_string_equal(place_label(settings.traffic.argument).text, "(-1,2,0)");
    assert_true(settings.traffic.load == 0.5);
    assert_int_equal(settings.traffic.cycles, 2000000);
    assert_int_equal(settings.network.routing, ROUTING_MIXED);
    assert_int_equal(settings.network.hints, HINTS_MINUS);
    assert_int_equal(settings.run.check, CHECK_RULES);
    assert_int_equal(settings.synth.target, TARGET_GENERIC);
}

TEST(the_model_is_checked_quickly_and_the_rtl_in_full)
{
    assert_int_equal(settings_of("").run.check, CHECK_QUICK);
    assert_int_equal(settings_of("engine=rtl").run.check, CHECK_ALL);
    assert_int_equal(settings_of("engine=cosim").run.check, CHECK_ALL);
}

TEST(the_warmup_is_twenty_idle_crossings_rounded_up_and_the_window_five_warmups)
{
    /* By SPEC Z2 a crossing takes 2 * 32 + 5 + 6 * 5 = 99 cycles, or 2 * 256 + 5 + 48 * 12. */
    assert_int_equal(settings_of("").traffic.warmup, 2000);
    assert_int_equal(settings_of("warmup=7").traffic.cycles, 10000);
    assert_int_equal(settings_of("dims=32x32x32 link_bytes=1").traffic.warmup, 22000);
}

TEST(every_number_takes_its_limits_and_nothing_beyond_them)
{
    torus_config *config = torus_config_new();
    for (const struct setting *row = setting_table; row < setting_table + SETTING_COUNT; row++) {
        if (row->most == 0)
            continue;
        const int64_t values[] = {row->least, row->most, row->least - 1, row->most + 1};
        for (int index = 0; index < 4; index++) {
            char text[32];
            snprintf(text, sizeof text, "%lld", (long long)values[index]);
            assert_int_equal(torus_config_set(config, row->key, text),
                             index < 2 ? TORUS_OK : TORUS_BAD_INPUT);
        }
    }
    torus_config_free(config);
}

TEST(no_list_of_choices_is_cut_short)
{
    for (const struct setting *row = setting_table; row < setting_table + SETTING_COUNT; row++)
        for (const char *const *name = row->choices; name && *name; name++)
            assert_contains(value_range(row).text, *name);
}

TEST(a_bad_value_is_refused_with_the_good_ones)
{
    assert_refused("buffer_tokens=1", "buffer_tokens = 1 is too small for a bubble channel");
    assert_refused("buffer_tokens=129", "Use 2 to 128 (the default is 32).");
    assert_refused("link_bytes=3", "Use 1, 2, 4, 8, 16 or 32");
    assert_refused("routing=fast", "Use adaptive, deterministic, mixed, min");
    assert_refused("load=nan", "is not a number");
    assert_refused("load=0,3", "decimal point");
    assert_refused("cycles=10.000", "is not a whole number");
    assert_refused("cycles=10k", "like 10000 or 1e4");
    assert_refused("hot_share=25%", "Drop the %.");
    assert_refused("traffic=hotspot", "Write hotspot:X,Y,Z");
    assert_refused("traffic=uniform:2", "Write uniform");
    assert_refused("trace=", "trace has no value");
    const char *shapes[] = {"dims=0", "dims=257", "dims=4x", "dims=2x2x2x2", "dims=4,4", "dims=-4"};
    for (size_t index = 0; index < sizeof shapes / sizeof *shapes; index++)
        assert_refused(shapes[index], "is not a shape");
    const char *sizes[] = {"chunks=0", "chunks=9", "chunks=4-2", "chunks=1,", "chunks=1-9"};
    for (size_t index = 0; index < sizeof sizes / sizeof *sizes; index++)
        assert_refused(sizes[index], "is not a packet size");
}

TEST(an_unknown_key_gets_the_nearest_name_if_one_is_near)
{
    assert_refused("bufer_token=32", "Did you mean buffer_tokens?");
    assert_refused("laod=1", "Did you mean load?");
    assert_refused("wavelength=red", "--help lists the settings");
}

TEST(contradictions_are_refused)
{
    assert_refused("break_rule=no-bubble engine=cosim", "works in the model only");
    assert_refused("check=quick engine=rtl", "check = quick works in the model only");
    assert_refused("traffic=uniform trace=t.csv", "just one of a pattern, a trace");
    assert_refused("traffic=alltoall load=1", "load = 1 does not apply to alltoall");
    assert_refused("trace=t.csv cycles=9", "cycles = 9 does not apply to trace");
    assert_refused("trace=t.csv chunks=2", "chunks = 2 does not apply to trace");
    assert_refused("packets=2", "packets = 2 does not apply to uniform");
}

TEST(a_pattern_must_fit_the_shape)
{
    assert_refused("dims=10x10 traffic=bitrev", "needs a power of 2");
    assert_refused("dims=8x8x8 traffic=transpose", "needs a power of 4");
    assert_refused("dims=4x4 traffic=hotspot:0,0,1", "Name a node from (0,0,0) to (3,3,0)");
    assert_refused("traffic=hotspot:-1,0,0", "is outside 4x4x4");
}

TEST(the_settings_page_has_the_rows_of_the_table_and_no_others)
{
    const char *page = text_of(SETTINGS_PAGE);
    for (const struct setting *row = setting_table; row < setting_table + SETTING_COUNT; row++) {
        fprintf(capture(), "\n| `%s` | %s | %s | %s |\n", row->key,
                row->initial ? row->initial : "",
                row->kind == KIND_PATH || row->kind == KIND_PATHS ? row->placeholder
                                                                  : value_range(row).text,
                row->help);
        if (!strstr(page, printed()))
            fail_msg("docs/guide/settings.md needs this row:%s", printed());
    }
    int rows = 0;
    for (const char *at = page; (at = strstr(at, "\n| `")); at++)
        rows++;
    assert_int_equal(rows, SETTING_COUNT);
}

TEST(what_the_hardware_cannot_carry_is_refused_by_its_setting)
{
    assert_refused("buffer_tokens=15", "Set buffer_tokens to 16 or more");
    assert_refused("max_chunks=4 fifo_tokens=3", "fifo_tokens = 3 does not fit max_chunks = 4");
    assert_refused("preset=mini max_chunks=2", "max_chunks = 2 does not fit buffer_tokens = 2");
    assert_refused("preset=fast link=reliable", "link = reliable does not fit pipeline = short");
    assert_refused("preset=bgl pipeline=short", "pipeline = short does not fit link = reliable");
    assert_refused("preset=mini dims=4x1x4", "dims = 4x1x4 does not fit dimensions = 2");
    assert_refused("preset=mini dead_node=0,0,3", "4x4x1");
    assert_refused("dimensions=1 dims=2x2", "no ports for Y");
    assert_refused("max_chunks=2 chunks=1-3", "chunks = 1-3 does not fit max_chunks = 2");
    assert_refused("priority=off priority_share=1", "priority_share = 1 does not fit priority");
}

TEST(the_default_shape_and_packet_follow_the_hardware)
{
    struct settings settings = settings_of("dimensions=2 max_chunks=4");
    assert_string_equal(geometry_label(&settings.network.geometry).text, "4x4x1");
    assert_int_equal(settings.traffic.chunk_sizes, 1 << 3);
    assert_int_equal(settings_of("max_chunks=2 traffic=pingpong").traffic.chunk_sizes, 1 + 2);
}

TEST(the_preset_bgl_is_ibms_machine)
{
    assert_string_equal(
        parameters_of("preset=bgl"),
        "LinkBytes=1 Reliable=1 DynamicVcs=2 BufferTokens=32 InjectFifos=6 "
        "ReceiveFifos=12 Transfers=2 Counters=1 Deposit=1 Zones=0 Guard=0 " LATER_DEFAULTS);
    assert_true(settings_of("preset=bgl").network.clock_mhz == 175);
}

TEST(a_policy_brings_the_routing_and_the_classes_that_fit_it)
{
    assert_int_equal(settings_of("vc_policy=iodet").network.routing, ROUTING_DETERMINISTIC);
    assert_int_equal(settings_of("vc_policy=xoradap").network.routing, ROUTING_ADAPTIVE);
    assert_int_equal(settings_of("vc_policy=xoradap dynamic_vcs=8").network.hardware.vc_groups, 8);
    assert_int_equal(settings_of("vc_policy=xoradap dynamic_vcs=6").network.hardware.vc_groups, 2);
    assert_false(settings_of("vc_policy=voqnet").network.hardware.guard);
}

TEST(a_policy_must_fit_the_vcs_and_the_engine)
{
    assert_refused("vc_policy=xordet dynamic_vcs=3", "Set dynamic_vcs to 1, 2, 4 or 8");
    assert_refused("vc_policy=voqsw", "Set dynamic_vcs to 6 or more");
    assert_refused("vc_policy=dbbm dynamic_vcs=0", "Set dynamic_vcs to 1 or more");
    assert_refused("vc_policy=xoradap dynamic_vcs=0", "Set dynamic_vcs to 1 or more");
    assert_refused("vc_policy=xoradap vc_groups=4", "Set dynamic_vcs to a multiple of 4");
    assert_refused("vc_groups=2", "Set vc_policy = xoradap");
    assert_refused("vc_policy=dbbm routing=adaptive", "Leave out routing");
    assert_refused("vc_policy=voqnet engine=rtl", "works in the model only");
    assert_refused("vc_policy=voqnet check=all", "Use check = quick");
    assert_refused("vc_policy=voqnet preset=bgl", "Set link = direct");
    assert_refused("vc_policy=voqnet dims=16x16x16", "at most 1024 nodes");
    assert_refused("vc_policy=voqnet guard=on", "Leave out guard");
}

TEST(work_must_fit_the_router)
{
    assert_refused("bit_error_rate=1e-6", "Set link = reliable");
    assert_refused("preset=bgl break_rule=no-bubble", "Set link = direct");
    assert_refused("preset=noc traffic=linefill", "Set deposit = on");
    assert_refused("deposit_share=5 dead_node=1", "Leave out deposit_share, or dead_link");
    assert_refused("traffic=linefill dims=1", "two nodes or more");
    assert_refused("traffic=linefill hints=minus", "Leave out hints");
    assert_refused("hot_share=25", "It goes with traffic = hotspot");
    assert_refused("traffic=hotspot:0 background_load=0.1", "Set hot_share below 100");
    assert_refused("traffic=hotspot:0 hot_share=0", "leaves no traffic");
    assert_refused("traffic=hotspot:1 dead_node=1", "Name a live node");
}

TEST(faults_add_up_and_a_link_counts_once_by_either_end)
{
    struct settings settings = settings_of(
        "dead_link=3,0,0:+x dead_link=0,0,0:X- dead_link=0,0,0:+x dead_node=1,2 dead_node=1,2,0");
    assert_int_equal(settings.network.dead_links.count, 2);
    assert_int_equal(settings.network.dead_nodes.count, 1);
    /* A ring of two nodes has two links. */
    assert_int_equal(settings_of("dims=2 dead_link=0:+x dead_link=0:-x").network.dead_links.count,
                     2);
}

TEST(a_fault_must_be_a_part_of_the_network)
{
    assert_refused("dead_node=4,0,0", "Name a node from (0,0,0) to (3,3,3)");
    assert_refused("dead_link=0,0,256:+x", "is outside 4x4x4");
    assert_refused("dead_link=0,0,0:+z dims=4x4", "has one node, and so no links");
    assert_refused("dead_link=3:+x dims=4m", "is a mesh, and ends there");
    assert_refused("dead_link=0,0,0", "is not a link such as 1,2,3:+x");
    assert_refused("dead_link=0,0,0:+x,1,1,1:+y", "separate them with spaces");
    assert_refused("dead_node=21", "Places are coordinates, not ids: id 21 is 1,1,1.");
    assert_refused("dims=2 dead_node=0 dead_node=1", "Leave at least one alive");
}

TEST(the_warmup_lets_a_hot_spots_congestion_reach_its_background)
{
#define HOT_SPOT "traffic=hotspot:0 hot_share=25 background_load=0.4 "
    /* 64 nodes x 3 VCs x 128 beats, at 16 x 0.1 + 0.3 beats a cycle, take 12,935 cycles. */
    assert_int_equal(settings_of(HOT_SPOT "load=0.1").traffic.warmup, 13000);
    assert_int_equal(settings_of(HOT_SPOT "load=0.1").traffic.cycles, 10000);
    assert_int_equal(settings_of(HOT_SPOT "load=0.04").traffic.warmup, 2000);
    assert_int_equal(
        settings_of(HOT_SPOT "load=0.05 dynamic_vcs=8 buffer_tokens=128").traffic.warmup,
        50 * 2000);
}

TEST(cells_and_their_timing_go_with_asic_only_and_an_fpga_is_not_simulated)
{
    assert_refused("target=generic liberty=a.lib",
                   "liberty = a.lib applies to standard cells only");
    assert_refused("target=ecp5 ram_access_ns=1", "ram_access_ns = 1 applies to standard cells");
    assert_refused("engine=rtl netlist=on target=ice40", "target = ice40 cannot be simulated");
    assert_refused("engine=rtl netlist=on target=xilinx", "target = xilinx cannot be simulated");
}

/* 256^3 nodes make 2.8e14 pairs, and so 1e18 packets in 3,552.7 rounds. */
TEST(an_all_to_all_has_at_most_1e18_packets)
{
#define LARGEST "dims=256x256x256 traffic=alltoall "
    assert_int_equal(settings_of(LARGEST "packets=3552").traffic.packets, 3552);
    assert_refused(LARGEST "packets=3553", "more than 1e18 packets");
}

TEST(a_value_of_any_length_is_refused_with_its_cause_and_remedy)
{
    fprintf(capture(), "load=%0*dx", 30000, 0);
    assert_refused(printed(), "0x is not a number\n  Use 0 to 6");
    assert_contains(torus_last_error(), "load = 000");
    fprintf(capture(), "trace=%0*d", PATH_MAX, 0);
    assert_refused(printed(), "trace is not a path of one line and under 4096 bytes");
    assert_refused("traffic=random", "traffic = random is not a pattern");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_hardware_is_that_of_the_spec),
        cmocka_unit_test(a_preset_gives_way_to_a_setting_whichever_comes_first),
        cmocka_unit_test(values_reach_the_fields_that_they_name),
        cmocka_unit_test(the_model_is_checked_quickly_and_the_rtl_in_full),
        cmocka_unit_test(
            the_warmup_is_twenty_idle_crossings_rounded_up_and_the_window_five_warmups),
        cmocka_unit_test(every_number_takes_its_limits_and_nothing_beyond_them),
        cmocka_unit_test(no_list_of_choices_is_cut_short),
        cmocka_unit_test(a_bad_value_is_refused_with_the_good_ones),
        cmocka_unit_test(an_unknown_key_gets_the_nearest_name_if_one_is_near),
        cmocka_unit_test(contradictions_are_refused),
        cmocka_unit_test(a_pattern_must_fit_the_shape),
        cmocka_unit_test(the_settings_page_has_the_rows_of_the_table_and_no_others),
        cmocka_unit_test(what_the_hardware_cannot_carry_is_refused_by_its_setting),
        cmocka_unit_test(the_default_shape_and_packet_follow_the_hardware),
        cmocka_unit_test(the_preset_bgl_is_ibms_machine),
        cmocka_unit_test(a_policy_brings_the_routing_and_the_classes_that_fit_it),
        cmocka_unit_test(a_policy_must_fit_the_vcs_and_the_engine),
        cmocka_unit_test(work_must_fit_the_router),
        cmocka_unit_test(faults_add_up_and_a_link_counts_once_by_either_end),
        cmocka_unit_test(a_fault_must_be_a_part_of_the_network),
        cmocka_unit_test(the_warmup_lets_a_hot_spots_congestion_reach_its_background),
        cmocka_unit_test(cells_and_their_timing_go_with_asic_only_and_an_fpga_is_not_simulated),
        cmocka_unit_test(an_all_to_all_has_at_most_1e18_packets),
        cmocka_unit_test(a_value_of_any_length_is_refused_with_its_cause_and_remedy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
