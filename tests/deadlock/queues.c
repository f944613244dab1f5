#include "tests/deadlock/queues.h"

struct queues queues_new(const struct kinds *kinds)
{
    struct queues queues = {
        kinds,
        {.key_bytes = offsetof(struct contents, head), .row_bytes = sizeof(struct contents)}};
    table_add(&queues.contents, &(struct contents){.before = UINT32_MAX});
    return queues;
}

uint32_t queue_with(struct queues *queues, uint32_t queue, uint32_t kind)
{
    const struct kind *added = kind_at(queues->kinds, kind);
    if (queue == EMPTY && !added->hop_count)
        return EMPTY;
    const struct contents *before = contents_of(queues, queue);
    struct contents after = {.before = queue,
                             .last = kind,
                             .head = queue == EMPTY ? kind : before->head,
                             .charged = before->charged + added->charged};
    return table_add(&queues->contents, &after);
}

uint32_t queue_without_head(struct queues *queues, uint32_t queue)
{
    uint32_t from_the_back[UINT8_MAX]; /* tokens are counted in a byte */
    int count = 0;
    for (const struct contents *left = contents_of(queues, queue); left->before != EMPTY;
         left = contents_of(queues, left->before))
        from_the_back[count++] = left->last;
    uint32_t rest = EMPTY;
    while (count > 0)
        rest = queue_with(queues, rest, from_the_back[--count]);
    return rest;
}
