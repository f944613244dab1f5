/* The packets in a network. A packet is one descriptor from injection to delivery; hops relink it.
 */
#ifndef TORUS_ROUTER_POOL_H
#define TORUS_ROUTER_POOL_H

#include <string.h>

#include "model/common/packet.h"
#include "util/arena.h"

typedef uint32_t packet_handle;
enum { NO_PACKET = 0 };

/* What a hop needs. */
struct descriptor {
    /* In a FIFO, the cycle in which its last beat is taken, or its header's if it is injected to
     * cut through. At an input, its start upstream. */
    int64_t stamp;
    struct header header; /* as the router that holds it sees it */
    packet_handle next;
    uint16_t hops;
    uint16_t vc_class : 15; /* its policy_class for the next hop */
    bool is_malformed : 1;
};

enum packet_kind {
    PACKET_REAL,
    PACKET_DEPOSITED, /* the copy of SPEC C1 */
    PACKET_POISONED,  /* these two are bad (SPEC K9) */
    PACKET_CORRUPTED
};

/* What only the two ends need, kept out of the cache in between. */
struct cargo {
    struct packet packet;
    int64_t shows_from; /* at the pins of its reception FIFO, but for the packets ahead of it */
    enum packet_kind kind;
};

/* A bad packet's bytes, as wires have left them. Its header is the descriptor's. */
struct wreck {
    uint8_t bytes[MAX_PACKET_BYTES];
};

struct pool {
    struct descriptor *descriptors;
    struct cargo *cargo;
    struct wreck *wrecks; /* NULL unless pins show them */
    size_t capacity;
    packet_handle free_list;
    packet_handle retired; /* a list of those given up in this cycle */
    packet_handle highest; /* the pages beyond it are untouched */
};

struct packet_list {
    packet_handle head, tail;
};

static inline void pool_lay_out(struct pool *pool, struct arena *arena, size_t packets)
{
    pool->capacity = packets + 1;
    pool->descriptors = arena_take(arena, pool->capacity, sizeof *pool->descriptors);
    pool->cargo = arena_take(arena, pool->capacity, sizeof *pool->cargo);
}

static inline bool pool_has_wreck(const struct pool *pool, packet_handle packet)
{
    return pool->wrecks && pool->cargo[packet].kind >= PACKET_POISONED;
}

static inline void pool_write_bytes(const struct pool *pool, packet_handle packet,
                                    uint8_t bytes[MAX_PACKET_BYTES])
{
    const struct header *header = &pool->descriptors[packet].header;
    if (pool_has_wreck(pool, packet)) {
        memcpy(bytes, pool->wrecks[packet].bytes, MAX_PACKET_BYTES);
        header_write(header, bytes);
    } else {
        packet_write(packet_contents(&pool->cargo[packet].packet, *header), bytes);
    }
}

static inline packet_handle pool_take(struct pool *pool)
{
    packet_handle packet = pool->free_list;
    if (packet == NO_PACKET)
        return ++pool->highest;
    pool->free_list = pool->descriptors[packet].next;
    return packet;
}

static inline void pool_give_back(struct pool *pool, packet_handle packet)
{
    pool->descriptors[packet].next = pool->free_list;
    pool->free_list = packet;
}

/* For a packet that ends or leaves the part at its start. The renderer has yet to read it. */
static inline void pool_retire(struct pool *pool, packet_handle packet)
{
    pool->descriptors[packet].next = pool->retired;
    pool->retired = packet;
}

static inline void pool_reclaim_retired(struct pool *pool)
{
    while (pool->retired != NO_PACKET) {
        packet_handle packet = pool->retired;
        pool->retired = pool->descriptors[packet].next;
        pool_give_back(pool, packet);
    }
}

static inline packet_handle pool_copy(struct pool *pool, packet_handle packet,
                                      enum packet_kind kind)
{
    packet_handle copy = pool_take(pool);
    pool->descriptors[copy] = pool->descriptors[packet];
    pool->cargo[copy] = pool->cargo[packet];
    pool->cargo[copy].kind = kind;
    return copy;
}

static inline void list_append(struct pool *pool, struct packet_list *list, packet_handle packet)
{
    pool->descriptors[packet].next = NO_PACKET;
    /* Indexed, as a branch here could not be predicted. */
    packet_handle *links[] = {&pool->descriptors[list->tail].next, &list->head};
    *links[list->head == NO_PACKET] = packet;
    list->tail = packet;
}

static inline packet_handle list_take_head(const struct pool *pool, struct packet_list *list)
{
    packet_handle packet = list->head;
    list->head = pool->descriptors[packet].next;
    return packet;
}

#endif
