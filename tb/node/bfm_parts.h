/* What the files of the bus functional model share. */
#ifndef TORUS_TB_NODE_BFM_PARTS_H
#define TORUS_TB_NODE_BFM_PARTS_H

#include "tb/node/bfm.h"

/* SplitMix64 */
static inline uint64_t random_word(struct bfm *bfm)
{
    uint64_t word = bfm->random += UINT64_C(0x9e3779b97f4a7c15);
    word = (word ^ word >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    word = (word ^ word >> 27) * UINT64_C(0x94d049bb133111eb);
    return word ^ word >> 31;
}

static inline int below(struct bfm *bfm, int bound)
{
    return (int)((random_word(bfm) >> 32) * (uint64_t)bound >> 32);
}

static inline bool chance(struct bfm *bfm, int percent)
{
    return below(bfm, 100) < percent;
}

static inline bool has_feature(const struct bfm *bfm, enum feature feature)
{
    return bfm->features >> feature & 1;
}

static inline bool is_under_way(const struct transmission *transmission)
{
    return transmission->done < transmission->length;
}

/* Any part of what is owed. */
static inline int draw_refunded(struct bfm *bfm, int owed)
{
    if (owed == 0)
        return 0;
    return bfm->phase.refunds_singly ? 1 : chance(bfm, 50) ? owed : 1 + below(bfm, owed);
}

/* bfm.c */
void bfm_randomize(struct bfm *bfm, void *bytes, size_t count);
void bfm_note(struct bfm *bfm, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* bfm_registers.c */
void bfm_plan_boot(struct bfm *bfm, bool is_after_reset);
void bfm_drive_bus(struct bfm *bfm, struct input_pins *inputs);
int bfm_boot_byte(const struct bfm *bfm, int address, int dimension);

/* bfm_packets.c. The first may begin a packet of a source that is idle, and gives whether it did. A
 * neighbour has the tokens for it then, and has yet to be charged. */
bool bfm_begin_packet(struct bfm *bfm, int source);
void bfm_note_packet(struct bfm *bfm, int source, const char *remark);
void bfm_charge(const struct bfm *bfm, const uint8_t *packet, int tokens[MAX_VCS]);

/* Puts the next beat on the source's data pins. */
void bfm_put_beat(const struct bfm *bfm, int source, struct input_pins *inputs);

/* Adds the beat on the port's output pins to what has come from there. */
void bfm_take_beat(struct bfm *bfm, int port, const struct output_pins *outputs);

/* bfm_direct_link.c, bfm_reliable_link.c */
void bfm_drive_direct_link(struct bfm *bfm, int port, const struct output_pins *outputs,
                           struct input_pins *inputs);
void bfm_drive_reliable_link(struct bfm *bfm, int port, const struct output_pins *outputs,
                             struct input_pins *inputs);

#endif
