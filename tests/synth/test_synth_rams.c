/* The RAMs' area and time: estimated, as flip-flops, and from macros. */
#include <stdlib.h>

#include "synth/liberty.h"
#include "synth/ram_cost.h"
#include "tests/synth/stub.h"

#define DEEP "link_bytes=1 buffer_tokens=64 "

/* The smallest of osu018. */
enum { NAND = 24, FLIP_FLOP = 96 };

/* A write port and a read port, in ps and fF. Data come after 2 ns and 10 ps for each fF. */
static const char macro_text[] =
    "library (ram) { time_unit : \"1ps\"; capacitive_load_unit (1, ff);\n"
    "lu_table_template (by_load) { variable_1 : total_output_net_capacitance;\n"
    "  index_1 (\"0, 100\"); }\n"
    "cell (ram_64x4) { area : 10000; memory () { address_width : 6; word_width : 4; }\n"
    "  pin (CK) { direction : input; }\n"
    "  pin (WE) { direction : input; capacitance : 3; timing () { related_pin : CK;\n"
    "    timing_type : setup_rising; rise_constraint (scalar) { values (\"300\"); } } }\n"
    "  bus (WA) { direction : input; }\n"
    "  bus (RA) { direction : input; pin (RA[5:0]) { timing () { related_pin : CK;\n"
    "    timing_type : setup_rising; fall_constraint (scalar) { values (\"-100\"); } } } }\n"
    "  bus (D) { direction : input; memory_write () { address : WA; clocked_on : CK; }\n"
    "    timing () { related_pin : CK; timing_type : setup_rising;\n"
    "      rise_constraint (scalar) { values (\"200\"); } } }\n"
    "  bus (Q) { direction : output; memory_read () { address : RA; }\n"
    "    timing () { related_pin : CK; timing_type : rising_edge;\n"
    "      cell_rise (by_load) { values (\"2000, 3000\"); } } } } }\n";

static void put_macro(const char *old, const char *new)
{
    put_edited("ram.lib", macro_text, old, new);
}

static void edit_macro(const char *old, const char *new)
{
    put_edited("ram.lib", text_of("ram.lib"), old, new);
}

static torus_status read_macro(struct macro *macro)
{
    struct settings settings = settings_of("ram_liberty=ram.lib");
    struct macros macros = {0};
    torus_status status = macros_read(&macros, &settings.synth.ram_liberty);
    *macro = macros.count > 0 ? macros.list[0] : (struct macro){0};
    free(macros.list);
    return status;
}

TEST(a_macro_is_read_in_its_own_units_from_its_buses_and_their_pins)
{
    struct macro macro;
    put_macro("", "");
    assert_ok(read_macro(&macro));
    assert_true(macro.depth == 64 && macro.width == 4 && macro.area == 10000);
    for (int point = 0; point < TABLE_POINTS; point++)
        assert_float_equal(macro.timing.access[RISING_EDGE][point], (2 + 10 * point_load_pf(point)),
                           1e-6);
    assert_float_equal(macro.timing.setup[RAM_ADDRESS][0], -0.1, 1e-6);
    assert_float_equal(macro.timing.setup[RAM_DATA][0], 0.2, 1e-6);
    assert_float_equal(macro.timing.setup[RAM_ENABLE][0], 0.3, 1e-6);
    assert_float_equal(macro.timing.input_load_pf[RAM_ENABLE], 0.003, 1e-9);

    put_macro("ram_64x4", "sky130_4x48");
    assert_ok(read_macro(&macro));
    assert_int_equal(macro.depth, 48);
}

TEST(a_macro_that_cannot_stand_for_the_ram_is_refused_with_the_reason)
{
    static const char *const cases[][3] = {
        {"address : RA", "address : WA", "has a single port"},
        {"bus (Q) {", "bus (BIST_D) { memory_write () { address : RA; } } bus (Q) {",
         "has a single port"},
        {"memory_write", "other", "has no write port"},
        {"memory_read", "other", "has no read port"},
        {"memory ()", "other ()", "has no group `memory`"},
        {"area : 10000;", "", "has no area"},
        {"rising_edge", "combinational", "has no delay from a clock edge"},
        {"setup_rising", "setup_falling", "samples its inputs on the falling edge"},
        {"2000, 3000", "2000", "has a timing table whose values do not fit"}};
    for (size_t at = 0; at < sizeof cases / sizeof *cases; at++) {
        put_macro(cases[at][0], cases[at][1]);
        assert_fails(read_macro(&(struct macro){0}), TORUS_BAD_INPUT, cases[at][2]);
        assert_contains(torus_last_error(), "ram.lib:4: the macro ram_64x4 ");
    }

    /* Two ports that can each read and write. */
    put_macro("bus (Q) {", "bus (D2) { memory_write () { address : RA; } }\n"
                           "bus (Q2) { memory_read () { address : WA; } } bus (Q) {");
    assert_ok(read_macro(&(struct macro){0}));
    plant("", "");
    assert_refused("ram_liberty=none.lib", "cannot read none.lib");
}

