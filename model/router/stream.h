/* A packet or frame on its way over some pins. */
#ifndef TORUS_ROUTER_STREAM_H
#define TORUS_ROUTER_STREAM_H

#include "model/faults/noise.h"
#include "model/router/model.h"
#include "model/router/pool.h"

struct stream {
    struct model_packet packet;
    uint16_t shown; /* bytes that are done with */
    uint16_t length;
    uint8_t bytes[MAX_FRAME_BYTES];
};

static inline struct model_packet describe_packet(const struct pool *pool, packet_handle packet)
{
    return (struct model_packet){packet != NO_PACKET, pool->cargo[packet].packet.id,
                                 pool->descriptors[packet].header};
}

#endif
