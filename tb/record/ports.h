/* The ports of torus_node: their sizes by the SPEC, and their places in the structs of pins.h. */
#ifndef TORUS_TB_RECORD_PORTS_H
#define TORUS_TB_RECORD_PORTS_H

#include <stddef.h>

#include "tb/record/signals.h"

enum { OUTPUT_PORTS = SIGNAL_ERROR + 1, INPUT_PORTS = 13 };

/* A flat vector: bit n is bit n % 8 of the byte at offset + n / 8. */
struct pin_port {
    const char *name;
    size_t offset;
    int elements;
    int bits; /* of an element: 1, 2, or whole bytes */
};

/* `port` is that of a struct signal. */
struct pin_port output_port(const struct hardware *hardware, int port);

/* All but the clock. */
struct pin_port input_port(const struct hardware *hardware, int port);

static inline size_t pin_port_bytes(const struct pin_port *port)
{
    return (size_t)(port->elements * port->bits + 7) / 8;
}

#endif
