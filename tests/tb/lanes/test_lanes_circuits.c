/* Random circuits, RAMs and assertions in one torus_node, in lanes and in Verilator. */
#include <stdlib.h>

#include "model/common/ports.h"
#include "tb/verilator/plugin.h"
#include "tests/tb/lanes/random_circuit.h"
#include "tests/tb/lanes/small_node.h"
#include "util/text.h"

/* No kernel's last block is whole. */
enum { ROUTERS = MAX_LANES + 37, RESET_CYCLES = 48, CYCLES = 150, SEED = 7 };

/* Of node/rams.sv and node/assertions.sv. */
enum { PLAIN_RAMS = 8, ASSERTIONS = 6 };
static const uint32_t first_failing_word = 0xbad00000;

/* reg_data_o shows state that nothing sets: flip-flops in its low half, a RAM in its high one. */
static const char fixed_body[] =
    "logic [15:0] unset_q;\n"
    "always_ff @(posedge clk_i) unset_q <= {unset_q[14:0], unset_q[15]};\n"
    "assign outputs[15:0] = unset_q;\n"
    "rams u_rams (.clk_i, .rst_i, .sweep_i(reg_address_i[3:0]), .random_i(inputs[199:0]),\n"
    "             .never_written_o(outputs[31:16]), .read_o(outputs[331:32]));\n"
    "assertions u_assertions (.clk_i, .word_i(reg_data_i));\n";
enum { FIXED_OUTPUTS = 332 };

static struct hardware hardware;
static const struct rtl_engine *verilator;
static struct lanes *gates;

static int build_both(void **state)
{
    enter_scratch(state);
    FILE *body = capture();
    fputs(fixed_body, body);
    for (int first = FIXED_OUTPUTS; first < OUTPUT_BITS; first += CIRCUIT_OUTPUTS)
        write_random_circuit((uint64_t)first, first, body);
    put_node(printed(), "");
    put_file(NODE_FOLDER "/torus.f", "assertions.sv\nrams.sv\ntorus_node.sv\n");
    put_file(NODE_FOLDER "/rams.sv", text_of(NODE_FILES "rams.sv"));
    put_file(NODE_FOLDER "/assertions.sv", text_of(NODE_FILES "assertions.sv"));

    hardware = node_settings("generic").network.hardware;
    gates = node_in_lanes("generic");
    struct rtl_sources *sources = NULL;
    assert_ok(rtl_sources_read(NODE_FOLDER, &sources));
    assert_ok(plugin_load(&(struct plugin_recipe){sources, &hardware, PLUGIN_FAST}, &verilator));
    rtl_sources_free(sources);
    return 0;
}

static int free_gates(void **state)
{
    lanes_free(gates);
    return leave_scratch(state);
}

static struct lanes with_kernel(const struct lanes *lanes, const struct kernel *kernel)
{
    struct lanes copy = *lanes;
    copy.kernel = kernel;
    return copy;
}

static struct input_pins random_inputs(int router, int cycle)
{
    struct input_pins pins = {0};
    uint64_t draws = (uint64_t)cycle * sizeof pins;
    for (int number = 0; number < INPUT_PORTS; number++) {
        struct pin_port port = input_port(&hardware, number);
        uint8_t *byte = (uint8_t *)&pins + port.offset;
        for (int bits = port.elements * port.bits; bits > 0; bits -= 8)
            *byte++ = (uint8_t)(power_up_word((uint64_t)router, draws++) &
                                (bits < 8 ? (1U << bits) - 1 : UINT8_MAX));
    }
    pins.rst = cycle < RESET_CYCLES || pins.reg_address < 8;
    pins.reg_address = (uint8_t)cycle;
    return pins;
}

static void tick_randomly(struct rig rig, int cycle)
{
    for (int router = 0; router < rig.count; router++)
        rig.inputs[router] = random_inputs(router, cycle);
    struct rtl_stop stop = rig_tick(rig);
    if (stop.reason)
        fail_msg("%s, cycle %d, router %d: %s", rig.engine->name, cycle, stop.router, stop.reason);
}

