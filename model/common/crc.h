/* The reliable link's two checksums (SPEC K4). Over bytes that end in their own CRC, each is zero.
 */
#ifndef TORUS_COMMON_CRC_H
#define TORUS_COMMON_CRC_H

#include <stddef.h>
#include <stdint.h>

enum { CRC24_BYTES = 3 };

uint8_t crc8(const uint8_t *bytes, size_t count);
uint32_t crc24(const uint8_t *bytes, size_t count);

/* Puts the CRC-24 into the last three of `count` bytes. */
void end_with_crc24(uint8_t *bytes, size_t count);

#endif