/* With a NAND gate of area 1 and delay 0.1, a multiplexer costs 3 a bit, and a bank 4 + 6. */
static struct ram_cost tile(int depth, int width, int uses[3])
{
    struct cell_type cells[] = {
        {"DFF", CELL_FLIP_FLOP, .area = 4},
        {"NAND", CELL_GATE, {"A", "B"}, {{"Y", ~(TRUTH_A & TRUTH_B)}}, .area = 1}};
    struct macro list[] = {
        {"64x32", 64, 32, 1000, {.access[RISING_EDGE] = {1}, .input_load_pf = {1, 1, 1}}},
        {"256x32", 256, 32, 2050, {.access[RISING_EDGE] = {2}, .input_load_pf = {1, 1, 1}}},
        {"256x8", 256, 8, 700, {.access[RISING_EDGE] = {3}, .input_load_pf = {1, 1, 1}}}};
    struct ram_cost cost;
    memset(uses, 0, 3 * sizeof *uses);
    assert_ok(ram_of_macros((struct ram_shape){depth, width},
                            &(struct library){cells, 2, .gate_delay_ns = 0.1},
                            &(struct macros){list, 3, 0}, &cost, uses));
    return cost;
}

TEST(the_tiling_has_the_least_area_with_its_multiplexers)
{
    static const struct {
        int depth, width, uses[3];
        double area, access;
    } cases[] = {{1, 1, {0, 0, 1}, 700, 3},
                 {64, 32, {1, 0, 0}, 1000, 1},
                 /* Two banks of 64 words would be smaller, but for their multiplexer. */
                 {128, 32, {0, 1, 0}, 2050, 2},
                 {128, 65, {0, 2, 1}, 2 * 2050 + 700, 3},
                 {320, 32, {1, 1, 0}, 2050 + 1000 + 3 * 32 + 10, 2 + 0.15},
                 {1024, 8, {0, 0, 4}, 4 * 700 + 3 * (3 * 8 + 10), 3 + 2 * 0.15}};
    int uses[3];
    for (size_t at = 0; at < sizeof cases / sizeof *cases; at++) {
        struct ram_cost cost = tile(cases[at].depth, cases[at].width, uses);
        assert_memory_equal(uses, cases[at].uses, sizeof uses);
        assert_float_equal(cost.area, cases[at].area, 1e-6);
        assert_float_equal(cost.timing.access[RISING_EDGE][0], cases[at].access, 1e-6);
    }
    /* Two banks of two: an address goes to all four macros, and a bit of data to two. */
    struct ram_timing timing = tile(512, 64, uses).timing;
    assert_true(timing.input_load_pf[RAM_ADDRESS] == 4 && timing.input_load_pf[RAM_DATA] == 2);
    assert_float_equal(timing.setup[RAM_ADDRESS][0], 0.1, 1e-6);
}

/* At a load of 4 x 2 fF the slew is 40 ps. The delay is then 10 + 5 x 8 + 40 / 2 ps rising, and
 * 30 ps falling. */
TEST(the_gate_delay_is_that_of_the_smallest_nand_when_it_drives_four)
{
    static const char text[] =
        "library (x) { time_unit : 1ps; capacitive_load_unit (1, ff);\n"
        "lu_table_template (t) { variable_1 : total_output_net_capacitance; index_1 (\"0, 10\");\n"
        "  variable_2 : input_net_transition; index_2 (\"0, 100\"); }\n"
        "cell (NAND) { area : 1; pin (A, B) { direction : input; capacitance : 2; }\n"
        "  pin (Y) { direction : output; function : !(A & B); timing () {\n"
        "    cell_rise (t) { values (\"10, 60\", \"60, 110\"); }\n"
        "    cell_fall (scalar) { values (30); }\n"
        "    rise_transition (t) { values (\"0, 0\", \"50, 50\"); }\n"
        "    fall_transition (t) { index_1 (\"2, 4\"); values (\"10, 10\", \"20, 20\"); } } } } }";
    struct liberty file;
    struct library library;
    assert_ok(liberty_parse("x.lib", strdup(text), &file));
    assert_fails(liberty_read_cells(&file, 1, &library), TORUS_BAD_INPUT, "has no flip-flop");
    assert_float_equal(library.gate_delay_ns, ((0.070 + 0.030) / 2), 1e-6);
    free(library.types);
    liberty_release(&file);
}

