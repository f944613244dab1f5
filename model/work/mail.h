/* The messages that a program sends as a run goes on, with their bytes. Each is held from its
 * sending until it has been handed over. */
#ifndef TORUS_WORK_MAIL_H
#define TORUS_WORK_MAIL_H

#include <sys/queue.h>

#include "source.h"

/* One packet's share of a letter. */
struct parcel {
    struct payload payload; /* first, so that a packet leads back to its parcel */
    struct letter *letter;
    struct offer offer;
    STAILQ_ENTRY(parcel) in_line;
};

struct letter {
    struct message message;
    uint64_t tag;
    uint8_t *bytes;
    uint64_t number; /* the count of letters posted before it */
    int64_t packets_due;
    LIST_ENTRY(letter) in_list;
    struct parcel parcels[];
};

/* Copies the message's bytes. NULL without memory. */
struct letter *letter_new(struct message message, const void *bytes, uint64_t tag);
void letter_free(struct letter *letter);

struct mail;

/* NULL without memory. */
struct mail *mail_new(const struct plan *plan);
void mail_free(struct mail *mail);
size_t mail_node_bytes(void);

/* Takes the letter over, and queues its packets behind `heads`, its source's. */
void mail_post(struct mail *mail, struct letter *letter, struct offer *heads);

/* Gives the payload of a queue's head, and moves the head on. */
const struct payload *mail_take(struct mail *mail, int node, struct offer *head);

void mail_count_delivery(struct mail *mail, const struct packet *packet);

/* A letter whose packets have all arrived, which is now the caller's, or NULL. In no order. */
struct letter *mail_collect(struct mail *mail);

#endif
