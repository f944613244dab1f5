/* A freestanding driver for torus_axis_node. `node` is the address of its APB port. */
#ifndef TORUS_DRIVER_H
#define TORUS_DRIVER_H

#include <stdbool.h>
#include <stdint.h>

#include "torus_registers.h"

struct torus_shape {
    uint32_t size[3]; /* X, Y, Z: each from 1 to the node's parameter for that axis */
    bool mesh[3];
    uint32_t link_delay; /* 1 plus the registers on a link */
};

struct torus_errors {
    uint32_t router; /* TORUS_ERRORS_*_MASK */
    uint32_t frames; /* TORUS_FRAME_ERRORS_*_MASK */
};

/* For nodes with SelfBoot 0. Set up every node of the network before you start any. It gives false,
 * and writes nothing, if the node runs already or `place` is not in the shape. */
bool torus_node_set_up(volatile uint32_t *node, const struct torus_shape *shape,
                       const uint32_t place[3]);
void torus_node_start(volatile uint32_t *node);

/* Clears the flags that it gives. */
struct torus_errors torus_node_take_errors(volatile uint32_t *node);

/* For a counter, such as TORUS_REG_PACKETS(port), or any other register. */
uint32_t torus_node_read(const volatile uint32_t *node, uint32_t address);

#endif