static void expect_same_pins(const struct output_pins *expected, const struct output_pins *found,
                             int cycle, int router)
{
    for (int number = 0; number < OUTPUT_PORTS; number++) {
        struct pin_port port = output_port(&hardware, number);
        const uint8_t *left = (const uint8_t *)expected + port.offset;
        const uint8_t *right = (const uint8_t *)found + port.offset;
        for (size_t at = 0; at < pin_port_bytes(&port); at++)
            if (left[at] != right[at])
                fail_msg("cycle %d, router %d: byte %zu of %s is %02x, not %02x", cycle, router, at,
                         port.name, right[at], left[at]);
    }
    assert_memory_equal(expected, found, sizeof *found);
}

/* Verilator draws another state at power-up. */
static void expect_lockstep_with(const struct rtl_engine *reference, const struct lanes *lanes,
                                 int count)
{
    struct rig expected = rig_new(reference, count, SEED);
    struct rig found = rig_new(&lanes->engine, count, SEED);
    for (int cycle = 0; cycle < CYCLES; cycle++) {
        tick_randomly(expected, cycle);
        tick_randomly(found, cycle);
        for (int router = 0; router < count; router++) {
            if (reference == verilator)
                expected.outputs[router].reg_data = found.outputs[router].reg_data;
            expect_same_pins(&expected.outputs[router], &found.outputs[router], cycle, router);
        }
    }
    rig_free(expected);
    rig_free(found);
}

TEST(generic_gates_agree_with_verilator)
{
    expect_lockstep_with(verilator, gates, ROUTERS);
}

TEST(standard_cells_agree_with_verilator)
{
    struct lanes *cells = node_in_lanes("asic");
    expect_lockstep_with(verilator, cells, ROUTERS);
    lanes_free(cells);
}

TEST(only_the_write_through_ram_is_made_of_flip_flops)
{
    assert_int_equal(ITEM_COUNT(struct ram, gates->program.rams), PLAIN_RAMS);
}

TEST(all_kernels_agree_from_the_same_state_at_power_up)
{
    for (int at = 0; kernel_at(at); at++) {
        struct lanes lanes = with_kernel(gates, kernel_at(at));
        assert_int_equal(lanes.engine.batch(&lanes.engine), kernel_at(at)->lanes);
        expect_lockstep_with(&gates->engine, &lanes, ROUTERS);
        expect_lockstep_with(&gates->engine, &lanes, 1);
    }
}

/* A fair coin comes up in a third to two thirds of 549 throws, but for one chance in 10^14. */
static void expect_fair(const uint32_t words[ROUTERS])
{
    for (int bit = 0; bit < 32; bit++) {
        int ones = 0;
        for (int router = 0; router < ROUTERS; router++)
            ones += (int)(words[router] >> bit & 1);
        assert_in_range(ones, ROUTERS / 3, 2 * ROUTERS / 3);
    }
}

TEST(state_starts_random_and_differs_between_routers_and_seeds)
{
    struct rig rig = rig_new(&gates->engine, ROUTERS, SEED);
    struct rig other = rig_new(&gates->engine, ROUTERS, SEED + 1);
    tick_randomly(rig, 0);
    tick_randomly(other, 0);
    uint32_t words[ROUTERS];
    uint32_t changes[ROUTERS];
    for (int router = 0; router < ROUTERS; router++) {
        words[router] = rig.outputs[router].reg_data;
        changes[router] = words[router] ^ other.outputs[router].reg_data;
        for (int before = 0; before < router; before++)
            assert_int_not_equal(words[before], words[router]);
    }
    expect_fair(words);
    expect_fair(changes);
    rig_free(rig);
    rig_free(other);
}

/* The next edge finds all assertions true again. */
static struct rtl_stop break_assertion(struct rig rig, int router, int assertion)
{
    rig.inputs[router].reg_data = first_failing_word + (uint32_t)assertion;
    struct rtl_stop stop = rig_tick(rig);
    rig.inputs[router].reg_data = 0;
    assert_null(rig_tick(rig).reason);
    if (!stop.reason)
        fail_msg("%s misses assertion %d in router %d", rig.engine->name, assertion, router);
    return stop;
}

