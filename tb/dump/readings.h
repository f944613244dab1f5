/* Chooses which inputs change before a clock edge in its time step. A bench in Verilog changes them
 * after it, but one in C++ may set them and the clock, and then evaluate. */
#ifndef TORUS_TB_DUMP_READINGS_H
#define TORUS_TB_DUMP_READINGS_H

#include "tb/dump/replay.h"

struct readings {
    struct replay *chosen;
    struct replay *other; /* one that gets further, but might do so by a router's fault; or NULL */
    bool is_untried;      /* another might, but the dump cannot be read again */
};

/* Release them even if this fails. */
torus_status readings_try(const struct dump_request *request, struct readings *readings);
void readings_release(struct readings *readings);

#endif
