#include "model/faults/noise.h"

#include <math.h>
#include <string.h>

#include "model/common/crc.h"
#include "model/common/random.h"

enum { FRAME_BITS = 8 * MAX_FRAME_BYTES, DRAWS_A_FRAME = 4096 };

/* The intact bits before the frame's flip number `flip`, at most FRAME_BITS. */
static int gap(const struct network_settings *settings, int node, int port, int64_t cycle, int flip)
{
    if (settings->bit_error_rate <= 0)
        return FRAME_BITS;
    struct draw draw = random_draw(settings->seed, STREAM_NOISE + port, node,
                                   (uint64_t)cycle * DRAWS_A_FRAME + (uint64_t)flip);
    double uniform = (draw.word[0] + (draw.word[1] + 0.5) * 0x1p-32) * 0x1p-32;
    return (int)fmin(log(uniform) / log1p(-settings->bit_error_rate), FRAME_BITS);
}

int noise_first_error(const struct network_settings *settings, int node, int port, int64_t cycle)
{
    return gap(settings, node, port, cycle, 0) / 8;
}

void noise_flips(const struct network_settings *settings, int node, int port, int64_t cycle,
                 uint8_t flips[MAX_FRAME_BYTES])
{
    static const uint8_t intact[HEADER_BYTES];
    memset(flips, 0, MAX_FRAME_BYTES);
    int first = gap(settings, node, port, cycle, 0);
    for (int bit = first, flip = 1; bit < FRAME_BITS; flip++) {
        flips[bit / 8] |= (uint8_t)(1U << bit % 8);
        bit += 1 + gap(settings, node, port, cycle, flip);
    }
    /* One flip more or less, where the CRC-8 would miss the pattern. */
    if (first < 8 * HEADER_BYTES && crc8(flips, HEADER_BYTES) == crc8(intact, HEADER_BYTES))
        flips[HEADER_BYTES - 1] ^= 0x80;
}
