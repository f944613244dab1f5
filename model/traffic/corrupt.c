/* Headers that are wrong on purpose. */
#include "model/common/random.h"
#include "model/traffic/address.h"

enum corruption { BOTH_HINTS, WRONG_HINT, WRONG_VC, OUT_OF_RANGE, DEPOSIT_OFF_LINE };
enum { VC_NUMBERS = 16 };

static uint8_t hints_for(const struct network_settings *network, struct place from,
                         const struct header *header)
{
    return (uint8_t)geometry_hints(&network->geometry, from, header_place(header), network->hints);
}

/* Drops a hint that is needed, or sets one that is not. No hints at all would ask for the
 * hardware's, which are right. */
static uint8_t wrong_hints(unsigned hints, int dimension, unsigned direction)
{
    unsigned without = hints & ~(3U << 2 * dimension);
    if (without != hints && without != 0)
        return (uint8_t)without;
    int idle = without == hints ? dimension : (dimension + 1) % DIMENSIONS;
    return (uint8_t)(hints | 1U << (2 * (unsigned)idle + direction));
}

static void corrupt_vc(const struct hardware *hardware, struct header *header, struct draw draw)
{
    int way = random_below(draw.word[1], 4);
    /* SPEC V3 allows a deterministic packet on VC 0. */
    switch (way == 1 && hardware_routes_in_order(hardware) ? 0 : way) {
    case 0:
        header->vc = (uint8_t)(MAX_VCS + random_below(draw.word[2], VC_NUMBERS - MAX_VCS));
        break;
    case 1:
        header->vc = 0;
        header->dynamic = false;
        break;
    case 2:
        header->vc = PRIORITY_VC;
        header->dynamic = true;
        break;
    default:
        header->vc = header->vc == PRIORITY_VC ? ESCAPE_VC : PRIORITY_VC;
        header->dynamic = false;
    }
}

static void corrupt_range(const struct geometry *geometry, int dimension, uint32_t word,
                          struct header *header)
{
    while (geometry->size[dimension] == MAX_AXIS_NODES)
        dimension = (dimension + 1) % DIMENSIONS;
    int size = geometry->size[dimension];
    header->destination[dimension] = (uint8_t)(size + random_below(word, MAX_AXIS_NODES - size));
}

static void corrupt_deposit(const struct network_settings *network, struct place from,
                            struct header *header)
{
    header->deposit = true;
    for (int dimension = 0; dimension < DIMENSIONS; dimension++)
        if (header->destination[dimension] == from.at[dimension])
            header->destination[dimension] =
                (uint8_t)((from.at[dimension] + 1) % network->geometry.size[dimension]);
    header->hints = network->hints == HINTS_AUTO ? 0 : hints_for(network, from, header);
}

static enum corruption choose_corruption(const struct geometry *geometry, unsigned turn)
{
    int long_axes = 0;
    bool has_spare_coordinates = false;
    for (int dimension = 0; dimension < DIMENSIONS; dimension++) {
        long_axes += geometry->size[dimension] > 1;
        has_spare_coordinates |= geometry->size[dimension] < MAX_AXIS_NODES;
    }
    enum corruption possible[5] = {BOTH_HINTS, WRONG_HINT, WRONG_VC};
    unsigned count = 3;
    if (has_spare_coordinates)
        possible[count++] = OUT_OF_RANGE;
    if (long_axes > 1)
        possible[count++] = DEPOSIT_OFF_LINE;
    return possible[turn % count];
}

void corrupt_header(const struct network_settings *network, unsigned turn, struct packet *packet)
{
    struct header *header = &packet->header;
    struct place from = geometry_place(&network->geometry, packet->source);
    struct draw draw = random_draw(network->seed, STREAM_CORRUPTION, packet->source, packet->id);
    int dimension = random_below(draw.word[0], DIMENSIONS);
    packet->malformed = true;
    switch (choose_corruption(&network->geometry, turn)) {
    case BOTH_HINTS:
        header->hints = (uint8_t)(hints_for(network, from, header) | 3U << 2 * dimension);
        break;
    case WRONG_HINT:
        header->hints = wrong_hints(hints_for(network, from, header), dimension, draw.word[1] & 1);
        break;
    case WRONG_VC:
        corrupt_vc(&network->hardware, header, draw);
        break;
    case OUT_OF_RANGE:
        corrupt_range(&network->geometry, dimension, draw.word[1], header);
        break;
    case DEPOSIT_OFF_LINE:
        corrupt_deposit(network, from, header);
        break;
    }
}
