/* Hints, and the checks of a header: rules H. */
#include "model/reference/router_state.h"

/* H1 */
uint8_t initial_hints(const struct reference_router *router, const struct header *header)
{
    unsigned hints = 0;
    for (int dimension = 0; dimension < DIMENSIONS; dimension++) {
        int here = register_byte(router, REG_PLACE, dimension);
        int there = header->destination[dimension];
        bool minus = there > here ? there > register_byte(router, REG_PLUS_CUTOFFS, dimension)
                                  : there >= register_byte(router, REG_MINUS_CUTOFFS, dimension);
        if (there != here)
            hints |= 1U << (2 * dimension + minus);
    }
    return (uint8_t)hints;
}

/* H3 */
uint8_t hints_after(const struct reference_router *router, const struct header *header, int port)
{
    int neighbor =
        register_byte(router, port % 2 ? REG_MINUS_NEIGHBORS : REG_PLUS_NEIGHBORS, port / 2);
    bool arrives = header->destination[port / 2] == neighbor;
    return arrives ? (uint8_t)(header->hints & ~(1U << port)) : header->hints;
}

/* H4, the checks of one dimension. */
static unsigned dimension_errors(const struct reference_router *router, const struct header *header,
                                 int dimension)
{
    int here = register_byte(router, REG_PLACE, dimension);
    int there = header->destination[dimension];
    bool plus = has_bit(header->hints, 2 * dimension);
    bool minus = has_bit(header->hints, 2 * dimension + 1);
    bool mesh = has_bit(router->registers[REG_LIMITS], FIRST_MESH_BIT + dimension);
    unsigned errors = 0;
    if (plus && minus)
        errors |= FLAG_BOTH_HINTS;
    if ((plus || minus) != (there != here))
        errors |= FLAG_WRONG_HINT;
    if (mesh && ((plus && there < here) || (minus && there > here)))
        errors |= FLAG_WRONG_HINT;
    if (there > register_byte(router, REG_LIMITS, dimension))
        errors |= FLAG_OUT_OF_RANGE;
    return errors;
}

/* H4, V3 */
static bool vc_is_right(const struct hardware *hardware, int source, const struct header *header)
{
    bool priority = header->vc == PRIORITY_VC;
    if (!hardware_has_vc(hardware, header->vc) || (priority && header->dynamic))
        return false;
    if (!hardware_vc_is_bubble(hardware, header->vc) && !header->dynamic)
        return false;
    return is_input(source) || priority == (source == PORTS + hardware->inject_fifos);
}

/* H4, H5, U2, for the packet that is coming in. */
void check_header(struct reference_router *router, int source)
{
    const struct header *header = &router->sources[source].header;
    unsigned errors = 0;
    int dimensions_to_go = 0;
    for (int dimension = 0; dimension < DIMENSIONS; dimension++) {
        errors |= dimension_errors(router, header, dimension);
        if (header->destination[dimension] != register_byte(router, REG_PLACE, dimension))
            dimensions_to_go++;
    }
    if (is_input(source) && has_bit(header->hints, source))
        errors |= FLAG_WRONG_HINT;
    if (!vc_is_right(&router->hardware, source, header))
        errors |= FLAG_WRONG_VC;
    if (header->deposit && dimensions_to_go > 1)
        errors |= FLAG_DEPOSIT_OFF_LINE;
    if (header->chunks > router->hardware.max_chunks)
        errors |= FLAG_TOO_LONG;
    router->errors |= errors;
    if (router->sources[source].packet)
        router->sources[source].packet->malformed = errors != 0;
}