TEST(each_assertion_is_reported_as_verilator_reports_it)
{
    struct rig expected = rig_new(verilator, 1, SEED);
    struct rig found = rig_new(&gates->engine, 1, SEED);
    assert_null(rig_tick(expected).reason);
    assert_null(rig_tick(found).reason);
    for (int assertion = 0; assertion < ASSERTIONS; assertion++) {
        /* Verilator has a scope above torus_node, and a few words after the name. */
        char line[100];
        char name[100];
        assert_int_equal(sscanf(break_assertion(expected, 0, assertion).reason,
                                "%99s Assertion failed in TOP.%99[^:]", line, name),
                         2);
        assert_string_equal(break_assertion(found, 0, assertion).reason,
                            phrase_of("%s Assertion failed in %s", line, name).text);
    }
    rig_free(expected);
    rig_free(found);
}

TEST(an_assertion_is_blamed_on_its_router_in_each_lane_of_each_kernel)
{
    for (int at = 0; kernel_at(at); at++) {
        struct lanes lanes = with_kernel(gates, kernel_at(at));
        struct rig rig = rig_new(&lanes.engine, kernel_at(at)->lanes + 3, SEED);
        for (int router = 0; router < rig.count; router++)
            assert_int_equal(break_assertion(rig, router, router % ASSERTIONS).router, router);
        rig_free(rig);
    }
}

enum { SHARED_RUNS = 40 };

/* Networks of many sizes and lengths, so that lanes are freed and taken again out of order. One is
 * too large for any block. Gives a hash of all outputs. */
static uint64_t run_network(const struct rtl_engine *engine, int run)
{
    struct rig rig = rig_new(engine, run == 5 ? ROUTERS : 1 + run * 7 % 50, (uint64_t)run);
    uint64_t hash = 0;
    for (int cycle = 0; cycle < 3 + run * 5 % 11; cycle++) {
        tick_randomly(rig, cycle);
        hash = hash_bytes(rig.outputs, (size_t)rig.count * sizeof *rig.outputs, hash);
    }
    assert_int_equal(break_assertion(rig, run % rig.count, 0).router, run % rig.count);
    rig_free(rig);
    return hash;
}

struct shared_runs {
    int next, running, most_running;
    uint64_t hashes[SHARED_RUNS];
};

static void run_networks(const struct rtl_engine *engine, void *context)
{
    struct shared_runs *runs = context;
    while (runs->next < SHARED_RUNS) {
        int run = runs->next++;
        if (++runs->running > runs->most_running)
            runs->most_running = runs->running;
        runs->hashes[run] = run_network(engine, run);
        runs->running--;
    }
}

TEST(networks_that_share_the_lanes_run_as_each_does_alone)
{
    for (int at = 0; kernel_at(at); at++) {
        struct lanes lanes = with_kernel(gates, kernel_at(at));
        struct shared_runs runs = {0};
        lanes_share(&lanes, run_networks, &runs);
        assert_true(runs.most_running > 2);
        for (int run = 0; run < SHARED_RUNS; run++)
            assert_int_equal(runs.hashes[run], run_network(&gates->engine, run));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(generic_gates_agree_with_verilator),
        cmocka_unit_test(standard_cells_agree_with_verilator),
        cmocka_unit_test(only_the_write_through_ram_is_made_of_flip_flops),
        cmocka_unit_test(all_kernels_agree_from_the_same_state_at_power_up),
        cmocka_unit_test(state_starts_random_and_differs_between_routers_and_seeds),
        cmocka_unit_test(each_assertion_is_reported_as_verilator_reports_it),
        cmocka_unit_test(an_assertion_is_blamed_on_its_router_in_each_lane_of_each_kernel),
        cmocka_unit_test(networks_that_share_the_lanes_run_as_each_does_alone),
    };
    return cmocka_run_group_tests(tests, build_both, free_gates);
}
