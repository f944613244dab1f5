/* Boot software, and the traffic on the register bus after it. */
#include <inttypes.h>

#include "tb/node/bfm_parts.h"

enum { ALL_BOOT_REGISTERS = (1 << BOOT_REGISTERS) - 1 };

int bfm_boot_byte(const struct bfm *bfm, int address, int dimension)
{
    return (uint8_t)(bfm->boot.value[address] >> 8 * dimension);
}

struct place bfm_place(const struct bfm *bfm)
{
    struct place place;
    for (int dimension = 0; dimension < DIMENSIONS; dimension++)
        place.at[dimension] = bfm_boot_byte(bfm, REG_PLACE, dimension);
    return place;
}

static struct geometry draw_geometry(struct bfm *bfm)
{
    struct geometry geometry;
    for (int dimension = 0; dimension < DIMENSIONS; dimension++) {
        geometry.size[dimension] = 1 + below(bfm, chance(bfm, 20) ? MAX_AXIS_NODES : 8);
        geometry.mesh[dimension] = chance(bfm, 25);
    }
    /* Only in a cube does no zone keep a packet from choosing among ports that are partly full. */
    int side = 2 + below(bfm, 7);
    if (chance(bfm, 40))
        geometry = (struct geometry){.size = {side, side, side}};
    for (int dimension = bfm->hardware.dimensions; dimension < DIMENSIONS; dimension++)
        geometry.size[dimension] = 1;
    return geometry;
}

/* A short one lets a link fail within a phase (SPEC K14). */
static uint32_t draw_timeout(struct bfm *bfm, uint32_t usual)
{
    if (!has_feature(bfm, FEATURE_UNUSUAL_REGISTERS) || chance(bfm, 50))
        return usual;
    if (chance(bfm, 20)) /* a router that lost this bit would retransmit too soon */
        return (uint32_t)(below(bfm, 4) | 1 << below(bfm, 17));
    return (uint32_t)(1 + below(bfm, chance(bfm, 40) ? 4 : (int)usual));
}

/* SPEC Q4, as the bits of REG_INJECT_SHARE. */
static uint32_t draw_promises(struct bfm *bfm)
{
    if (!hardware_is_short(&bfm->hardware))
        return 0;
    return (uint32_t)below(bfm, 1 << MAX_INJECT_PORTS) << FIRST_PROMISE_BIT;
}

/* A place in some network. A link's timer may be running unless there was a reset. */
void bfm_plan_boot(struct bfm *bfm, bool is_after_reset)
{
    uint32_t timeout = bfm->boot.value[REG_TIMEOUT];
    struct network_settings settings = {
        .hardware = bfm->hardware, .link_delay = 1, .geometry = draw_geometry(bfm)};
    settings.inject_share = chance(bfm, 50) ? 0 : below(bfm, 101);
    bfm->boot = boot_registers(&settings, below(bfm, geometry_nodes(&settings.geometry)));
    for (int address = REG_PLUS_NEIGHBORS; address < REG_TIMEOUT; address++)
        if (address != REG_INJECT_SHARE && has_feature(bfm, FEATURE_UNUSUAL_REGISTERS) &&
            chance(bfm, address < REG_ORDER ? 5 : 40))
            bfm_randomize(bfm, &bfm->boot.value[address], sizeof(uint32_t));
    bfm->boot.value[REG_INJECT_SHARE] |= draw_promises(bfm);
    bfm->boot.value[REG_TIMEOUT] =
        is_after_reset ? draw_timeout(bfm, (uint32_t)link_timeout(&settings)) : timeout;
    bfm->boot.value[REG_GUARD] = (uint32_t)bfm->phase.guard_period;
    bfm->unwritten = ALL_BOOT_REGISTERS;
}

static int any_address(struct bfm *bfm)
{
    if (chance(bfm, 30))
        return REG_ERRORS;
    return below(bfm, chance(bfm, 20) ? BOOT_REGISTERS : 256);
}

/* Boots in any order and at any pace. After that, it changes only what SPEC N2 lets it. Bits that a
 * register lacks are random. */
void bfm_drive_bus(struct bfm *bfm, struct input_pins *inputs)
{
    int address = bfm->unwritten ? below(bfm, BOOT_REGISTERS) : any_address(bfm);
    int write_rate = bfm->unwritten ? 90 : has_feature(bfm, FEATURE_REGISTER_WRITES) ? 10 : 0;
    inputs->reg_address = (uint8_t)address;
    inputs->reg_read = chance(bfm, 70);
    inputs->reg_write = chance(bfm, write_rate);
    bfm_randomize(bfm, &inputs->reg_data, sizeof inputs->reg_data);
    if (!inputs->reg_write || address >= BOOT_REGISTERS)
        return;
    uint32_t *value = &bfm->boot.value[address];
    if (!bfm->unwritten && address == REG_GUARD)
        *value = (uint32_t)bfm->phase.guard_period;
    if (!bfm->unwritten && address == REG_INJECT_SHARE) {
        *value = (uint32_t)(chance(bfm, 50) ? 25 * below(bfm, 5) : below(bfm, 101));
        *value |= draw_promises(bfm);
    }
    uint32_t mask = register_mask(&bfm->hardware, address);
    inputs->reg_data = (*value & mask) | (inputs->reg_data & ~mask);
    if (mask &&
        (bfm->unwritten >> address & 1 || address == REG_GUARD || address == REG_INJECT_SHARE))
        bfm_note(bfm, "%s gets 0x%" PRIx32, register_name(address), *value & mask);
    bfm->unwritten &= ~(1U << address);
}
