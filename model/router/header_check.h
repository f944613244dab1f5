/* What a router does with an injected header. Those from links need no check: routers that were
 * booted alike send each other no malformed packet (SPEC H5). */
#ifndef TORUS_ROUTER_HEADER_CHECK_H
#define TORUS_ROUTER_HEADER_CHECK_H

#include "model/common/packet.h"
#include "model/common/registers.h"

/* Register `address`'s byte for a dimension (SPEC G1). */
static inline uint8_t register_byte(const struct boot_registers *boot, int address,
                                    unsigned dimension)
{
    return (uint8_t)(boot->value[address] >> 8 * dimension);
}

/* SPEC H1 */
uint8_t hardware_hints(const struct boot_registers *boot, const struct header *header);

/* The flags of SPEC H4 that a header raises, after SPEC H1. */
uint8_t injected_header_flags(const struct hardware *hardware, const struct boot_registers *boot,
                              const struct header *header, bool in_priority_fifo);

#endif
