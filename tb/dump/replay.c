#include "tb/dump/replay.h"

#include "util/fail.h"

struct watch {
    uint64_t code;
    struct dumped_node *node;
    const struct declaration *declaration;
};

static int by_code(const void *left, const void *right)
{
    uint64_t a = ((const struct watch *)left)->code;
    uint64_t b = ((const struct watch *)right)->code;
    return (a > b) - (a < b);
}

static torus_status watch_nodes(struct replay *replay)
{
    size_t count = 0;
    FOR_EACH (const struct scope, scope, replay->scopes)
        count += scope->is_node;
    ALLOCATE(replay->nodes, count + 1);
    FOR_EACH (const struct scope, scope, replay->scopes) {
        if (!scope->is_node)
            continue;
        struct dumped_node *node = &replay->nodes[replay->node_count++];
        dumped_node_init(node, scope);
        FOR_EACH (const struct declaration, declaration, scope->declarations)
            bytes_add(&replay->watches,
                      &(struct watch){declaration->variable.code, node, declaration},
                      sizeof(struct watch));
    }
    if (!replay->watches.data || replay->watches.incomplete)
        return out_of_memory();
    qsort(replay->watches.data, ITEM_COUNT(struct watch, replay->watches), sizeof(struct watch),
          by_code);
    return TORUS_OK;
}

/* The first whose code is not below `code`. Most changes are of other signals, whose random codes
 * would make a branch unpredictable. */
static const struct watch *first_watch(const struct replay *replay, uint64_t code)
{
    const struct watch *first = ITEMS(const struct watch, replay->watches);
    for (size_t count = ITEM_COUNT(struct watch, replay->watches); count > 1; count -= count / 2)
        first += first[count / 2 - 1].code < code ? count / 2 : 0;
    return first;
}

static torus_status take_value(struct replay *replay, const struct vcd_change *change)
{
    const struct watch *end = (const struct watch *)(replay->watches.data + replay->watches.size);
    for (const struct watch *watch = first_watch(replay, change->code);
         watch < end && watch->code == change->code; watch++) {
        struct dumped_node *node = watch->node;
        if (!node->has_changed) {
            node->has_changed = true;
            node->before = node->now;
            bytes_add(&replay->changed, &node, sizeof(struct dumped_node *));
        }
        if (!dumped_node_store(node, watch->declaration, change->digits, change->count))
            return vcd_refuse(&replay->vcd, "%s.%s has a value that is not of its %d bits",
                              node->scope->path,
                              node_signal(&largest_hardware, watch->declaration->signal).name,
                              watch->declaration->variable.width);
    }
    return replay->changed.incomplete ? out_of_memory() : TORUS_OK;
}

/* Makes `before` what the edge has seen. */
static void apply_early_inputs(struct replay *replay, struct dumped_node *node)
{
    uint8_t *before = (uint8_t *)&node->before;
    const uint8_t *now = (const uint8_t *)&node->now;
    for (int signal = 0; signal < INPUT_PORTS; signal++) {
        struct node_signal port = node_signal(&node->monitor.settings.hardware, signal);
        size_t size = (size_t)(port.width + 7) / 8;
        if (memcmp(before + port.offset, now + port.offset, size) == 0 &&
            memcmp(before + port.unknown_offset, now + port.unknown_offset, size) == 0)
            continue;
        unsigned group = input_group_of(port.name);
        replay->ambiguous_groups |= group;
        if (replay->early_groups & group) {
            memcpy(before + port.offset, now + port.offset, size);
            memcpy(before + port.unknown_offset, now + port.unknown_offset, size);
        }
    }
}

static void note_failure(struct replay *replay, struct dumped_node *node, torus_status status)
{
    const struct dumped_node *failed = replay->failed;
    if (status != TORUS_OK &&
        (!failed || monitor_failed_first(&node->monitor, node->scope->path, &failed->monitor,
                                         failed->scope->path)))
        replay->failed = node;
}

static bool rises(const struct dumped_node *node)
{
    return node->has_changed && node->now.clock && !node->before.clock;
}

static torus_status end_time_step(struct replay *replay)
{
    FOR_EACH (struct dumped_node *, changed, replay->changed) {
        struct dumped_node *node = *changed;
        if (rises(node)) {
            if (!node->monitor.reference)
                TRY(dumped_node_start(node, replay->request));
            apply_early_inputs(replay, node);
            note_failure(replay, node, monitor_clock(&node->monitor, &node->before.sample));
        } else if (node->now.unknown_clock && node->monitor.is_in_step) {
            note_failure(
                replay, node,
                monitor_blame_bench(
                    &node->monitor, label_of("clk_i"),
                    phrase_of(
                        "the clock is X or Z\n  Drive it with 0 or 1, also while it is gated.")));
        }
        node->has_changed = false;
    }
    replay->changed.size = 0;
    return TORUS_OK;
}

/* The last step may lack changes, so only the values before it count. No edge ends the last cycle,
 * but its outputs have settled once the clock has fallen. */
static torus_status end_last_time_step(struct replay *replay)
{
    for (struct dumped_node *node = replay->nodes; node < replay->nodes + replay->node_count;
         node++)
        if (!node->now.clock || rises(node))
            note_failure(replay, node,
                         monitor_compare(&node->monitor, node->has_changed ? &node->before.sample
                                                                           : &node->now.sample));
    return replay->vcd.is_cut_off || replay->failed ? TORUS_OK : end_time_step(replay);
}

/* What happens in a gap is lost, so the model is out of step until the next reset. */
static void begin_gap(struct replay *replay)
{
    for (struct dumped_node *node = replay->nodes; node < replay->nodes + replay->node_count;
         node++) {
        if (node->monitor.is_in_step && !replay->has_gap) {
            replay->has_gap = true;
            replay->gap_time = replay->time;
        }
        node->monitor.is_in_step = false;
    }
}

torus_status replay_run(struct replay *replay)
{
    TRY(vcd_open(&replay->vcd, replay->request->path));
    TRY(scopes_read(&replay->vcd, replay->request->scopes, &replay->scopes));
    TRY(watch_nodes(replay));
    for (struct vcd_change change;;) {
        TRY(vcd_next_change(&replay->vcd, &change));
        if (change.kind == VCD_END)
            return end_last_time_step(replay);
        if (change.kind == VCD_VALUE) {
            TRY(take_value(replay, &change));
            continue;
        }
        TRY(end_time_step(replay));
        if (replay->failed)
            return TORUS_OK;
        if (change.kind == VCD_DUMP_OFF)
            begin_gap(replay);
        replay->time = replay->vcd.time;
    }
}

const struct dumped_node *replay_unchecked_node(const struct replay *replay)
{
    for (int at = 0; at < replay->node_count; at++)
        if (replay->nodes[at].monitor.cycles == 0)
            return &replay->nodes[at];
    return NULL;
}

void replay_release(struct replay *replay)
{
    for (int at = 0; at < replay->node_count; at++)
        monitor_release(&replay->nodes[at].monitor);
    free(replay->nodes);
    bytes_release(&replay->changed);
    bytes_release(&replay->watches);
    scopes_release(&replay->scopes);
    vcd_close(&replay->vcd);
}
