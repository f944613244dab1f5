/* Plays a schedule on a workload's hosts. A node's steps follow from the cycles in which its
 * packets left and arrived, and not from when it is asked, so all engines and parts agree. */
#include <search.h>
#include <stdlib.h>
#include <sys/param.h>

#include "model/apps/matching.h"
#include "model/hosts/workload_state.h"
#include "util/fail.h"

struct progress {
    uint32_t needs_met;
    uint32_t runs, runs_paced;  /* that have begun, and that the pacing step has ended */
    bool is_running, is_posted; /* the second from a send's beginning, for which it may wait */
    uint32_t turn;              /* these three of a send that has begun */
    int64_t began;
    int64_t written_by; /* the cycle after the last beat of its packets so far */
};

struct pair {
    uint32_t sent, received;
};

/* A message that has overtaken another between the same ranks. */
struct overtaker {
    uint64_t pair_and_turn;
    uint32_t send;
};

/* Its arrays are for the whole schedule, and only the pages of its own ranks take memory. */
struct player {
    struct progress *steps;
    int64_t *processors; /* the cycle from which each is free */
    struct pair *pairs;
    void *overtakers;
    struct matching matching;
    bool plays_journal; /* whose sends need no network */
};

static void plan_item(struct workload *workload, int node, struct item item)
{
    struct bytes *queue = event_queue_of(workload, node);
    event_queue_add(queue, item);
    workload->tally.packets.steps_due += !queue->incomplete;
    workload->tally.packets.memory_failures += queue->incomplete;
}

static void plan_step(struct workload *workload, int64_t cycle, int kind, uint32_t step)
{
    const struct schedule *schedule = workload->plan.schedule;
    plan_item(workload, schedule_node(schedule, schedule->steps[step].rank),
              (struct item){cycle, step, .kind = kind});
}

/* All else that a player does follows from these, so they make its journal. */
static void plan_outcome(struct workload *workload, int node, struct item item)
{
    item.cycle = job_time(&workload->clock, item.cycle);
    plan_item(workload, node, item);
    checkpoint_note(workload, item);
}

static void start_if_ready(struct workload *workload, uint32_t index, int64_t now)
{
    const struct step *step = &workload->plan.schedule->steps[index];
    struct progress *progress = &workload->player->steps[index];
    if (progress->is_running || progress->needs_met < step->needs ||
        progress->runs >= step->times - step->paced + MIN(progress->runs_paced, step->paced))
        return;
    progress->is_running = true;
    progress->runs++;
    plan_step(workload, now, ITEM_READY + step->kind, index);
}

torus_status player_start(struct workload *workload)
{
    const struct schedule *schedule = workload->plan.schedule;
    ALLOCATE(workload->player, 1);
    struct player *player = workload->player;
    ALLOCATE(player->steps, schedule->step_count);
    ALLOCATE(player->processors, schedule->processors.count);
    ALLOCATE(player->pairs, schedule->pairs.count + 1);
    TRY(matching_init(&player->matching, schedule));
    for (uint32_t at = 0; at < schedule->step_count; at++) {
        const struct step *step = &schedule->steps[at];
        if (!span_has(workload->own, schedule_node(schedule, step->rank)))
            continue;
        workload->tally.packets.steps += step->times;
        start_if_ready(workload, at, 0);
    }
    return TORUS_OK;
}

void player_free(struct player *player)
{
    if (!player)
        return;
    matching_release(&player->matching);
    tdestroy(player->overtakers, free);
    free(player->pairs);
    free(player->processors);
    free(player->steps);
    free(player);
}

struct send player_send(const struct workload *workload, uint32_t send)
{
    const struct schedule *schedule = workload->plan.schedule;
    const struct step *step = &schedule->steps[send];
    const struct progress *progress = &workload->player->steps[send];
    int64_t sent = workload->past->restarts > 0
                       ? assembly_packets_arrived(workload, (struct envelope){send, progress->turn})
                       : 0;
    return (struct send){progress->began,
                         schedule_length(schedule, send),
                         schedule_node(schedule, step->peer),
                         step->deposit,
                         step->way,
                         sent};
}

