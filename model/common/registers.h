/* The register map of SPEC G1, and the values that boot software writes. */
#ifndef TORUS_COMMON_REGISTERS_H
#define TORUS_COMMON_REGISTERS_H

#include "geometry.h"

enum {
    REG_PLACE,
    REG_LIMITS,
    REG_PLUS_NEIGHBORS,
    REG_MINUS_NEIGHBORS,
    REG_PLUS_CUTOFFS,
    REG_MINUS_CUTOFFS,
    REG_ORDER,
    REG_INJECT_SHARE,
    REG_ERRORS,
    BOOT_REGISTERS = REG_ERRORS, /* the addresses below this are written at boot */
    REG_COUNTERS = 128,          /* + REG_PORT_STRIDE * port + a VC number or REG_PACKETS */
    REG_PORT_STRIDE = 16,
    REG_PACKETS = 15
};

/* The bits of REG_ERRORS (SPEC H4). */
enum {
    FLAG_BOTH_HINTS = 1,
    FLAG_WRONG_HINT = 2,
    FLAG_WRONG_VC = 4,
    FLAG_OUT_OF_RANGE = 8,
    FLAG_DEPOSIT_OFF_LINE = 16,
    FLAG_FRAMING = 32
};

struct boot_registers {
    uint32_t value[BOOT_REGISTERS];
};

struct boot_registers boot_registers(const struct geometry *geometry, int node, int inject_share);

/* The address that a test host reads in every cycle, so that each register shows at the pins. */
static inline uint8_t polled_register(int node, int64_t cycle)
{
    return (uint8_t)(node + cycle);
}

#endif
