#include "model/common/crc.h"

static uint32_t divide(int width, uint32_t polynomial, uint32_t remainder, const uint8_t *bytes,
                       size_t count)
{
    for (size_t at = 0; at < count; at++) {
        remainder ^= (uint32_t)bytes[at] << (width - 8);
        for (int bit = 0; bit < 8; bit++)
            remainder = remainder << 1 ^ (remainder >> (width - 1) & 1 ? polynomial : 0);
    }
    return remainder & ((1U << width) - 1);
}

uint8_t crc8(const uint8_t *bytes, size_t count)
{
    return (uint8_t)divide(8, 0x2f, 0xff, bytes, count);
}

uint32_t crc24(const uint8_t *bytes, size_t count)
{
    return divide(24, 0x864cfb, 0xb704ce, bytes, count);
}

void end_with_crc24(uint8_t *bytes, size_t count)
{
    uint32_t crc = crc24(bytes, count - CRC24_BYTES);
    for (size_t byte = 0; byte < CRC24_BYTES; byte++)
        bytes[count - 1 - byte] = (uint8_t)(crc >> 8 * byte);
}
