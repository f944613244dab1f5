/* Simulates a circuit on 64 patterns at a time. */
#include <stdlib.h>

#include "synth/circuit.h"
#include "util/fail.h"
#include "util/tools.h"

enum { ROUNDS = 256, DENSITIES = 4 };

/* Control logic waits for counters at zero and for equal fields, which evenly random bits seldom
 * give. So a round has ones in a half, a quarter, an eighth or a sixteenth of its bits. */
static uint64_t random_bits(uint64_t seed, int round)
{
    uint64_t bits = UINT64_MAX;
    for (int draw = 0; draw <= round % DENSITIES; draw++)
        bits &= hash_bytes(&seed, sizeof seed, (uint64_t)round * DENSITIES + (uint64_t)draw);
    return bits;
}

/* The truth table as a tree of multiplexers. */
static uint64_t look_up(uint64_t truth, const uint64_t *inputs, int count)
{
    uint64_t words[1 << MAX_GATE_INPUTS];
    words[0] = -(truth & 1);
    for (int at = 1; at < 1 << count; at++)
        words[at] = -(truth >> at & 1);
    while (count-- > 0)
        for (int at = 0; at < 1 << count; at++)
            words[at] ^= (words[at] ^ words[at + (1 << count)]) & inputs[count];
    return words[0];
}

static uint64_t evaluate(const struct net *net, const uint64_t *values, int round)
{
    uint64_t inputs[MAX_GATE_INPUTS] = {net->seed ? random_bits(net->seed, round) : 0};
    for (int at = 0; at < net->input_count; at++)
        inputs[at] = values[net->inputs[at]];
    return look_up(net->truth, inputs, net->seed ? 1 : net->input_count);
}

/* A net whose very first value is 1 is hashed inverted. Only zeros leave a signature at zero. */
static void sign(struct circuit *circuit, uint64_t *values, uint8_t *inverted)
{
    for (int round = 0; round < ROUNDS; round++) {
        for (int at = 0; at < circuit->net_count; at++) {
            int index = circuit->order[at];
            struct net *net = &circuit->nets[index];
            values[index] = evaluate(net, values, round);
            if (round == 0)
                inverted[index] = values[index] & 1;
            uint64_t mixed = net->signature ^ values[index] ^ -(uint64_t)inverted[index];
            mixed *= UINT64_C(0x9e3779b97f4a7c15);
            net->signature = mixed ^ mixed >> 32;
        }
    }
}

torus_status circuit_sign(struct circuit *circuit)
{
    uint64_t *values = calloc((size_t)circuit->net_count, sizeof *values);
    uint8_t *inverted = calloc((size_t)circuit->net_count, sizeof *inverted);
    bool has_memory = values && inverted;
    if (has_memory)
        sign(circuit, values, inverted);
    free(values);
    free(inverted);
    return has_memory ? TORUS_OK : out_of_memory();
}
