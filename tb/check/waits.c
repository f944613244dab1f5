#include "tb/check/waits.h"

#include <stdlib.h>
#include <string.h>

#include "model/common/policy.h"
#include "util/fail.h"

static int compare_buffers(const void *left, const void *right)
{
    const struct buffer *one = left;
    const struct buffer *other = right;
    if (one->node != other->node)
        return one->node - other->node;
    return (one->vc - other->vc) * PORTS + one->port - other->port;
}

/* NULL for an empty buffer. */
static const struct held_buffer *find_buffer(const struct waits *waits, struct buffer buffer)
{
    return bsearch(&buffer, waits->buffers, waits->buffer_count, sizeof *waits->buffers,
                   compare_buffers);
}

struct buffer_view waits_view(const struct waits *waits, struct buffer buffer)
{
    const struct held_buffer *held = find_buffer(waits, buffer);
    return held ? held->view
                : (struct buffer_view){.free_tokens = waits->settings->hardware.buffer_tokens};
}

size_t waits_node_bytes(const struct network_settings *settings)
{
    return PORTS * (size_t)hardware_vc_numbers(&settings->hardware) *
           (2 * sizeof(struct held_buffer) + sizeof(bool) + sizeof(struct buffer));
}

void waits_release(struct waits *waits)
{
    free(waits->buffers);
    free(waits->deadlocked);
    free(waits->suspects);
    *waits = (struct waits){.settings = waits->settings};
}

/* SPEC T1 and T2, or what a broken rule makes of them. */
static int bubble_slots_needed(enum break_rule broken, struct buffer from, struct buffer to)
{
    bool straight = from.port == to.port || broken == BREAK_FREE_TURN;
    bool same_vc = from.vc == to.vc || (broken == BREAK_FREE_ENTRY && vc_is_dynamic(from.vc));
    return (straight && same_vc) || broken == BREAK_NO_BUBBLE ? 1 : 2;
}

static struct buffer beyond(const struct waits *waits, int node, int port, int vc)
{
    return (struct buffer){geometry_neighbor(&waits->settings->geometry, node, port), port ^ 1, vc};
}

int waits_moves(const struct waits *waits, struct buffer from, struct move moves[MAX_MOVES])
{
    const struct network_settings *settings = waits->settings;
    struct buffer_view view = waits_view(waits, from);
    if (view.packets == 0 || view.head.hints == 0)
        return 0;
    int escape_port = geometry_escape_port(&settings->geometry, view.head.hints);
    bool by_policy = from.vc != PRIORITY_VC && hardware_routes_in_order(&settings->hardware);
    unsigned dynamic_vcs =
        policy_vcs(settings, geometry_place(&settings->geometry, from.node), &view.head);
    unsigned bubble_vcs =
        by_policy ? dynamic_vcs : 1U << (from.vc == PRIORITY_VC ? PRIORITY_VC : ESCAPE_VC);
    int slot = settings->hardware.max_chunks;
    int count = 0;
    for (; bubble_vcs; bubble_vcs &= bubble_vcs - 1) {
        struct buffer to = beyond(waits, from.node, escape_port, __builtin_ctz(bubble_vcs));
        moves[count++] =
            (struct move){to, slot * bubble_slots_needed(settings->break_rule, from, to)};
    }
    unsigned hints = view.head.dynamic && !by_policy ? view.head.hints : 0;
    for (; hints; hints &= hints - 1)
        for (unsigned vcs = dynamic_vcs; vcs; vcs &= vcs - 1)
            moves[count++] = (struct move){
                beyond(waits, from.node, __builtin_ctz(hints), __builtin_ctz(vcs)), slot};
    return count;
}

/* A head with no moves is absent, or bound for a reception FIFO, which always drains. */
static bool lacks_tokens(const struct waits *waits, struct buffer buffer)
{
    struct move moves[MAX_MOVES];
    int count = waits_moves(waits, buffer, moves);
    for (int at = 0; at < count; at++)
        if (waits_view(waits, moves[at].to).free_tokens >= moves[at].tokens_needed)
            return false;
    return count > 0;
}

/* A suspect waits only for buffers that lack tokens, so for none that is empty. */
static bool waits_for_suspects_only(const struct waits *waits, struct buffer buffer)
{
    struct move moves[MAX_MOVES];
    int count = waits_moves(waits, buffer, moves);
    for (int at = 0; at < count; at++)
        if (!waits->deadlocked[find_buffer(waits, moves[at].to) - waits->buffers])
            return false;
    return true;
}

/* Each pass also turns the list round, so that release spreads fast in both directions. */
static bool release_some(struct waits *waits)
{
    size_t kept = 0;
    for (size_t at = 0; at < waits->count; at++) {
        struct buffer suspect = waits->suspects[at];
        if (waits_for_suspects_only(waits, suspect))
            waits->suspects[kept++] = suspect;
        else
            waits->deadlocked[find_buffer(waits, suspect) - waits->buffers] = false;
    }
    for (size_t at = 0; at < kept / 2; at++) {
        struct buffer suspect = waits->suspects[at];
        waits->suspects[at] = waits->suspects[kept - 1 - at];
        waits->suspects[kept - 1 - at] = suspect;
    }
    bool released = kept < waits->count;
    waits->count = kept;
    return released;
}

torus_status waits_search(struct waits *waits, const struct held_buffer *buffers, size_t count)
{
    waits_release(waits);
    if (count == 0)
        return TORUS_OK;
    ALLOCATE(waits->buffers, count);
    ALLOCATE(waits->deadlocked, count);
    ALLOCATE(waits->suspects, count);
    memcpy(waits->buffers, buffers, count * sizeof *buffers);
    waits->buffer_count = count;
    for (size_t index = 0; index < count; index++) {
        waits->deadlocked[index] = lacks_tokens(waits, buffers[index].buffer);
        if (waits->deadlocked[index])
            waits->suspects[waits->count++] = buffers[index].buffer;
    }
    while (release_some(waits))
        continue;
    return TORUS_OK;
}
