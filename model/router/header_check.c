#include "model/router/header_check.h"

enum { PLUS = 1, MINUS = 2 };

uint8_t hardware_hints(const struct boot_registers *boot, const struct header *header)
{
    unsigned hints = 0;
    for (unsigned dimension = 0; dimension < DIMENSIONS; dimension++) {
        uint8_t own = register_byte(boot, REG_PLACE, dimension);
        uint8_t goal = header->destination[dimension];
        bool within_plus = goal <= register_byte(boot, REG_PLUS_CUTOFFS, dimension);
        bool within_minus = goal >= register_byte(boot, REG_MINUS_CUTOFFS, dimension);
        /* No branches: on random traffic none of these could be predicted. */
        unsigned plus = ((goal > own) & within_plus) | ((goal < own) & !within_minus);
        unsigned minus = (goal != own) & !plus;
        hints |= (plus * PLUS | minus * MINUS) << 2 * dimension;
    }
    return (uint8_t)hints;
}

static unsigned dimension_flags(const struct boot_registers *boot, const struct header *header,
                                unsigned dimension)
{
    uint8_t own = register_byte(boot, REG_PLACE, dimension);
    uint8_t goal = header->destination[dimension];
    unsigned hints = (unsigned)header->hints >> 2 * dimension & (PLUS | MINUS);
    bool mesh = boot->value[REG_LIMITS] >> (FIRST_MESH_BIT + dimension) & 1;
    unsigned flags = 0;
    if (hints == (PLUS | MINUS))
        flags |= FLAG_BOTH_HINTS;
    if ((goal == own) != (hints == 0) || (mesh && hints & (goal < own ? PLUS : MINUS)))
        flags |= FLAG_WRONG_HINT;
    if (goal > register_byte(boot, REG_LIMITS, dimension))
        flags |= FLAG_OUT_OF_RANGE;
    return flags;
}

static bool has_wrong_vc(const struct hardware *hardware, const struct header *header,
                         bool in_priority_fifo)
{
    bool priority = header->vc == PRIORITY_VC;
    return !hardware_has_vc(hardware, header->vc) || priority != in_priority_fifo ||
           (header->dynamic ? priority : !hardware_vc_is_bubble(hardware, header->vc));
}

static bool leaves_its_line(const struct boot_registers *boot, const struct header *header)
{
    int differing = 0;
    for (unsigned dimension = 0; dimension < DIMENSIONS; dimension++)
        differing += header->destination[dimension] != register_byte(boot, REG_PLACE, dimension);
    return differing > 1;
}

uint8_t injected_header_flags(const struct hardware *hardware, const struct boot_registers *boot,
                              const struct header *header, bool in_priority_fifo)
{
    unsigned flags = 0;
    for (unsigned dimension = 0; dimension < DIMENSIONS; dimension++)
        flags |= dimension_flags(boot, header, dimension);
    if (has_wrong_vc(hardware, header, in_priority_fifo))
        flags |= FLAG_WRONG_VC;
    if (header->deposit && leaves_its_line(boot, header))
        flags |= FLAG_DEPOSIT_OFF_LINE;
    return (uint8_t)flags;
}
