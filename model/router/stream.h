/* A packet or frame on its way over some pins. */
#ifndef TORUS_ROUTER_STREAM_H
#define TORUS_ROUTER_STREAM_H

#include "model/router/model.h"
#include "model/router/pool.h"

struct stream {
    struct packet_contents packet; /* its chunks are 0 before the first */
    uint16_t shown;                /* bytes that are done with */
    uint16_t length;
};

static inline struct packet_contents pool_contents(const struct pool *pool, packet_handle packet)
{
    return packet_contents(&pool->cargo[packet].packet, pool->descriptors[packet].header);
}

static inline struct model_packet describe_packet(const struct pool *pool, packet_handle packet)
{
    return (struct model_packet){packet != NO_PACKET, pool->cargo[packet].packet.id,
                                 pool->descriptors[packet].header};
}

#endif
