/* RTL that cannot be simulated in lanes is refused, by its name and line. */
#include "tests/support/runs.h"
#include "tests/tb/lanes/small_node.h"

#define RUN "cosim --rtl " NODE_FOLDER " --link-bytes 4 --dims 2 --netlist on --waveform none "

/* The case is on the second line. */
#define BODY(text) "logic a, b; assign outputs = a;\n" text "\n"

#define RAM_BODY(clock)                                                                            \
    BODY("torus_ram u_ram (.clk_i(" clock "), .at(rst_i), .d(reg_read_i), .q(a));")
#define RAM_HEAD                                                                                   \
    "module torus_ram #(parameter int Width = 1, Depth = 2) (input clk_i, at, d, output logic "    \
    "q);\n"
#define RAM(text) RAM_HEAD text "\nendmodule\n"
#define PLAIN_RAM                                                                                  \
    RAM("logic [0:0] words[2]; always_ff @(posedge clk_i) begin words[at] <= d; q <= words[at]; "  \
        "end")

struct refusal {
    const char *body, *modules;
    const char *says[3];
};

static void expect_refusal(const char *target, const char *const says[3])
{
    struct outcome outcome = torus(TORUS_BAD_INPUT, RUN "--target %s", target);
    for (int at = 0; at < 3 && says[at]; at++)
        assert_contains(outcome.err, says[at]);
    assert_string_equal(outcome.out, "");
}

#define EXPECT_REFUSALS(cases) expect_refusals(cases, sizeof(cases) / sizeof *(cases))

static void expect_refusals(const struct refusal *cases, size_t count)
{
    for (const struct refusal *refusal = cases; refusal < cases + count; refusal++) {
        put_node(refusal->body, refusal->modules);
        expect_refusal("generic", refusal->says);
        expect_refusal("asic", refusal->says);
    }
}

TEST(a_second_clock)
{
    static const struct refusal cases[] = {
        {BODY("always_ff @(posedge reg_read_i) a <= rst_i;"),
         "",
         {"node/body.svh:2: a has a second clock", "--netlist off"}},
        {BODY("always_ff @(negedge clk_i) a <= rst_i;"), "", {"body.svh:2: a has a second clock"}},
        {BODY("assign b = clk_i & reg_read_i; always_ff @(posedge b) a <= rst_i;"),
         "",
         {"body.svh:2: a has a second clock"}},
        {BODY("always_ff @(posedge clk_i) b <= !b;\nalways_ff @(posedge b) a <= rst_i;"),
         "",
         {"body.svh:3: a has a second clock"}},
        {BODY("always_ff @(negedge clk_i or posedge rst_i) if (rst_i) a <= 0; else a <= !a;"),
         "",
         {"body.svh:2: a has a second clock"}},
        {BODY("always_ff @(posedge reg_read_i or posedge rst_i) if (rst_i) a <= 0; else a <= !a;"),
         "",
         {"body.svh:2: a has a second clock"}},
        {RAM_BODY("!clk_i"), PLAIN_RAM, {"modules.sv:2: u_ram.words has a second clock"}}};
    EXPECT_REFUSALS(cases);
}

TEST(the_clock_as_data)
{
    static const struct refusal cases[] = {
        {BODY("always_ff @(posedge clk_i) a <= rst_i ^ clk_i;"),
         "",
         {"body.svh:2: a takes the clock as data"}},
        {BODY("assign b = rst_i & !clk_i;\n"
              "always_ff @(posedge clk_i or posedge b) if (b) a <= 0; else a <= !a;"),
         "",
         {"body.svh:3: a takes the clock as data"}},
        {BODY("assign a = clk_i & rst_i;"),
         "",
         {"torus_node.sv:32: reg_data_o takes the clock as data"}}};
    EXPECT_REFUSALS(cases);
}

TEST(a_latch)
{
    static const struct refusal cases[] = {
        {BODY("always @* if (rst_i) a = reg_read_i;"), "", {"Latch", "\\a'", "node/body.svh:2"}},
        {RAM_BODY("clk_i"), RAM("always @* if (at) q = d;"), {"Latch", "\\q'", "modules.sv:2"}}};
    EXPECT_REFUSALS(cases);
}

