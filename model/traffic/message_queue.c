#include "model/traffic/message_queue.h"

#include <stdlib.h>
#include <string.h>

struct posted_message *posted_message_new(const struct hardware *hardware, struct message message,
                                          const void *bytes, uint64_t tag)
{
    struct length length = message_length(hardware, &message);
    int64_t packets = length_packets(length);
    size_t head = sizeof(struct posted_message) + (size_t)packets * sizeof(struct message_segment);
    struct posted_message *posted = malloc(head + message.bytes);
    if (!posted)
        return NULL;
    uint8_t *copy = (uint8_t *)posted + head;
    if (message.bytes > 0)
        memcpy(copy, bytes, message.bytes);
    *posted = (struct posted_message){message, tag, copy, .packets_due = packets};
    for (int64_t packet = 0; packet < packets; packet++)
        posted->segments[packet] = (struct message_segment){
            {copy + packet * length.payload, (size_t)length_packet_bytes(length, packet)}, posted};
    return posted;
}

static struct posted_message **messages_of(const struct message_queue *message_queue)
{
    return (struct posted_message **)message_queue->messages.data;
}

static uint32_t count_ids(const struct message_queue *message_queue)
{
    return (uint32_t)(message_queue->messages.size / sizeof(struct posted_message *));
}

void message_queue_release(struct message_queue *message_queue)
{
    for (uint32_t id = 0; id < count_ids(message_queue); id++)
        free(messages_of(message_queue)[id]);
    bytes_release(&message_queue->messages);
    bytes_release(&message_queue->free_ids);
}

bool message_queue_post(struct message_queue *message_queue, struct posted_message *posted)
{
    posted->id = count_ids(message_queue);
    if (message_queue->free_ids.size > 0) {
        message_queue->free_ids.size -= sizeof posted->id;
        memcpy(&posted->id, message_queue->free_ids.data + message_queue->free_ids.size,
               sizeof posted->id);
    } else if (!bytes_extend(&message_queue->messages, sizeof(struct posted_message *))) {
        free(posted);
        return false;
    }
    posted->number = message_queue->posted++;
    messages_of(message_queue)[posted->id] = posted;
    return true;
}

const struct posted_message *message_queue_find(const struct message_queue *message_queue,
                                                uint32_t id)
{
    return messages_of(message_queue)[id];
}

void message_queue_count_delivery(struct message_queue *message_queue, const struct packet *packet)
{
    struct posted_message *posted = ((const struct message_segment *)packet->payload)->posted;
    if (--posted->packets_due == 0)
        SLIST_INSERT_HEAD(&message_queue->arrived, posted, in_arrived);
}

struct posted_message *message_queue_collect(struct message_queue *message_queue)
{
    struct posted_message *posted = SLIST_FIRST(&message_queue->arrived);
    if (!posted)
        return NULL;
    SLIST_REMOVE_HEAD(&message_queue->arrived, in_arrived);
    messages_of(message_queue)[posted->id] = NULL;
    bytes_add(&message_queue->free_ids, &posted->id, sizeof posted->id);
    return posted;
}
