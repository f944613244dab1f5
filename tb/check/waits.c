#include "waits.h"

#include <stdlib.h>

#include "fail.h"
#include "policy.h"

static size_t buffers_a_node(const struct settings *settings)
{
    return PORTS * (size_t)hardware_vc_numbers(&settings->hardware);
}

static size_t buffer_count(const struct settings *settings)
{
    return (size_t)geometry_nodes(&settings->geometry) * buffers_a_node(settings);
}

static size_t buffer_index(const struct waits *waits, struct buffer buffer)
{
    return (size_t)buffer.node * buffers_a_node(waits->settings) +
           (size_t)(buffer.vc * PORTS + buffer.port);
}

struct buffer waits_buffer(const struct waits *waits, size_t index)
{
    int within = (int)(index % buffers_a_node(waits->settings));
    return (struct buffer){(int)(index / buffers_a_node(waits->settings)), within % PORTS,
                           within / PORTS};
}

struct buffer_view waits_view(const struct waits *waits, struct buffer buffer)
{
    return waits->source.view(waits->source.engine, buffer.node, buffer.port, buffer.vc);
}

size_t waits_node_bytes(const struct settings *settings)
{
    return buffers_a_node(settings) * (sizeof(bool) + sizeof(size_t));
}

torus_status waits_init(struct waits *waits, const struct settings *settings,
                        struct buffer_source source)
{
    *waits = (struct waits){.settings = settings, .source = source};
    waits->deadlocked = calloc(buffer_count(settings), sizeof *waits->deadlocked);
    waits->suspects = calloc(buffer_count(settings), sizeof *waits->suspects);
    return waits->deadlocked && waits->suspects ? TORUS_OK : out_of_memory();
}

void waits_release(struct waits *waits)
{
    free(waits->deadlocked);
    free(waits->suspects);
}

/* SPEC T1 and T2, or what a broken rule makes of them. */
static int bubble_tokens_needed(enum break_rule broken, struct buffer from, struct buffer to)
{
    bool straight = from.port == to.port || broken == BREAK_FREE_TURN;
    bool same_vc = from.vc == to.vc || (broken == BREAK_FREE_ENTRY && vc_is_dynamic(from.vc));
    return (straight && same_vc) || broken == BREAK_NO_BUBBLE ? MAX_CHUNKS : 2 * MAX_CHUNKS;
}

static struct buffer beyond(const struct waits *waits, int node, int port, int vc)
{
    return (struct buffer){geometry_neighbor(&waits->settings->geometry, node, port), port ^ 1, vc};
}

int waits_moves(const struct waits *waits, struct buffer from, struct move moves[MAX_MOVES])
{
    const struct settings *settings = waits->settings;
    struct buffer_view view = waits_view(waits, from);
    if (view.packets == 0 || view.head.hints == 0)
        return 0;
    int escape_port = geometry_escape_port(&settings->geometry, view.head.hints);
    bool by_policy = from.vc != PRIORITY_VC && hardware_routes_in_order(&settings->hardware);
    unsigned dynamic_vcs =
        policy_vcs(settings, geometry_place(&settings->geometry, from.node), &view.head);
    unsigned bubble_vcs =
        by_policy ? dynamic_vcs : 1U << (from.vc == PRIORITY_VC ? PRIORITY_VC : ESCAPE_VC);
    int count = 0;
    for (; bubble_vcs; bubble_vcs &= bubble_vcs - 1) {
        struct buffer to = beyond(waits, from.node, escape_port, __builtin_ctz(bubble_vcs));
        moves[count++] = (struct move){to, bubble_tokens_needed(settings->break_rule, from, to)};
    }
    unsigned hints = view.head.dynamic && !by_policy ? view.head.hints : 0;
    for (; hints; hints &= hints - 1)
        for (unsigned vcs = dynamic_vcs; vcs; vcs &= vcs - 1)
            moves[count++] = (struct move){
                beyond(waits, from.node, __builtin_ctz(hints), __builtin_ctz(vcs)), MAX_CHUNKS};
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

static bool waits_for_suspects_only(const struct waits *waits, struct buffer buffer)
{
    struct move moves[MAX_MOVES];
    int count = waits_moves(waits, buffer, moves);
    for (int at = 0; at < count; at++)
        if (!waits->deadlocked[buffer_index(waits, moves[at].to)])
            return false;
    return true;
}

/* Each pass also turns the list round, so that release spreads fast in both directions. */
static bool release_some(struct waits *waits)
{
    size_t kept = 0;
    for (size_t at = 0; at < waits->count; at++) {
        size_t index = waits->suspects[at];
        waits->deadlocked[index] = waits_for_suspects_only(waits, waits_buffer(waits, index));
        if (waits->deadlocked[index])
            waits->suspects[kept++] = index;
    }
    for (size_t at = 0; at < kept / 2; at++) {
        size_t index = waits->suspects[at];
        waits->suspects[at] = waits->suspects[kept - 1 - at];
        waits->suspects[kept - 1 - at] = index;
    }
    bool released = kept < waits->count;
    waits->count = kept;
    return released;
}

bool waits_search(struct waits *waits)
{
    waits->count = 0;
    if (waits->settings->hardware.vc_policy == POLICY_VOQNET)
        return false; /* its VCs have no numbers, and no rule can be broken in it */
    for (size_t index = 0; index < buffer_count(waits->settings); index++) {
        struct buffer buffer = waits_buffer(waits, index);
        waits->deadlocked[index] =
            hardware_has_vc(&waits->settings->hardware, buffer.vc) && lacks_tokens(waits, buffer);
        if (waits->deadlocked[index])
            waits->suspects[waits->count++] = index;
    }
    while (release_some(waits))
        continue;
    return waits->count > 0;
}
