/* One VC of one input as a deadlock search sees it, from the model's queues or from the pins.
 *
 * A packet belongs to a buffer from its grant upstream until its own grant there. Refunds that are
 * on their way count as home, so a buffer that is short of tokens stays so until its head moves. */
#ifndef TORUS_COMMON_BUFFER_VIEW_H
#define TORUS_COMMON_BUFFER_VIEW_H

#include "model/common/packet.h"

struct buffer_view {
    int packets;
    int free_tokens;
    int64_t last_arrival; /* the cycle in which its newest packet's first beat left upstream */
    uint64_t head_id;     /* these two and last_arrival mean nothing without packets */
    struct header head;
};

#endif
