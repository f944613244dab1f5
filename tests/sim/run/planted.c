#include "tests/sim/run/planted.h"

#include <stdlib.h>

#define BUG(number) "(torus_pkg::bug == " #number ")"

void switch_on(enum bug bug)
{
    char number[8];
    snprintf(number, sizeof number, "%d", bug);
    setenv("TORUS_BUG", number, 1);
}

int plant_bugs(void **state)
{
    enter_scratch(state);
    put_rtl("my rtl");
    edit_file("my rtl/torus_tokens.sv", "escape_level_o = level[1:0];",
              "escape_level_o = {level[1] || (level[0] && " BUG(1) "), level[0]};");
    edit_file("my rtl/torus_token_counter.sv", "CountBits'(refund_i)",
              "CountBits'(refund_i) - CountBits'(refund_i != 0 && " BUG(2) ")");
    edit_file("my rtl/torus_output.sv", "~(port_i & ",
              "~((port_i[2] && " BUG(3) " ? 6'b0 : port_i) & ");
    edit_file("my rtl/torus_output.sv", "link_data_d = crossing;",
              "link_data_d = crossing ^ (port_i[2] && beat[2] && " BUG(4) " ? 64'h100 : 0);");
    edit_file("my rtl/torus_arbiter.sv",
              "? ranks_higher :", "? ranks_higher : (Ranking == 0 && " BUG(5) ") ||");
    edit_file("my rtl/torus_router.sv", "6'(free_to_choose)",
              "6'(free_to_choose) & ~{3'b0, " BUG(6) ", 2'b0}");
    edit_file("my rtl/torus_regs.sv", "endmodule",
              "always_ff @(posedge clk_i) if (!rst_i) never_polls_200: "
              "assert (!(" BUG(7) " && address_i == 200));\n"
                                  "logic [31:0] never_reset_q;\n"
                                  "always_ff @(posedge clk_i) if (write_i && address_i == 99) "
                                  "never_reset_q <= data_i;\n"
                                  "endmodule");
    edit_file("my rtl/torus_regs.sv", "errors_q != '0;",
              "errors_q != '0 || (read_i && never_reset_q != 0 && " BUG(8) ");");
    edit_file("my rtl/torus_regs.sv", "(errors_q & ~cleared)",
              "(errors_q & ~(" BUG(9) " ? 13'b0 : cleared))");
    edit_file("my rtl/torus_regs.sv", "errors_q <= '0;",
              "errors_q <= " BUG(10) " && was_reset_q ? errors_q : '0;");
    edit_file("my rtl/torus_regs.sv", "logic [23:0] period;",
              "logic [23:0] period;\nlogic was_reset_q = 0;\n"
              "always_ff @(posedge clk_i) if (rst_i) was_reset_q <= 1;");
    edit_file("my rtl/cover/torus_regs.svh", "`COVER(l2_framing,",
              "`COVER(z9_never, address_i == 1 && address_i == 2)\n`COVER(l2_framing,");
    edit_file("my rtl/torus_pkg.sv", "package torus_pkg;",
              "package torus_pkg;\nint bug = $c32(\"std::atoi(std::getenv(\\\"TORUS_BUG\\\"))\");");
    switch_on(NO_BUG);
    return 0;
}
