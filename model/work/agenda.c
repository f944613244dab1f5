#include "agenda.h"

static bool comes_before(const struct item *one, const struct item *other)
{
    if (one->cycle != other->cycle)
        return one->cycle < other->cycle;
    return one->kind != other->kind ? one->kind < other->kind : one->step < other->step;
}

void agenda_add(struct bytes *agenda, struct item item)
{
    size_t at = agenda->size / sizeof item;
    if (!bytes_extend(agenda, sizeof item))
        return;
    struct item *heap = (struct item *)agenda->data;
    for (; at > 0 && comes_before(&item, &heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = item;
}

struct item agenda_take(struct bytes *agenda)
{
    struct item *heap = (struct item *)agenda->data;
    struct item first = heap[0];
    agenda->size -= sizeof first;
    size_t last = agenda->size / sizeof first;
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
