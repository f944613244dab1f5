/* A user's messages, in the order in which each node offers them. */
#ifndef TORUS_APPS_TRACE_H
#define TORUS_APPS_TRACE_H

#include "model/apps/placement.h"

struct settings;

#define MAX_MESSAGE_BYTES INT64_C(4000000000)

enum { MAX_MESSAGES = 100000000 };

struct message {
    uint64_t cycle : 40;
    uint64_t destination : 24;
    uint32_t bytes;
    union {
        uint32_t source; /* as read */
        uint32_t row;    /* once they are grouped by source: keeps ties in the file's order */
    };
};

struct trace {
    struct message *messages;
    uint32_t *first; /* node n's messages are first[n] to first[n + 1] - 1 */
    int64_t last_cycle;
    uint32_t count;
    struct placement placement;

    /* Only for a job that may fail: the messages as the file has them. The `row` of each of the
     * others is then its index here. */
    struct message *between_ranks;
};

/* Free it also after a failure. */
torus_status trace_load(const char *path, const struct settings *settings, struct trace *trace);
void trace_free(struct trace *trace);

/* After its placement has changed. */
torus_status trace_place_again(struct trace *trace);

/* The id of messages[at], which is the same wherever the ranks are. */
static inline uint32_t trace_id(const struct trace *trace, uint32_t at)
{
    return trace->between_ranks ? trace->messages[at].row : at;
}

/* Its source and destination are ranks only in a job that may fail. */
static inline const struct message *trace_message(const struct trace *trace, uint32_t id)
{
    return trace->between_ranks ? &trace->between_ranks[id] : &trace->messages[id];
}

static inline struct message message_of(int64_t cycle, uint32_t source, uint32_t destination,
                                        uint32_t bytes)
{
    return (struct message){.cycle = (uint64_t)cycle & ((UINT64_C(1) << 40) - 1),
                            .destination = destination & ((1U << 24) - 1),
                            .bytes = bytes,
                            .source = source};
}

/* A message's length, and how much of it goes into a packet. */
struct length {
    int64_t bytes;
    int payload;
};

/* An empty message still takes a packet. */
static inline int64_t length_packets(struct length length)
{
    return length.bytes == 0 ? 1 : (length.bytes - 1) / length.payload + 1;
}

static inline int length_packet_bytes(struct length length, int64_t packet)
{
    int64_t left = length.bytes - packet * length.payload;
    return left < length.payload ? (int)left : length.payload;
}

static inline int length_packet_chunks(struct length length, int64_t packet)
{
    return (length_packet_bytes(length, packet) + PACKET_OVERHEAD + CHUNK_BYTES - 1) / CHUNK_BYTES;
}

static inline int64_t length_chunks(struct length length)
{
    int64_t full = length_packets(length) - 1;
    return full * length_packet_chunks(length, 0) + length_packet_chunks(length, full);
}

static inline int full_payload(const struct hardware *hardware)
{
    return payload_bytes(hardware->max_chunks);
}

static inline struct length message_length(const struct hardware *hardware,
                                           const struct message *message)
{
    return (struct length){message->bytes, full_payload(hardware)};
}

#endif
