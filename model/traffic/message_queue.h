/* The messages that a program sends as a run goes on, with their bytes. Each is held from its
 * sending until it has been handed over. */
#ifndef TORUS_TRAFFIC_MESSAGE_QUEUE_H
#define TORUS_TRAFFIC_MESSAGE_QUEUE_H

#include <sys/queue.h>

#include "model/apps/trace.h"
#include "model/common/packet.h"
#include "util/bytes.h"

/* One packet's share of a message. */
struct message_segment {
    struct payload payload; /* first, so that a packet leads back to its segment */
    struct posted_message *posted;
};

struct posted_message {
    struct message message;
    uint64_t tag;
    uint8_t *bytes;
    uint64_t number; /* the count of messages posted before it */
    uint32_t id;     /* unique among those under way */
    int64_t packets_due;
    SLIST_ENTRY(posted_message) in_arrived;
    struct message_segment segments[];
};

/* Copies the message's bytes into the same block, for free(). NULL without memory. */
struct posted_message *posted_message_new(const struct hardware *hardware, struct message message,
                                          const void *bytes, uint64_t tag);

/* Starts as zeros. */
struct message_queue {
    uint64_t posted;
    struct bytes messages; /* a pointer for each id, or NULL */
    struct bytes free_ids; /* one that it has no room for is only not used again */
    SLIST_HEAD(, posted_message) arrived;
};

void message_queue_release(struct message_queue *message_queue);

/* Takes the message over, and gives it an id. Without memory it frees it, and gives false. */
bool message_queue_post(struct message_queue *message_queue, struct posted_message *posted);
const struct posted_message *message_queue_find(const struct message_queue *message_queue,
                                                uint32_t id);

void message_queue_count_delivery(struct message_queue *message_queue, const struct packet *packet);

/* A message whose packets have all arrived, which is now the caller's, or NULL. In no order. */
struct posted_message *message_queue_collect(struct message_queue *message_queue);

#endif
