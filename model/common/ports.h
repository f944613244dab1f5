/* The ports of torus_node: their sizes by the SPEC, and their places in the structs of pins.h. */
#ifndef TORUS_COMMON_PORTS_H
#define TORUS_COMMON_PORTS_H

#include <stddef.h>

#include "model/common/pins.h"

/* The SPEC's table of pins, in its symbols W, V, F and R. A row has the field of pins.h, the count
 * of its elements and the bits of each. The port's name is the field's with _i or _o. */
#define INPUT_PORT_TABLE(ROW, W, F, R)                                                             \
    ROW(rst, 1, 1)                                                                                 \
    ROW(link_valid, PORTS, 1)                                                                      \
    ROW(link_data, PORTS, 8 * (W))                                                                 \
    ROW(link_refund, PORTS, 8)                                                                     \
    ROW(link_guard, PORTS, 2)                                                                      \
    ROW(link_start, PORTS, 2)                                                                      \
    ROW(inject_valid, (F) + 1, 1)                                                                  \
    ROW(inject_data, (F) + 1, 8 * (W))                                                             \
    ROW(receive_ready, (R) + 1, 1)                                                                 \
    ROW(reg_read, 1, 1)                                                                            \
    ROW(reg_write, 1, 1)                                                                           \
    ROW(reg_address, 1, 8)                                                                         \
    ROW(reg_data, 1, 32)

/* An output's row begins with a name for its number. Causes stand before their effects. */
#define OUTPUT_PORT_TABLE(ROW, W, V, F, R)                                                         \
    ROW(SIGNAL_TRACE_GRANT, trace_grant, PORTS + (F) + 1, 8)                                       \
    ROW(SIGNAL_TRACE_TOKENS, trace_tokens, (V)*PORTS, 8)                                           \
    ROW(SIGNAL_LINK_GUARD, link_guard, PORTS, 2)                                                   \
    ROW(SIGNAL_LINK_START, link_start, PORTS, 2)                                                   \
    ROW(SIGNAL_LINK_VALID, link_valid, PORTS, 1)                                                   \
    ROW(SIGNAL_LINK_DATA, link_data, PORTS, 8 * (W))                                               \
    ROW(SIGNAL_LINK_REFUND, link_refund, PORTS, 8)                                                 \
    ROW(SIGNAL_INJECT_READY, inject_ready, (F) + 1, 1)                                             \
    ROW(SIGNAL_RECEIVE_VALID, receive_valid, (R) + 1, 1)                                           \
    ROW(SIGNAL_RECEIVE_LAST, receive_last, (R) + 1, 1)                                             \
    ROW(SIGNAL_RECEIVE_DATA, receive_data, (R) + 1, 8 * (W))                                       \
    ROW(SIGNAL_REG_DATA, reg_data, 1, 32)                                                          \
    ROW(SIGNAL_ERROR, error, 1, 1)

#define OUTPUT_NUMBER(number, field, elements, bits) number,
enum output_number { OUTPUT_PORT_TABLE(OUTPUT_NUMBER, W, V, F, R) };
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
