#include "registers.h"

enum { MESH_SHIFT = 24 };

struct boot_registers boot_registers(const struct geometry *geometry, int node, int inject_share)
{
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
        boot.value[REG_LIMITS] |= (uint32_t)mesh << (MESH_SHIFT + dimension);
    }
    boot.value[REG_ORDER] = (uint32_t)(geometry_comes_before(geometry, 1, 0) |
                                       geometry_comes_before(geometry, 2, 0) << 1 |
                                       geometry_comes_before(geometry, 2, 1) << 2);
    boot.value[REG_INJECT_SHARE] = (uint32_t)inject_share;
    return boot;
}
