#include "mail.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

struct outbox {
    int64_t packets; /* posted so far */
    STAILQ_HEAD(, parcel) lines[MAX_INJECT_PORTS];
};

struct mail {
    const struct plan *plan;
    uint64_t letters;
    LIST_HEAD(, letter) under_way, arrived;
    struct outbox outboxes[];
};

struct letter *letter_new(struct message message, const void *bytes, uint64_t tag)
{
    size_t packets = (size_t)length_packets(message_length(&message));
    struct letter *letter = malloc(sizeof *letter + packets * sizeof(struct parcel));
    uint8_t *copy = letter ? malloc(MAX(message.bytes, 1)) : NULL;
    if (!copy) {
        free(letter);
        return NULL;
    }
    if (message.bytes > 0)
        memcpy(copy, bytes, message.bytes);
    *letter = (struct letter){.message = message, .tag = tag, .bytes = copy};
    return letter;
}

void letter_free(struct letter *letter)
{
    if (letter)
        free(letter->bytes);
    free(letter);
}

size_t mail_node_bytes(void)
{
    return sizeof(struct outbox);
}

struct mail *mail_new(const struct plan *plan)
{
    struct mail *mail = calloc(1, sizeof *mail + (size_t)plan->nodes * sizeof(struct outbox));
    if (!mail)
        return NULL;
    mail->plan = plan;
    for (int node = 0; node < plan->nodes; node++)
        for (int queue = 0; queue < plan->queues; queue++)
            STAILQ_INIT(&mail->outboxes[node].lines[queue]);
    return mail;
}

static void free_letters(struct letter *letter)
{
    while (letter) {
        struct letter *next = LIST_NEXT(letter, in_list);
        letter_free(letter);
        letter = next;
    }
}

void mail_free(struct mail *mail)
{
    if (!mail)
        return;
    free_letters(LIST_FIRST(&mail->under_way));
    free_letters(LIST_FIRST(&mail->arrived));
    free(mail);
}

void mail_post(struct mail *mail, struct letter *letter, struct offer *heads)
{
    const struct message *message = &letter->message;
    struct outbox *outbox = &mail->outboxes[message->source];
    letter->number = mail->letters++;
    letter->packets_due = length_packets(message_length(message));
    LIST_INSERT_HEAD(&mail->under_way, letter, in_list);
    for (int64_t packet = 0; packet < letter->packets_due; packet++) {
        struct parcel *parcel = &letter->parcels[packet];
        *parcel = (struct parcel){
            .payload = {letter->bytes + packet * PACKET_PAYLOAD,
                        (size_t)length_packet_bytes(message_length(message), packet)},
            .letter = letter,
            .offer = offer_of_message(mail->plan, message, packet, outbox->packets++),
        };
        int queue = parcel->offer.queue;
        if (STAILQ_EMPTY(&outbox->lines[queue]))
            heads[queue] = parcel->offer;
        STAILQ_INSERT_TAIL(&outbox->lines[queue], parcel, in_line);
    }
}

const struct payload *mail_take(struct mail *mail, int node, struct offer *head)
{
    struct outbox *outbox = &mail->outboxes[node];
    const struct parcel *taken = STAILQ_FIRST(&outbox->lines[head->queue]);
    STAILQ_REMOVE_HEAD(&outbox->lines[head->queue], in_line);
    const struct parcel *next = STAILQ_NEXT(taken, in_line);
    if (next)
        *head = next->offer;
    else
        head->cycle = NEVER;
    return &taken->payload;
}

void mail_count_delivery(struct mail *mail, const struct packet *packet)
{
    struct letter *letter = ((const struct parcel *)packet->payload)->letter;
    if (--letter->packets_due > 0)
        return;
    LIST_REMOVE(letter, in_list);
    LIST_INSERT_HEAD(&mail->arrived, letter, in_list);
}

struct letter *mail_collect(struct mail *mail)
{
    struct letter *letter = LIST_FIRST(&mail->arrived);
    if (letter)
        LIST_REMOVE(letter, in_list);
    return letter;
}
