#include "model/common/registers.h"

#include <inttypes.h>
#include <sys/param.h>

#include "model/common/policy.h"
#include "model/common/wiring.h"

int link_timeout(const struct network_settings *settings)
{
    return 2 * hardware_full_packet_cycles(&settings->hardware) +
           2 * wiring_longest_delay(settings) + 16;
}

int guard_period(const struct network_settings *settings)
{
    const int *size = settings->geometry.size;
    int packet = hardware_full_packet_cycles(&settings->hardware) + wiring_longest_delay(settings);
    return settings->hardware.guard ? 8 * MAX(size[0], MAX(size[1], size[2])) * packet : 0;
}

int64_t guard_wait_bound(const struct network_settings *settings,
                         const struct traffic_settings *traffic)
{
    const struct hardware *hardware = &settings->hardware;
    if (!hardware->guard || traffic->priority_share > 0 || settings->bit_error_rate > 1e-4 ||
        settings->break_rule != BREAK_NONE)
        return NEVER;
    double turns = (geometry_nodes(&settings->geometry) + 8.0) * (hardware->dynamic_vcs + 2);
    for (int dimension = 0, axes = 0; dimension < DIMENSIONS; dimension++)
        if (settings->geometry.size[dimension] > 1 && axes++ > 0)
            turns *= hardware->inject_fifos + 2;
    double depth = MAX(1, hardware->buffer_tokens / (4.0 * hardware->max_chunks));
    double host = (double)traffic->receive_overhead * (hardware->receive_fifos + 1) /
                  hardware_full_beats(hardware);
    double span = guard_period(settings) * turns * depth;
    double bound = span * 100 / traffic->receiver_duty + span * host;
    return bound < (double)(NEVER / 2) ? (int64_t)bound : NEVER;
}

/* SPEC Q4 */
static uint32_t promise_mask(const struct hardware *hardware)
{
    uint32_t fifos = (1U << (hardware->inject_fifos + hardware->priority)) - 1;
    return hardware_is_short(hardware) ? fifos << FIRST_PROMISE_BIT : 0;
}

static void add_options(const struct network_settings *settings, struct boot_registers *boot)
{
    const struct hardware *hardware = &settings->hardware;
    for (int dimension = 0; dimension < DIMENSIONS; dimension++) {
        unsigned longer = geometry_longer_dimensions(&settings->geometry, dimension);
        boot->value[REG_ZONES] |= (hardware->zones ? longer : 0) << 8 * dimension;
        boot->value[REG_VC_POLICY] |= (uint32_t)policy_byte(settings, dimension) << 8 * dimension;
    }
    boot->value[REG_TIMEOUT] = hardware->reliable ? (uint32_t)link_timeout(settings) : 0;
    boot->value[REG_GUARD] = (uint32_t)guard_period(settings);
}

struct boot_registers boot_registers(const struct network_settings *settings, int node)
{
    const struct geometry *geometry = &settings->geometry;
    struct boot_registers boot = {0};
    struct place place = geometry_place(geometry, node);
    for (int dimension = 0; dimension < DIMENSIONS; dimension++) {
        int size = geometry->size[dimension];
        int own = place.at[dimension];
        bool mesh = geometry->mesh[dimension];
        int plus_cutoff = own + geometry_plus_reach(geometry, place, dimension);
        int minus_cutoff = plus_cutoff - (size - 1);
        const int bytes[] = {
            [REG_PLACE] = own,
            [REG_LIMITS] = size - 1,
            [REG_PLUS_NEIGHBORS] = (own + 1) % size,
            [REG_MINUS_NEIGHBORS] = (own + size - 1) % size,
            [REG_PLUS_CUTOFFS] = mesh || plus_cutoff >= size ? size - 1 : plus_cutoff,
            [REG_MINUS_CUTOFFS] = mesh || minus_cutoff < 0 ? 0 : minus_cutoff,
        };
        for (int address = 0; address <= REG_MINUS_CUTOFFS; address++)
            boot.value[address] |= (uint32_t)bytes[address] << 8 * dimension;
        boot.value[REG_LIMITS] |= (uint32_t)mesh << (FIRST_MESH_BIT + dimension);
    }
    boot.value[REG_ORDER] = (uint32_t)(geometry_comes_before(geometry, 1, 0) |
                                       geometry_comes_before(geometry, 2, 0) << 1 |
                                       geometry_comes_before(geometry, 2, 1) << 2);
    boot.value[REG_INJECT_SHARE] = (uint32_t)settings->inject_share;
    if (settings->cuts_through)
        boot.value[REG_INJECT_SHARE] |= promise_mask(&settings->hardware);
    add_options(settings, &boot);
    for (int address = 0; address < BOOT_REGISTERS; address++)
        boot.value[address] &= register_mask(&settings->hardware, address);
    return boot;
}

uint32_t register_mask(const struct hardware *hardware, int address)
{
    enum { THREE_BYTES = 0xffffff, THREE_BITS_EACH = 0x070707 };
    uint32_t a_byte_each = (1U << 8 * hardware->dimensions) - 1;
    int policy = hardware->vc_policy;
    bool weighs = policy == POLICY_DBBM || policy == POLICY_XORDET || policy == POLICY_XORADAP;
    switch (address) {
    case REG_LIMITS:
        return a_byte_each | ((1U << hardware->dimensions) - 1) << FIRST_MESH_BIT;
    case REG_ORDER:
        return 7;
    case REG_INJECT_SHARE:
        return SHARE_MASK | promise_mask(hardware);
    case REG_ZONES:
        return hardware->zones ? THREE_BITS_EACH & a_byte_each : 0;
    case REG_VC_POLICY:
        return weighs ? THREE_BITS_EACH & a_byte_each : 0;
    case REG_TIMEOUT:
        return hardware->reliable ? UINT16_MAX : 0;
    case REG_GUARD:
        return hardware->guard ? THREE_BYTES : 0;
    default:
        return a_byte_each;
    }
}

const char *register_name(int address)
{
    static const char *const names[BOOT_REGISTERS] = {
        "PLACE",        "LIMITS",        "PLUS_NEIGHBORS", "MINUS_NEIGHBORS",
        "PLUS_CUTOFFS", "MINUS_CUTOFFS", "ORDER",          "INJECT_SHARE",
        "ZONES",        "VC_POLICY",     "TIMEOUT",        "GUARD"};
    return names[address];
}

void registers_write(const struct hardware *hardware, const struct boot_registers *registers,
                     FILE *text)
{
    enum { IN_A_LINE = 3 };
    fputs("  registers", text);
    for (int address = 0, written = 0; address < BOOT_REGISTERS; address++) {
        uint32_t mask = register_mask(hardware, address);
        if (!mask)
            continue;
        const char *joint = written == 0 ? " " : written % IN_A_LINE ? ", " : ",\n            ";
        fprintf(text, "%s%s 0x%" PRIx32, joint, register_name(address),
                registers->value[address] & mask);
        written++;
    }
    fputs("\n\n", text);
}
