/* The output ports of torus_node: their sizes by the SPEC, and their places in output_pins. */
#ifndef TORUS_RECORD_PORTS_H
#define TORUS_RECORD_PORTS_H

#include <stddef.h>

#include "signals.h"

enum { OUTPUT_PORTS = SIGNAL_ERROR + 1 };

/* A flat vector: bit n is bit n % 8 of the byte at offset + n / 8. */
struct output_port {
    const char *name;
    size_t offset;
    int elements;
    int bits; /* of an element: 1, 2, or whole bytes */
};

/* `port` is that of a struct signal. */
struct output_port output_port(const struct hardware *hardware, int port);

static inline size_t output_port_bytes(const struct output_port *port)
{
    return (size_t)(port->elements * port->bits + 7) / 8;
}

#endif