static double flip_flop_area(int depth, int width)
{
    return (depth + 1) * width * (FLIP_FLOP + 4.8 * NAND);
}

static double last_figure(const char *path)
{
    return json_figure_at(printed(), path);
}

/* The RAMs are two of 64 x 8, and one of 16 x 2. */
TEST(by_default_the_totals_have_an_estimate_of_each_ram_or_its_flip_flops)
{
    plant("", "");
    double rams = 2 * 8 * (1.8 * 64 + 300) * NAND + flip_flop_area(16, 2);
    double logic = synth_figure(DEEP, "area_um2");
    assert_float_equal(last_figure("ram_area_um2"), rams, 0.1);
    assert_float_equal(last_figure("total_area_um2"), (logic + rams), 0.1);
    assert_json_has(printed(), "{'ram_source': 'estimate', 'ram_macros': {}}");
    assert_lists("rams", "g_bank[*].u_ram", "{'built_from': 'estimate'}");
    assert_lists("rams", "u_flags", "{'built_from': 'flip_flops'}");

    /* The longest path starts at a RAM. A NAND2X1 takes 0.1 to 0.15 ns to drive four. */
    double access = last_figure("period_ns") - last_figure("logic_period_ns");
    assert_true(access > 31 * 0.1 && access < 31 * 0.15);

    assert_ok(synth(DEEP, false));
    char line[64];
    snprintf(line, sizeof line, "\n\n  total area     %.3g mm2", (logic + rams) / 1e6);
    assert_contains(printed(), line);
}

TEST(macros_give_the_area_and_their_arcs_the_period)
{
    plant("", "");
    put_macro("2000, 3000", "2000, 2000");
    double logic = synth_figure(DEEP "ram_liberty=ram.lib", "logic_period_ns");
    assert_float_equal(last_figure("ram_area_um2"), (4 * 10000 + flip_flop_area(16, 2)), 0.1);
    assert_float_equal(last_figure("period_ns"), (logic + 2), 0.002);
    assert_json_has(printed(), "{'ram_source': 'macros', 'ram_macros': {'ram_64x4': 4}}");
    assert_ok(synth(DEEP "ram_liberty=ram.lib", false));
    assert_contains(printed(), "20000 um2 each, as 2 x ram_64x4; access 2.00 ns, set-up 0.30 ns");

    /* The same path in half of the cycle. */
    edit_macro("rising_edge", "falling_edge");
    assert_float_equal(synth_figure(DEEP "ram_liberty=ram.lib", "period_ns"), (2 * (logic + 2)),
                       0.004);
    assert_contains(printed(), "\"from\": \"g_bank[");
    assert_float_equal(synth_figure(DEEP "ram_liberty=ram.lib ram_access_ns=3", "period_ns"),
                       (logic + 3), 0.002);

    /* The data come from a flip-flop and an inverter, in under 0.5 ns. */
    put_macro("values (\"200\")", "values (\"20000\")");
    assert_float_equal(synth_figure(DEEP "ram_liberty=ram.lib", "period_ns"), 20.25, 0.25);
    assert_contains(printed(), "u_ram.data_i[");

    put_macro("pin (CK) {", "pin (CK) { timing () { timing_type : minimum_period;\n"
                            "rise_constraint (scalar) { values (\"9000\"); } }");
    assert_ok(synth(DEEP "ram_liberty=ram.lib", false));
    assert_contains(printed(), "9.00 ns (111 MHz), which is a RAM macro's minimum period");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_macro_is_read_in_its_own_units_from_its_buses_and_their_pins),
        SCRATCH_TEST(a_macro_that_cannot_stand_for_the_ram_is_refused_with_the_reason),
        cmocka_unit_test(the_tiling_has_the_least_area_with_its_multiplexers),
        cmocka_unit_test(the_gate_delay_is_that_of_the_smallest_nand_when_it_drives_four),
        SCRATCH_TEST(by_default_the_totals_have_an_estimate_of_each_ram_or_its_flip_flops),
        SCRATCH_TEST(macros_give_the_area_and_their_arcs_the_period),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
