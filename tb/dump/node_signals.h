/* The signals of torus_node that a dump may have, and where their values are kept. */
#ifndef TORUS_TB_DUMP_NODE_SIGNALS_H
#define TORUS_TB_DUMP_NODE_SIGNALS_H

#include "model/common/ports.h"
#include "tb/monitor/monitor.h"

/* The inputs, the outputs, the clock and the parameters, each in their own order. */
enum {
    FIRST_OUTPUT = INPUT_PORTS,
    CLOCK = FIRST_OUTPUT + OUTPUT_PORTS,
    FIRST_PARAMETER,
    PARAMETERS = 19,
    NODE_SIGNALS = FIRST_PARAMETER + PARAMETERS
};

struct node_values {
    struct sample sample;
    uint32_t parameters[PARAMETERS], unknown_parameters[PARAMETERS];
    uint8_t clock, unknown_clock;
};

struct node_signal {
    const char *name;
    size_t offset, unknown_offset; /* in struct node_values */
    int width;
};

/* Each signal is as wide in this as it can be. */
extern const struct hardware largest_hardware;

struct node_signal node_signal(const struct hardware *hardware, int signal);

static inline bool is_trace_port(int signal)
{
    return signal == FIRST_OUTPUT + SIGNAL_TRACE_GRANT ||
           signal == FIRST_OUTPUT + SIGNAL_TRACE_TOKENS;
}

#endif
