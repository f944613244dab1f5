/* The waveform of one lane, of a circuit whose values have a formula. */
#include "tests/tb/lanes/small_node.h"
#include "tests/tb/lanes/vcd.h"

/* Scopes whose names begin alike, one in another, and a signal between them in the alphabet. */
static const char body[] = "wire [7:0] total, u_a_x;\n"
                           "outer u_a (.clk_i, .step_i(reg_address_i), .total_o(total));\n"
                           "counter u_ab (.clk_i, .step_i(8'd1), .count_q(u_a_x));\n"
                           "assign outputs = {u_a_x, total};\n";
static const char modules[] =
    "module counter (input wire clk_i, input wire [7:0] step_i, output logic [7:0] count_q);\n"
    "  initial count_q = 0;\n"
    "  always_ff @(posedge clk_i) count_q <= count_q + step_i;\n"
    "endmodule\n"
    "module outer (input wire clk_i, input wire [7:0] step_i, output wire [7:0] total_o);\n"
    "  wire [7:0] sum;\n"
    "  counter u_sum (.clk_i, .step_i, .count_q(sum));\n"
    "  assign total_o = sum ^ step_i;\n"
    "endmodule\n";

enum { FIRST_CYCLE = 3, CYCLES = 9, CYCLE_NS = 10 };

static uint8_t step_of(int router, int cycle)
{
    return (uint8_t)(router + cycle);
}

/* Of the steps before this cycle. */
static uint8_t sum_of(int router, int cycle)
{
    return (uint8_t)(router * cycle + cycle * (cycle - 1) / 2);
}

static void dump(const struct lanes *lanes, int shown)
{
    struct rig rig = rig_new(&lanes->engine, shown + 3, 1);
    for (int cycle = 0; cycle < CYCLES; cycle++) {
        if (cycle == FIRST_CYCLE)
            lanes->engine.start_waveform(rig.routers, &(struct shown_router){.router = shown}, 1,
                                         cycle, "node.vcd");
        for (int router = 0; router < rig.count; router++)
            rig.inputs[router].reg_address = step_of(router, cycle);
        rig_tick(rig);
    }
    rig_free(rig);
}

/* State changes at the rising edge, and inputs at the falling one. */
static void expect_waveform(const char *vcd, int router)
{
    assert_int_equal(vcd_times(vcd).first, FIRST_CYCLE * CYCLE_NS);
    assert_int_equal(vcd_times(vcd).last, CYCLES * CYCLE_NS);
    for (int time = FIRST_CYCLE * CYCLE_NS; time <= CYCLES * CYCLE_NS; time++) {
        int cycle = time / CYCLE_NS;
        bool is_high = time % CYCLE_NS < CYCLE_NS / 2;
        uint8_t step = step_of(router, cycle - is_high);
        uint8_t sum = sum_of(router, cycle);
        assert_int_equal(vcd_value(vcd, "torus_node.clk_i", time), is_high);
        assert_int_equal(vcd_value(vcd, "torus_node.reg_address_i", time), step);
        assert_int_equal(vcd_value(vcd, "torus_node.u_a.u_sum.count_q", time), sum);
        assert_int_equal(vcd_value(vcd, "torus_node.u_a.total_o", time), sum ^ step);
        assert_int_equal(vcd_value(vcd, "torus_node.u_a_x", time), cycle);
        assert_int_equal(vcd_value(vcd, "torus_node.u_ab.count_q", time), cycle);
        assert_int_equal(vcd_value(vcd, "torus_node.reg_data_o", time), cycle << 8 | (sum ^ step));
    }
}

TEST(it_shows_one_router_at_each_edge_of_the_clock)
{
    put_node(body, modules);
    struct lanes *lanes = node_in_lanes("generic");
    for (int at = 0; (lanes->kernel = kernel_at(at)); at++) {
        const int routers[] = {0, 77, lanes->kernel->lanes + 5};
        for (size_t choice = 0; choice < sizeof routers / sizeof *routers; choice++) {
            dump(lanes, routers[choice]);
            expect_waveform(text_of("node.vcd"), routers[choice]);
        }
    }
    lanes_free(lanes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {SCRATCH_TEST(it_shows_one_router_at_each_edge_of_the_clock)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
