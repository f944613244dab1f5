#include "model/apps/matching.h"
#include "util/fail.h"

#include <stdlib.h>
#include <sys/queue.h>

/* A message fits a recv of its own source or any, and of its own tag or any. */
enum { FITS = 4 };

struct early_message;

struct ticket {
    struct early_message *message;
    STAILQ_ENTRY(ticket) in_channel;
};

/* It stands in line in every channel that it fits, and stays in the others once it is taken. */
struct early_message {
    struct ticket tickets[FITS];
    int tickets_left;
    bool is_taken;
};

struct posting {
    uint64_t number; /* the count of those before it */
    STAILQ_ENTRY(posting) in_channel;
};

/* The recvs of one rank, source and tag. A list is set up as its first entry comes. */
struct channel {
    STAILQ_HEAD(, posting) posted;
    STAILQ_HEAD(, ticket) early;
};

torus_status matching_init(struct matching *matching, const struct schedule *schedule)
{
    matching->schedule = schedule;
    ALLOCATE(matching->channels, schedule->channels.count + 1);
    ALLOCATE(matching->postings, schedule->step_count);
    return TORUS_OK;
}

static bool take_early_message(struct channel *channel)
{
    bool found = false;
    while (!found && !STAILQ_EMPTY(&channel->early)) {
        struct early_message *message = STAILQ_FIRST(&channel->early)->message;
        STAILQ_REMOVE_HEAD(&channel->early, in_channel);
        found = !message->is_taken;
        message->is_taken = true;
        if (--message->tickets_left == 0)
            free(message);
    }
    return found;
}

void matching_release(struct matching *matching)
{
    for (uint32_t at = 0; matching->channels && at < matching->schedule->channels.count; at++)
        while (take_early_message(&matching->channels[at]))
            continue;
    free(matching->channels);
    free(matching->postings);
}

bool matching_post(struct matching *matching, uint32_t recv)
{
    struct channel *channel = &matching->channels[matching->schedule->steps[recv].key];
    if (take_early_message(channel))
        return true;
    matching->postings[recv].number = matching->posted++;
    if (STAILQ_EMPTY(&channel->posted))
        STAILQ_INIT(&channel->posted);
    STAILQ_INSERT_TAIL(&channel->posted, &matching->postings[recv], in_channel);
    return false;
}

static int find_channels(const struct matching *matching, const struct step *send, uint32_t rank,
                         struct channel *channels[FITS])
{
    const struct key fits[FITS] = {{rank, send->rank, ANY_TAG},
                                   {rank, ANY, ANY_TAG},
                                   {rank, send->rank, send->tag},
                                   {rank, ANY, send->tag}};
    int count = 0;
    for (int at = 0; at < (send->tag == ANY_TAG ? FITS / 2 : FITS); at++) {
        uint32_t key = keys_find(&matching->schedule->channels, fits[at]);
        if (key != NO_KEY)
            channels[count++] = &matching->channels[key];
    }
    return count;
}

static bool keep_early_message(struct channel *const *channels, int count)
{
    struct early_message *message = malloc(sizeof *message);
    if (!message)
        return false;
    *message = (struct early_message){.tickets_left = count};
    int at = 0;
    do {
        message->tickets[at].message = message;
        if (STAILQ_EMPTY(&channels[at]->early))
            STAILQ_INIT(&channels[at]->early);
        STAILQ_INSERT_TAIL(&channels[at]->early, &message->tickets[at], in_channel);
    } while (++at < count);
    return true;
}

bool matching_offer(struct matching *matching, uint32_t send, uint32_t rank, uint32_t *recv)
{
    struct channel *channels[FITS];
    int count = find_channels(matching, &matching->schedule->steps[send], rank, channels);
    struct channel *first = NULL;
    for (int at = 0; at < count; at++) {
        const struct posting *posting = STAILQ_FIRST(&channels[at]->posted);
        if (posting && (!first || posting->number < STAILQ_FIRST(&first->posted)->number))
            first = channels[at];
    }
    *recv = NO_KEY;
    if (!first)
        return count == 0 || keep_early_message(channels, count);
    *recv = (uint32_t)(STAILQ_FIRST(&first->posted) - matching->postings);
    STAILQ_REMOVE_HEAD(&first->posted, in_channel);
    return true;
}

void matching_list_waiting(const struct matching *matching, struct bytes *recvs)
{
    for (uint32_t at = 0; at < matching->schedule->channels.count; at++) {
        const struct posting *posting;
        STAILQ_FOREACH(posting, &matching->channels[at].posted, in_channel)
        bytes_add(recvs, &(uint32_t){(uint32_t)(posting - matching->postings)}, sizeof(uint32_t));
    }
}