static void begin_send(struct workload *workload, int node, uint32_t send, int64_t now)
{
    struct player *player = workload->player;
    player->steps[send].is_posted = true;
    player->steps[send].began = now;
    player->steps[send].turn = player->pairs[workload->plan.schedule->steps[send].key].sent++;
    count_posted(workload, schedule_length(workload->plan.schedule, send));
    if (!player->plays_journal)
        post_message(workload, node, send);
}

struct envelope player_take(struct workload *workload, const struct segment *segment, int64_t now)
{
    struct progress *progress = &workload->player->steps[segment->message];
    int beats = hardware_beats(&workload->plan.network->hardware, segment->offer.header.chunks);
    progress->written_by = MAX(progress->written_by, now + beats);
    /* The next run may use another FIFO, so only the last waits until it is written. */
    const struct step *step = &workload->plan.schedule->steps[segment->message];
    int64_t end = progress->runs < step->times ? now + 1 : progress->written_by;
    if (segment->is_last)
        plan_outcome(workload, schedule_node(workload->plan.schedule, step->rank),
                     (struct item){end, segment->message, .kind = ITEM_END});
    return (struct envelope){segment->message, progress->turn};
}

static void meet_needs(struct workload *workload, uint32_t index, enum trigger trigger, int64_t now)
{
    const struct schedule *schedule = workload->plan.schedule;
    const struct step *step = &schedule->steps[index];
    for (uint32_t at = step[0].first_dependency; at < step[1].first_dependency; at++) {
        struct dependency dependency = schedule->dependencies[at];
        struct progress *next = &workload->player->steps[dependency.step];
        if (dependency.trigger != trigger)
            continue;
        ++*(trigger == ON_EACH_RUN ? &next->runs_paced : &next->needs_met);
        start_if_ready(workload, dependency.step, now);
    }
}

static void end_step(struct workload *workload, uint32_t index, int64_t now)
{
    struct progress *progress = &workload->player->steps[index];
    workload->tally.packets.steps_done++;
    progress->is_running = progress->is_posted = false;
    meet_needs(workload, index, ON_EACH_RUN, now);
    if (progress->runs == workload->plan.schedule->steps[index].times)
        meet_needs(workload, index, ON_END, now);
    else
        start_if_ready(workload, index, now);
}

static void begin_step(struct workload *workload, int node, uint32_t index, int64_t now)
{
    const struct step *step = &workload->plan.schedule->steps[index];
    meet_needs(workload, index, ON_START, now);
    if (step->kind == STEP_SEND) {
        begin_send(workload, node, index, now);
    } else if (step->kind == STEP_CALC) {
        plan_step(workload, now + step->size, ITEM_END, index);
        if (workload->host_observer && step->line > 0)
            workload->host_observer->calc(workload->host_observer->user, node, step,
                                          now + workload->clock.lag);
    } else if (matching_post(&workload->player->matching, index)) {
        plan_step(workload, now, ITEM_END, index);
    }
}

/* A calc keeps its processor busy. A send only waits for that, and a recv not even that. */
static void queue_step(struct workload *workload, uint32_t index, int64_t now)
{
    const struct step *step = &workload->plan.schedule->steps[index];
    int64_t *free_from = &workload->player->processors[step->processor];
    int64_t beginning = step->kind == STEP_RECV ? now : MAX(now, *free_from);
    if (step->kind == STEP_CALC)
        *free_from = beginning + step->size;
    plan_step(workload, beginning, ITEM_BEGINNING, index);
}

static void match(struct workload *workload, uint32_t send, uint32_t rank, int64_t now)
{
    uint32_t recv;
    workload->tally.packets.memory_failures +=
        !matching_offer(&workload->player->matching, send, rank, &recv);
    if (recv != NO_KEY)
        plan_step(workload, now, ITEM_END, recv);
}