/* Of the names that a loop has, any will do. */
TEST(a_combinational_loop)
{
    static const struct refusal cases[] = {
        {BODY("assign b = a ^ rst_i; assign a = b & reg_read_i;"),
         "",
         {"logic loop", "wire \\b", "node/body.svh:2"}},
        {"wire ring_a, ring_b; assign outputs = ring_a & reg_write_i; "
         "gate u_a (ring_a, rst_i, ring_b); gate u_b (ring_b, reg_read_i, ring_a);\n",
         "module gate (input ring_i, other_i, output ring_o); assign ring_o = ring_i ^ other_i;\n"
         "endmodule\n",
         {":1: ", "ring_", "is on a combinational loop"}},
        {"logic ring_q; wire ring_reset = ring_q & rst_i; assign outputs = ring_q & reg_write_i;\n"
         "always_ff @(posedge clk_i or posedge ring_reset)\n"
         "  if (ring_reset) ring_q <= 0; else ring_q <= reg_read_i;\n",
         "",
         {"body.svh:1: ring_", "is on a combinational loop"}}};
    EXPECT_REFUSALS(cases);
}

TEST(a_cell_that_is_not_known)
{
    static const struct refusal cases[] = {
        {BODY("assign a = $anyseq;"), "", {"body.svh:2: a cell has the type $anyseq"}},
        {BODY("box u_box (rst_i, a);"),
         "(* blackbox *) module box (input a, output y);\nendmodule\n",
         {"the module box is a black box"}},
        {RAM_BODY("clk_i"), RAM(""), {"u_ram has the type torus_ram"}}};
    EXPECT_REFUSALS(cases);
}

TEST(a_wire_without_just_one_driver)
{
    static const struct refusal cases[] = {
        {BODY("assign a = rst_i ? reg_read_i : 1'bz;"), "", {"tri-state", "node/body.svh:2"}},
        {BODY("bufif1 u_buffer (a, rst_i, reg_read_i);"), "", {"is a tri-state buffer"}},
        {BODY("assign a = !rst_i; assign a = !reg_read_i;"),
         "",
         {"conflicting drivers", "\\a", "node/body.svh:2"}},
        {BODY("assign a = rst_i; assign a = 0;"), "", {"conflicting drivers", "\\a"}},
        {BODY("assign a = b & rst_i;"), "", {"\\b is used but has no driver"}},
        {RAM_BODY("clk_i"),
         RAM("assign q = !at; assign q = !d;"),
         {"conflicting drivers", "\\q", "modules.sv:2"}}};
    EXPECT_REFUSALS(cases);
}

TEST(a_port_that_is_not_the_specs)
{
    static const struct {
        const char *old, *new, *says[3];
    } cases[] = {
        {"input wire clk_i,", "", {"has no input clk_i"}},
        {"input wire rst_i,", "", {"rst_i must be an input of width 1"}},
        {"input wire rst_i,", "inout wire rst_i,", {"rst_i must be an input"}},
        {"[7:0] reg_address_i",
         "[6:0] reg_address_i",
         {"reg_address_i must be an input of width 8"}},
        {"[31:0] reg_data_o", "[30:0] reg_data_o", {"reg_data_o must be an output of width 32"}}};
    for (size_t at = 0; at < sizeof cases / sizeof *cases; at++) {
        put_node("assign outputs = inputs;\n", "");
        edit_file(NODE_FOLDER "/torus_node.sv", cases[at].old, cases[at].new);
        expect_refusal("generic", cases[at].says);
    }
}

/* The node is no router, so a run of it ends in a mismatch. The second run is from the cache. */
TEST(assertions_that_yosys_cannot_read_are_left_out_with_a_note)
{
    put_node("assign outputs = 0;\nwatch u_watch (.clk_i, .rst_i);\n",
             "module watch (input clk_i, rst_i);\n"
             "`ifdef TORUS_ASSERT\n"
             "  assert property (@(posedge clk_i) rst_i |=> !rst_i);\n"
             "`endif\n"
             "endmodule\n");
    for (int run = 0; run < 2; run++) {
        struct outcome outcome = torus(TORUS_MISMATCH, RUN "--target generic");
        assert_contains(outcome.err, "the netlist has none of the RTL's assertions");
        assert_contains(outcome.err, "node/modules.sv:3");
    }
    put_node("assign outputs = 0;\n", "");
    assert_string_equal(torus(TORUS_MISMATCH, RUN "--target generic").err, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_second_clock),
        SCRATCH_TEST(the_clock_as_data),
        SCRATCH_TEST(a_latch),
        SCRATCH_TEST(a_combinational_loop),
        SCRATCH_TEST(a_cell_that_is_not_known),
        SCRATCH_TEST(a_wire_without_just_one_driver),
        SCRATCH_TEST(a_port_that_is_not_the_specs),
        SCRATCH_TEST(assertions_that_yosys_cannot_read_are_left_out_with_a_note),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
