/* Reads the text of a value change dump, as IEEE 1364 has it in clause 18. */
#ifndef TORUS_TESTS_TB_LANES_VCD_H
#define TORUS_TESTS_TB_LANES_VCD_H

#include <stdint.h>

/* Of a signal such as "torus_node.u_regs.error_o", which must be known at that time. */
uint64_t vcd_value(const char *vcd, const char *name, long time);

struct vcd_span {
    long first, last;
};

struct vcd_span vcd_times(const char *vcd);

#endif
