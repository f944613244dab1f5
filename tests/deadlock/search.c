#include "tests/deadlock/search.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "tests/deadlock/parts.h"
#include "tests/deadlock/queues.h"

enum { MAX_BUFFERS = MAX_SEARCHED_NODES * (INJECTION + 1) * MAX_VCS, OUTSIDE = MAX_BUFFERS };

/* A state is a queue for each of the part's buffers, by their slots, and then how it was reached.
 */
struct origin {
    uint32_t parent;
    uint32_t slot;   /* whose head moved, or OUTSIDE */
    uint32_t choice; /* which of the head's hops, or which entry */
};

struct search {
    const struct routes *routes;
    struct queues queues;
    struct table entries, states;
    uint32_t slots;
    uint32_t slot_by_buffer[MAX_BUFFERS];
    bool stuck[MAX_BUFFERS]; /* by slot, in the newest state */
};

static uint32_t slot_of(const struct search *search, struct hop hop)
{
    return search->slot_by_buffer[kind_at(search->queues.kinds, hop.kind)->buffer];
}

static int tokens_of(const struct search *search, uint32_t queue)
{
    return search->routes->problem->settings.network.hardware.buffer_tokens -
           (int)contents_of(&search->queues, queue)->charged;
}

static bool has_tokens(const struct search *search, const uint32_t *state, struct hop hop)
{
    return tokens_of(search, state[slot_of(search, hop)]) >= (int)hop.needed;
}

static const struct kind *head_of(const struct search *search, uint32_t queue)
{
    return kind_at(search->queues.kinds, contents_of(&search->queues, queue)->head);
}

static bool may_move(const struct search *search, const uint32_t *state, uint32_t slot)
{
    const struct kind *head = head_of(search, state[slot]);
    for (uint32_t i = 0; i < head->hop_count; i++)
        if (!search->stuck[slot_of(search, head->hops[i])] ||
            has_tokens(search, state, head->hops[i]))
            return true;
    return false;
}

/* Marks the largest set of buffers whose heads all lack tokens, and only those of the set. */
static bool find_stuck(struct search *search, const uint32_t *state)
{
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < search->slots; slot++)
        count += search->stuck[slot] = state[slot] != EMPTY;
    for (uint32_t before = 0; count > 0 && count != before;) {
        before = count;
        for (uint32_t slot = 0; slot < search->slots; slot++)
            if (search->stuck[slot] && may_move(search, state, slot)) {
                search->stuck[slot] = false;
                count--;
            }
    }
    return count > 0;
}

/* Makes the hop if it can be made. True if that leads to a deadlock. */
static bool try_hop(struct search *search, const uint32_t *state, struct origin origin,
                    struct hop hop)
{
    if (!has_tokens(search, state, hop))
        return false;
    uint32_t to = slot_of(search, hop);
    uint32_t joined = queue_with(&search->queues, state[to], hop.kind);
    if (joined == EMPTY && origin.slot == OUTSIDE)
        return false;
    uint32_t next[MAX_BUFFERS + sizeof origin / sizeof *state];
    memcpy(next, state, search->states.key_bytes);
    memcpy(&next[search->slots], &origin, sizeof origin);
    next[to] = joined;
    if (origin.slot != OUTSIDE)
        next[origin.slot] = queue_without_head(&search->queues, state[origin.slot]);
    uint32_t known = search->states.count;
    return table_add(&search->states, next) == known && find_stuck(search, next);
}

static const struct entry *entry_at(const struct search *search, uint32_t number)
{
    return table_row(&search->entries, number);
}

static bool try_all_hops(struct search *search, uint32_t parent)
{
    uint32_t state[MAX_BUFFERS];
    memcpy(state, table_row(&search->states, parent), search->states.key_bytes);
    for (uint32_t i = 0; i < search->entries.count; i++)
        if (try_hop(search, state, (struct origin){parent, OUTSIDE, i}, entry_at(search, i)->hop))
            return true;
    for (uint32_t slot = 0; slot < search->slots; slot++) {
        if (state[slot] == EMPTY)
            continue;
        const struct kind *head = head_of(search, state[slot]);
        for (uint32_t i = 0; i < head->hop_count; i++)
            if (try_hop(search, state, (struct origin){parent, slot, i}, head->hops[i]))
                return true;
    }
    return false;
}

static struct origin origin_of(const struct search *search, uint32_t number)
{
    const uint32_t *state = table_row(&search->states, number);
    return *(const struct origin *)&state[search->slots];
}

