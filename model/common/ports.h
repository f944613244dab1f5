/* The ports of torus_node: their sizes by the SPEC, and their places in the structs of pins.h. */
#ifndef TORUS_COMMON_PORTS_H
#define TORUS_COMMON_PORTS_H

#include <stddef.h>

#include "model/common/pins.h"
#include "torus/port_table.h"

#define OUTPUT_NUMBER(number, field, elements, bits) number,
enum output_number { TORUS_OUTPUT_PORT_TABLE(OUTPUT_NUMBER, W, V, F, R) };
#undef OUTPUT_NUMBER

enum { OUTPUT_PORTS = SIGNAL_ERROR + 1, INPUT_PORTS = 13 };

/* A flat vector: bit n is bit n % 8 of the byte at offset + n / 8. */
struct pin_port {
    const char *name;
    size_t offset;
    int elements;
    int bits; /* of an element: 1, 2, or whole bytes */
};

/* `port` counts the rows of the table. The clock has no row. */
struct pin_port output_port(const struct hardware *hardware, int port);
struct pin_port input_port(const struct hardware *hardware, int port);

static inline size_t pin_port_bytes(const struct pin_port *port)
{
    return (size_t)(port->elements * port->bits + 7) / 8;
}

#endif
