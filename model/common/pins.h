/* One router's pins in one cycle, named and packed as the ports of torus_node: element i of a data
 * vector starts at byte i * link_bytes. What the parameters leave unused is zero, and there is no
 * padding, so memcmp compares two routers. */
#ifndef TORUS_COMMON_PINS_H
#define TORUS_COMMON_PINS_H

#include <stddef.h>
#include <string.h>

#include "model/common/hardware.h"

struct output_pins {
    uint32_t reg_data;
    uint16_t inject_ready;
    uint16_t receive_valid;
    uint16_t receive_last;
    uint16_t link_guard; /* two bits for each port, here and in link_start */
    uint16_t link_start;
    uint8_t link_valid;
    uint8_t error;
    uint8_t link_refund[PORTS];
    uint8_t trace_grant[MAX_SOURCES + 3]; /* the spare bytes stand in for padding */
    uint8_t trace_tokens[PORTS * MAX_VCS];
    uint8_t link_data[PORTS * MAX_LINK_BYTES];
    uint8_t receive_data[MAX_RECEIVE_PORTS * MAX_LINK_BYTES];
};

struct input_pins {
    uint32_t reg_data;
    uint16_t inject_valid;
    uint16_t receive_ready;
    uint16_t link_guard;
    uint16_t link_start;
    uint8_t rst;
    uint8_t reg_read;
    uint8_t reg_write;
    uint8_t reg_address;
    uint8_t link_valid;
    uint8_t link_refund[PORTS];
    uint8_t link_data[PORTS * MAX_LINK_BYTES];
    uint8_t inject_data[MAX_INJECT_PORTS * MAX_LINK_BYTES];
};

/* In two parts, to pass over what narrow links and few FIFOs leave unused. */
static inline bool output_pins_equal(const struct hardware *hardware, const struct output_pins *one,
                                     const struct output_pins *other)
{
    size_t beat = (size_t)hardware->link_bytes;
    return memcmp(one, other, offsetof(struct output_pins, link_data) + PORTS * beat) == 0 &&
           memcmp(one->receive_data, other->receive_data,
                  (size_t)(hardware->receive_fifos + 1) * beat) == 0;
}

/* A refund or a grant is a byte with a VC number on top (SPEC T6, X1). Below it a refund has its
 * tokens, and a grant has port + 1, one of the first two of these, or port + GRANT_DEPOSIT. */
enum { GRANT_RECEIVE = 7, GRANT_DISCARD = 8, GRANT_DEPOSIT = 9 };

/* The values of link_start (SPEC K1). */
enum { START_NONE, START_PACKET, START_ACK, START_POLL };

/* SPEC L2, K1. `chunks` count only for a packet. */
static inline int frame_beats(const struct hardware *hardware, unsigned kind, int chunks)
{
    return kind == START_PACKET
               ? hardware_beats(hardware, chunks) + hardware_trailer_beats(hardware)
               : hardware_ack_beats(hardware);
}

/* A port's element of link_guard or link_start. */
static inline unsigned pin_pair(unsigned pins, int port)
{
    return pins >> 2 * port & 3;
}

static inline uint8_t pin_byte(int vc, int value)
{
    return (uint8_t)(vc << 4 | value);
}

static inline int pin_byte_vc(uint8_t byte)
{
    return byte >> 4;
}

static inline int pin_byte_value(uint8_t byte)
{
    return byte & 15;
}

#endif