static struct move move_in(const struct search *search, uint32_t number, struct traveller traveller,
                           uint32_t choice)
{
    struct step steps[MAX_STEPS];
    steps_of(search->routes, traveller, steps);
    const uint32_t *state = table_row(&search->states, number);
    uint32_t slot = search->slot_by_buffer[buffer_of(steps[choice].after)];
    return (struct move){traveller, steps[choice], tokens_of(search, state[slot])};
}

/* The oldest packet that a move has brought to the slot, and none has taken. On a shortest way no
 * packet leaves the part, since the way without that packet would be shorter. */
static struct traveller take_head(const struct search *search, const struct move *moves,
                                  bool *taken, uint32_t slot)
{
    int i = 0;
    while (taken[i] || search->slot_by_buffer[buffer_of(moves[i].step.after)] != slot)
        i++;
    taken[i] = true;
    return moves[i].step.after;
}

static void retrace(const struct search *search, struct verdict *verdict)
{
    uint32_t last = search->states.count - 1;
    size_t length = 1;
    for (uint32_t at = origin_of(search, last).parent; at; at = origin_of(search, at).parent)
        length++;
    struct origin *way = zeroed(length, sizeof *way);
    for (size_t i = length; i-- > 0;)
        way[i] = origin_of(search, i == length - 1 ? last : way[i + 1].parent);

    bool *taken = zeroed(length, sizeof *taken);
    verdict->moves = zeroed(length, sizeof *verdict->moves);
    verdict->waits = zeroed(length, sizeof *verdict->waits);
    for (const struct origin *origin = way; origin < way + length; origin++) {
        const struct entry *entry =
            origin->slot == OUTSIDE ? entry_at(search, origin->choice) : NULL;
        struct traveller mover =
            entry ? entry->example : take_head(search, verdict->moves, taken, origin->slot);
        verdict->moves[verdict->move_count++] =
            move_in(search, origin->parent, mover, entry ? entry->step : origin->choice);
    }
    for (uint32_t slot = 0; slot < search->slots; slot++)
        if (search->stuck[slot])
            verdict->waits[verdict->wait_count++] =
                move_in(search, last, take_head(search, verdict->moves, taken, slot), 0);
    free(taken);
    free(way);
}

static void search_part(const struct routes *routes, const struct kinds *kinds,
                        const uint32_t *parts, uint32_t part, struct verdict *verdict)
{
    struct search search = {
        .routes = routes,
        .queues = queues_new(kinds),
        .entries = {.key_bytes = sizeof(struct hop), .row_bytes = sizeof(struct entry)},
    };
    for (uint32_t buffer = 0; buffer < buffer_count(routes->problem); buffer++)
        if (parts[buffer] == part)
            search.slot_by_buffer[buffer] = search.slots++;
    for (uint32_t number = 0; number < kinds->entries.count; number++) {
        const struct entry *entry = table_row(&kinds->entries, number);
        if (parts[kind_at(kinds, entry->hop.kind)->buffer] == part)
            table_add(&search.entries, entry);
    }
    search.states.key_bytes = search.slots * sizeof(uint32_t);
    search.states.row_bytes = search.states.key_bytes + sizeof(struct origin);
    table_add(&search.states, (const uint32_t[MAX_BUFFERS]){EMPTY});

    for (uint32_t parent = 0; parent < search.states.count && !verdict->moves; parent++)
        if (try_all_hops(&search, parent))
            retrace(&search, verdict);
    verdict->parts++;
    verdict->buffers = MAX(verdict->buffers, search.slots);
    verdict->states += search.states.count;
    table_free(&search.states);
    table_free(&search.entries);
    table_free(&search.queues.contents);
}

struct verdict search_for_deadlock(const struct problem *problem)
{
    struct routes routes = routes_of(problem);
    uint32_t part_count;
    uint32_t *parts = parts_of(&routes, &part_count);
    struct kinds kinds = kinds_of(&routes, parts);
    struct verdict verdict = {0};
    for (uint32_t part = 1; part <= part_count && !verdict.moves; part++)
        search_part(&routes, &kinds, parts, part, &verdict);
    kinds_free(&kinds);
    free(parts);
    routes_free(&routes);
    return verdict;
}

void verdict_free(struct verdict *verdict)
{
    free(verdict->moves);
    free(verdict->waits);
}
