/* The register map of SPEC G1, and the values that boot software writes. */
#ifndef TORUS_COMMON_REGISTERS_H
#define TORUS_COMMON_REGISTERS_H

#include "model/common/network_settings.h"
#include "model/common/traffic_settings.h"

enum {
    REG_PLACE,
    REG_LIMITS,
    REG_PLUS_NEIGHBORS,
    REG_MINUS_NEIGHBORS,
    REG_PLUS_CUTOFFS,
    REG_MINUS_CUTOFFS,
    REG_ORDER,
    REG_INJECT_SHARE,
    REG_ZONES,
    REG_VC_POLICY,
    REG_TIMEOUT,
    REG_GUARD,
    BOOT_REGISTERS, /* the addresses below this are written at boot */
    REG_ERRORS = 16,
    REG_COUNTERS = 128, /* + REG_PORT_STRIDE * port + a VC number or one of the last three */
    REG_PORT_STRIDE = 16,
    REG_ACKS = 13,
    REG_RETRIES = 14,
    REG_PACKETS = 15
};

enum { FIRST_MESH_BIT = 24 };                       /* of REG_LIMITS */
enum { SHARE_MASK = 0x7f, FIRST_PROMISE_BIT = 16 }; /* of REG_INJECT_SHARE */

/* The bits of REG_ERRORS (SPEC H4). */
enum {
    FLAG_BOTH_HINTS = 1,
    FLAG_WRONG_HINT = 2,
    FLAG_WRONG_VC = 4,
    FLAG_OUT_OF_RANGE = 8,
    FLAG_DEPOSIT_OFF_LINE = 16,
    FLAG_FRAMING = 32,
    FLAG_LINK_FAILED = 64, /* shifted left by the port */
    FLAG_TOO_LONG = 4096
};

struct boot_registers {
    uint32_t value[BOOT_REGISTERS];
};

/* A register that the parameters leave out is zero. */
struct boot_registers boot_registers(const struct network_settings *settings, int node);

/* The bits that a register below BOOT_REGISTERS has. */
uint32_t register_mask(const struct hardware *hardware, int address);

const char *register_name(int address);

/* A paragraph of a report, with the registers that this hardware has. */
void registers_write(const struct hardware *hardware, const struct boot_registers *registers,
                     FILE *text);

enum { LINK_TRIES = 255 }; /* SPEC K14 */

/* SPEC K13 */
int link_timeout(const struct network_settings *settings);

/* SPEC S8: T, or 0 without the guard. */
int guard_period(const struct network_settings *settings);

/* SPEC S8: the longest that a head may wait, or NEVER where the rule promises nothing. */
int64_t guard_wait_bound(const struct network_settings *settings,
                         const struct traffic_settings *traffic);

/* The address that a test host reads in every cycle, so that each register shows at the pins. */
static inline uint8_t polled_register(int node, int64_t cycle)
{
    return (uint8_t)(node + cycle);
}

#endif
