/* The values are those of example/torus_boot.v, and the rules are in the router's specification. */
#include "torus_driver.h"

enum { AXES = 3, DBBM = 2, XORDET = 4 };

static uint32_t max(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

static uint32_t bits_for(uint32_t count)
{
    uint32_t bits = 0;
    while (1U << bits < count)
        bits++;
    return bits;
}

static uint32_t beats(uint32_t bytes)
{
    return (bytes + TORUS_LINK_BYTES - 1) / TORUS_LINK_BYTES;
}

/* H2. Where both ways round are equally long, half of the nodes take each. */
static void write_place(volatile uint32_t *node, const struct torus_shape *shape,
                        const uint32_t place[AXES])
{
    uint32_t values[6] = {0}; /* from PLACE on */
    uint32_t odd = (place[0] ^ place[1] ^ place[2]) & 1;
    for (int d = 0; d < AXES; d++) {
        uint32_t own = place[d];
        uint32_t limit = shape->size[d] - 1;
        uint32_t plus_reach = (shape->size[d] - odd) / 2;
        uint32_t minus_reach = limit - plus_reach;
        const uint32_t bytes[6] = {own,
                                   limit,
                                   own == limit ? 0 : own + 1,
                                   own == 0 ? limit : own - 1,
                                   shape->mesh[d] || own > minus_reach ? limit : own + plus_reach,
                                   shape->mesh[d] || own <= minus_reach ? 0 : own - minus_reach};
        for (int at = 0; at < 6; at++)
            values[at] |= bytes[at] << 8 * d;
        values[1] |= (uint32_t)shape->mesh[d] << (TORUS_LIMITS_MESH_SHIFT + d);
    }
    for (uint32_t at = 0; at < 6; at++)
        node[TORUS_REG_PLACE / 4 + at] = values[at];
}

/* G1: the longer axes come first, and a mesh axis counts as twice its length. */
static void write_order(volatile uint32_t *node, const struct torus_shape *shape)
{
    uint32_t zones = 0;
    for (int d = 0; d < AXES; d++)
        for (int other = 0; other < AXES; other++)
            if (shape->size[other] << shape->mesh[other] > shape->size[d] << shape->mesh[d])
                zones |= 1U << (8 * d + other);
    node[TORUS_REG_ZONES / 4] = zones;
    node[TORUS_REG_ORDER / 4] = (zones >> 1 & 3) | (zones >> 8 & 4);
}

/* V1 */
static void write_vc_policy(volatile uint32_t *node, const struct torus_shape *shape)
{
    uint32_t groups = TORUS_VC_GROUPS; /* 1, except under xoradap */
    uint32_t fold_bits = bits_for(TORUS_VC_POLICY == XORDET ? TORUS_DYNAMIC_VCS : groups);
    uint32_t policy = 0;
    uint32_t stride = 1;
    uint32_t first_bit = 0;
    for (int d = 0; d < AXES; d++) {
        policy |= (TORUS_VC_POLICY == DBBM ? stride % max(1, TORUS_DYNAMIC_VCS)
                                           : first_bit % max(1, fold_bits))
                  << 8 * d;
        stride *= shape->size[d];
        first_bit += bits_for(shape->size[d]);
    }
    node[TORUS_REG_VC_POLICY / 4] = policy;
}

/* K13 and S8 */
static void write_times(volatile uint32_t *node, const struct torus_shape *shape)
{
    uint32_t overhead = beats(4) + 2 / TORUS_LINK_BYTES + beats(max(4, TORUS_DYNAMIC_VCS + 2) + 4);
    uint32_t hop = beats(32 * TORUS_MAX_CHUNKS) + TORUS_RELIABLE * overhead + shape->link_delay;
    node[TORUS_REG_TIMEOUT / 4] = TORUS_RELIABLE * (2 * hop + 16);
    node[TORUS_REG_GUARD / 4] = 8 * max(shape->size[0], max(shape->size[1], shape->size[2])) * hop;
}

bool torus_node_set_up(volatile uint32_t *node, const struct torus_shape *shape,
                       const uint32_t place[3])
{
    for (int d = 0; d < AXES; d++)
        if (place[d] >= shape->size[d] || shape->size[d] > 256)
            return false;
    if (node[TORUS_REG_CONTROL / 4] & TORUS_CONTROL_RUN_MASK)
        return false;
    write_place(node, shape, place);
    write_order(node, shape);
    write_vc_policy(node, shape);
    write_times(node, shape);
    node[TORUS_REG_INJECT_SHARE / 4] = 0; /* the interface adds its promises (F9) */
    return true;
}

void torus_node_start(volatile uint32_t *node)
{
    node[TORUS_REG_CONTROL / 4] = TORUS_CONTROL_RUN_MASK;
}

struct torus_errors torus_node_take_errors(volatile uint32_t *node)
{
    struct torus_errors errors;
    errors.router = node[TORUS_REG_ERRORS / 4];
    errors.frames = node[TORUS_REG_FRAME_ERRORS / 4];
    node[TORUS_REG_ERRORS / 4] = errors.router;
    node[TORUS_REG_FRAME_ERRORS / 4] = errors.frames;
    return errors;
}

uint32_t torus_node_read(const volatile uint32_t *node, uint32_t address)
{
    return node[address / 4];
}
