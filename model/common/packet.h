/* A packet as the test hosts make it: the header of SPEC P2, then the packet's id, then its payload
 * if it has one, then bytes that follow from the id. Checkers can so tell packets apart, and see
 * corruption, from the pins alone. */
#ifndef TORUS_COMMON_PACKET_H
#define TORUS_COMMON_PACKET_H

#include <stddef.h>

#include "model/common/geometry.h"

enum { FOLLOW_NONE = -1 }; /* the id of no packet */

enum {
    PACKET_ID_END = 16, /* header and id fill this many bytes */
    MAX_PACKET_BYTES = MAX_CHUNKS * CHUNK_BYTES
};

/* Of a reliable link (SPEC K2, K3). */
enum { SEQUENCE_BYTE = 6, HEADER_CRC_BYTE = 7, SEQUENCE_NUMBERS = 64, ACK_FLAGS_SHIFT = 6 };

struct header {
    uint8_t destination[DIMENSIONS];
    uint8_t hints; /* port p in bit p */
    uint8_t chunks;
    uint8_t vc;
    bool dynamic : 1;
    bool deposit : 1;
    bool group : 1;
    bool has_age : 1; /* else its bits are the type, which is carried (SPEC E2) */
    uint8_t age;
};

struct payload {
    const uint8_t *bytes;
    size_t size;
};

/* Which message of a trace or a schedule, or which flow, a packet is part of. */
struct envelope {
    uint32_t message;
    uint32_t turn; /* in a schedule, the count of earlier messages between its two ranks */
};

struct packet {
    uint64_t id;     /* source + nodes * (its number among the packets of its source) */
    int64_t offered; /* the cycle from which it wanted to be sent */
    union {
        const struct payload *payload; /* NULL but for a program's message; gone once delivered */
        struct envelope envelope;
    };
    int32_t source;
    int32_t sender;        /* the source, or the relay that injected it last */
    int32_t destination;   /* the header names a relay, if it has yet to pass one */
    uint16_t earlier_hops; /* links crossed on its way to `sender` */
    bool measured : 1;     /* counts in the latency and hop figures */
    bool
        malformed : 1; /* corrupted on purpose; for the checkers, since a router reads the header */
    bool has_envelope : 1; /* and so no payload */
    struct header header;
};

static inline const struct payload *packet_payload(const struct packet *packet)
{
    return packet->has_envelope ? NULL : packet->payload;
}

static inline struct place header_place(const struct header *header)
{
    return (struct place){{header->destination[0], header->destination[1], header->destination[2]}};
}

/* Writes the header's fields and leaves the bits that a router only carries. */
void header_write(const struct header *header, uint8_t bytes[HEADER_BYTES]);
struct header header_read(const uint8_t bytes[HEADER_BYTES]);

/* What decides a packet's bytes. The header's carried bits follow from the id too. */
struct packet_contents {
    uint64_t id;
    const struct payload *payload;
    struct header header; /* as its way has changed it */
    bool was_framed;      /* a reliable link leaves its two bytes of the header zero (SPEC K8) */
};

static inline struct packet_contents packet_contents(const struct packet *packet,
                                                     struct header header)
{
    return (struct packet_contents){packet->id, packet_payload(packet), header, false};
}

/* `count` bytes from `first` on, which are whole beats. In a large network, making each beat as it
 * passes is quicker than fetching it from memory. */
void packet_write_beats(const struct packet_contents *contents, size_t first, size_t count,
                        uint8_t *bytes);

/* All 32 * chunks bytes. */
void packet_write(struct packet_contents contents, uint8_t *bytes);

uint64_t packet_read_id(const uint8_t bytes[PACKET_ID_END]);

#endif