static int compare_overtakers(const void *left, const void *right)
{
    uint64_t one = ((const struct overtaker *)left)->pair_and_turn;
    uint64_t other = ((const struct overtaker *)right)->pair_and_turn;
    return (one > other) - (one < other);
}

static void hold_back(struct workload *workload, struct overtaker overtaker)
{
    struct overtaker *held = malloc(sizeof *held);
    if (held)
        *held = overtaker;
    if (held && tsearch(held, &workload->player->overtakers, compare_overtakers))
        return;
    free(held);
    workload->tally.packets.memory_failures++;
}

/* The send whose turn it is, if it is here already, or NO_KEY. */
static uint32_t release_held(struct player *player, uint64_t pair_and_turn)
{
    struct overtaker **found = tfind(&(struct overtaker){.pair_and_turn = pair_and_turn},
                                     &player->overtakers, compare_overtakers);
    if (!found)
        return NO_KEY;
    struct overtaker *held = *found;
    uint32_t send = held->send;
    tdelete(held, &player->overtakers, compare_overtakers);
    free(held);
    return send;
}

/* Two ranks' messages are matched in the order of their sending, as MPI has it. */
static void take_arrival(struct workload *workload, int node, struct item item)
{
    const struct step *step = &workload->plan.schedule->steps[item.step];
    struct pair *pair = &workload->player->pairs[step->key];
    uint64_t first_turn = (uint64_t)step->key << 32;
    if (step->deposit)
        match(workload, item.step, (uint32_t)node, item.cycle);
    else if (item.turn != pair->received)
        hold_back(workload, (struct overtaker){first_turn + item.turn, item.step});
    else
        for (uint32_t send = item.step; send != NO_KEY;
             send = release_held(workload->player, first_turn + ++pair->received))
            match(workload, send, step->peer, item.cycle);
}

void player_advance(struct workload *workload, int node, int64_t now)
{
    struct tally *tally = &workload->tally;
    for (struct bytes *queue = event_queue_of(workload, node); event_queue_next(queue) <= now;) {
        struct item item = event_queue_take(queue);
        tally->packets.steps_due--;
        tally->quiet_from = MAX(tally->quiet_from, item.cycle + workload->clock.lag);
        if (item.kind == ITEM_ARRIVAL) {
            take_arrival(workload, node, item);
        } else if (item.kind == ITEM_END) {
            end_step(workload, item.step, item.cycle);
        } else if (item.kind == ITEM_BEGINNING) {
            begin_step(workload, node, item.step, item.cycle);
        } else {
            queue_step(workload, item.step, item.cycle);
        }
    }
}

void player_arrive(struct workload *workload, int node, struct envelope envelope, int64_t cycle)
{
    plan_outcome(workload, node,
                 (struct item){cycle + 1, envelope.message, envelope.turn, ITEM_ARRIVAL});
}

void player_restore(struct workload *workload)
{
    const struct schedule *schedule = workload->plan.schedule;
    struct player *player = workload->player;
    FOR_EACH (const struct item, item, workload->past->journal) {
        const struct step *step = &schedule->steps[item->step];
        plan_item(workload,
                  schedule_node(schedule, item->kind == ITEM_END ? step->rank : step->peer), *item);
    }
    player->plays_journal = true;
    for (int node = workload->own.first; span_has(workload->own, node); node++)
        player_advance(workload, node, workload->past->checkpoint.time);
    player->plays_journal = false;
    for (uint32_t at = 0; at < schedule->step_count; at++)
        if (schedule->steps[at].kind == STEP_SEND && player->steps[at].is_posted)
            post_message(workload, schedule_node(schedule, schedule->steps[at].rank), at);
}

void workload_list_waiting(const struct workload *workload, struct bytes *recvs)
{
    matching_list_waiting(&workload->player->matching, recvs);
}
