#include "model/apps/event_queue.h"

static bool comes_before(const struct item *one, const struct item *other)
{
    if (one->cycle != other->cycle)
        return one->cycle < other->cycle;
    return one->kind != other->kind ? one->kind < other->kind : one->step < other->step;
}

void event_queue_add(struct bytes *queue, struct item item)
{
    size_t at = queue->size / sizeof item;
    if (!bytes_extend(queue, sizeof item))
        return;
    struct item *heap = (struct item *)queue->data;
    for (; at > 0 && comes_before(&item, &heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = item;
}

struct item event_queue_take(struct bytes *queue)
{
    struct item *heap = (struct item *)queue->data;
    struct item first = heap[0];
    queue->size -= sizeof first;
    size_t last = queue->size / sizeof first;
    size_t at = 0;
    for (size_t child = 1; child < last; at = child, child = 2 * child + 1) {
        child += child + 1 < last && comes_before(&heap[child + 1], &heap[child]);
        if (!comes_before(&heap[child], &heap[last]))
            break;
        heap[at] = heap[child];
    }
    heap[at] = heap[last];
    return first;
}
