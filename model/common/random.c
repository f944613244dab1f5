#include "model/common/random.h"

#include <Random123/philox.h>

enum { FEISTEL_ROUNDS = 6 };

struct draw random_draw(uint64_t seed, int stream, int node, uint64_t count)
{
    philox4x32_key_t key = {{(uint32_t)seed, (uint32_t)(seed >> 32)}};
    philox4x32_ctr_t counter = {
        {(uint32_t)count, (uint32_t)(count >> 32), (uint32_t)node, (uint32_t)stream}};
    philox4x32_ctr_t bits = philox4x32(counter, key);
    return (struct draw){{bits.v[0], bits.v[1], bits.v[2], bits.v[3]}};
}

static uint32_t feistel(struct draw key, int half_bits, uint32_t value)
{
    uint32_t left = value >> half_bits;
    uint32_t right = value & ((1U << half_bits) - 1);
    for (uint32_t round = 0; round < FEISTEL_ROUNDS; round++) {
        uint32_t mixed = (key.word[round % 3] + (round << 16) + right) * 0x9e3779b1U;
        mixed = (mixed ^ mixed >> 15) * 0x85ebca6bU;
        uint32_t next = left ^ mixed >> (32 - half_bits);
        left = right;
        right = next;
    }
    return left << half_bits | right;
}

/* A Feistel network permutes a power of four. Stepping on until the value is in range again makes
 * that a permutation of any size, and the last rotation makes every place equally likely. */
int random_permute(struct draw key, int size, int index)
{
    int half_bits = 1;
    while (1 << 2 * half_bits < size)
        half_bits++;
    uint32_t value = (uint32_t)index;
    do
        value = feistel(key, half_bits, value);
    while (value >= (uint32_t)size);
    return ((int)value + random_below(key.word[3], size)) % size;
}
