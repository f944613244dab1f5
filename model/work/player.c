#include "player.h"

#include <search.h>
#include <stdlib.h>
#include <sys/param.h>

#include "agenda.h"
#include "fail.h"
#include "matching.h"
#include "state.h"

struct progress {
    uint32_t needs_met;
    uint32_t turn; /* these three of a send that has begun */
    uint32_t next_in_lane;
    int64_t began;
};

/* The sends that go into one injection FIFO, one after the other. */
struct lane {
    uint32_t first, last;
    int64_t packets; /* that are left of them all */
    int64_t first_sent;
};

struct stage {
    struct bytes agenda;
    int64_t packets_sent;
    struct lane lanes[MAX_INJECT_PORTS];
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
    struct matching *matching;
    int nodes;
    struct stage stages[];
};

static struct stage *stage_of(const struct workload *workload, int node)
{
    return &workload->player->stages[node - workload->own.first];
}

static void plan_item(struct workload *workload, int node, struct item item)
{
    struct bytes *agenda = &stage_of(workload, node)->agenda;
    agenda_add(agenda, item);
    workload->tally.packets.steps_due += !agenda->incomplete;
    workload->tally.packets.memory_failures += agenda->incomplete;
}

static void plan_step(struct workload *workload, int64_t cycle, int kind, uint32_t step)
{
    const struct schedule *schedule = workload->plan.schedule;
    plan_item(workload, schedule_node(schedule, schedule->steps[step].rank),
              (struct item){cycle, step, .kind = kind});
}

torus_status player_start(struct workload *workload)
{
    const struct schedule *schedule = workload->plan.schedule;
    struct player *player = workload->player =
        calloc(1, sizeof *player + (size_t)workload->own.count * sizeof(struct stage));
    if (!player)
        return out_of_memory();
    player->nodes = workload->own.count;
    player->steps = calloc(schedule->step_count, sizeof *player->steps);
    player->processors = calloc(schedule->processors.count, sizeof *player->processors);
    player->pairs = calloc(schedule->pairs.count + 1, sizeof *player->pairs);
    player->matching = matching_new(schedule);
    if (!player->steps || !player->processors || !player->pairs || !player->matching)
        return out_of_memory();
    for (uint32_t at = 0; at < schedule->step_count; at++) {
        const struct step *step = &schedule->steps[at];
        if (!span_has(workload->own, schedule_node(schedule, step->rank)))
            continue;
        workload->tally.packets.steps++;
        if (step->needs == 0)
            plan_step(workload, 0, ITEM_READY + step->kind, at);
    }
    return TORUS_OK;
}

void player_free(struct player *player)
{
    if (!player)
        return;
    for (int at = 0; at < player->nodes; at++)
        bytes_release(&player->stages[at].agenda);
    matching_free(player->matching);
    tdestroy(player->overtakers, free);
    free(player->pairs);
    free(player->processors);
    free(player->steps);
    free(player);
}

/* All packets of a send have one header, but for their size. */
static struct offer offer_of_send(const struct workload *workload, uint32_t send)
{
    const struct schedule *schedule = workload->plan.schedule;
    const struct step *step = &schedule->steps[send];
    struct message message = message_of(0, (uint32_t)schedule_node(schedule, step->rank),
                                        (uint32_t)schedule_node(schedule, step->peer), 0);
    struct offer offer = offer_of_message(&workload->plan, &message, 0, send);
    offer.cycle = workload->player->steps[send].began;
    offer.header.deposit = step->deposit;
    return offer;
}

static void show_head(struct workload *workload, int node, int fifo)
{
    struct stage *stage = stage_of(workload, node);
    const struct lane *lane = &stage->lanes[fifo];
    struct offer *head = &heads_of(workload, node)[fifo];
    if (lane->packets == 0) {
        head->cycle = NEVER;
        return;
    }
    if (lane->first_sent == 0)
        *head = offer_of_send(workload, lane->first);
    head->queue = (uint8_t)fifo;
    head->fifos = (uint16_t)(1U << fifo);
    head->index = stage->packets_sent++;
    head->header.chunks = (uint8_t)length_packet_chunks(
        schedule_length(workload->plan.schedule, lane->first), lane->first_sent);
}

static void begin_send(struct workload *workload, int node, uint32_t send, int64_t now)
{
    struct player *player = workload->player;
    player->steps[send].began = now;
    player->steps[send].turn = player->pairs[workload->plan.schedule->steps[send].key].sent++;
    struct lane *lanes = stage_of(workload, node)->lanes;
    unsigned fifos = offer_of_send(workload, send).fifos;
    int emptiest = __builtin_ctz(fifos);
    for (; fifos; fifos &= fifos - 1)
        if (lanes[__builtin_ctz(fifos)].packets < lanes[emptiest].packets)
            emptiest = __builtin_ctz(fifos);

    struct length length = schedule_length(workload->plan.schedule, send);
    struct lane *lane = &lanes[emptiest];
    bool was_empty = lane->packets == 0;
    *(was_empty ? &lane->first : &player->steps[lane->last].next_in_lane) = send;
    lane->last = send;
    lane->packets += length_packets(length);
    count_posted(workload, length);
    if (was_empty)
        show_head(workload, node, emptiest);
}

struct envelope player_take(struct workload *workload, int node, struct offer *head, int64_t now)
{
    struct lane *lane = &stage_of(workload, node)->lanes[head->queue];
    const struct progress *progress = &workload->player->steps[lane->first];
    struct envelope envelope = {lane->first, progress->turn};
    lane->packets--;
    if (++lane->first_sent ==
        length_packets(schedule_length(workload->plan.schedule, lane->first))) {
        int beats = hardware_beats(&workload->plan.settings->hardware, head->header.chunks);
        plan_step(workload, now + beats, ITEM_END, lane->first);
        lane->first = progress->next_in_lane;
        lane->first_sent = 0;
    }
    show_head(workload, node, head->queue);
    return envelope;
}

static void meet_needs(struct workload *workload, uint32_t index, bool by_start, int64_t now)
{
    const struct schedule *schedule = workload->plan.schedule;
    const struct step *step = &schedule->steps[index];
    for (uint32_t at = step[0].first_dependency; at < step[1].first_dependency; at++) {
        struct dependency dependency = schedule->dependencies[at];
        const struct step *next = &schedule->steps[dependency.step];
        if (dependency.on_start == by_start &&
            ++workload->player->steps[dependency.step].needs_met == next->needs)
            plan_step(workload, now, ITEM_READY + next->kind, dependency.step);
    }
}

static void begin_step(struct workload *workload, int node, uint32_t index, int64_t now)
{
    const struct step *step = &workload->plan.schedule->steps[index];
    meet_needs(workload, index, true, now);
    if (step->kind == STEP_SEND) {
        begin_send(workload, node, index, now);
    } else if (step->kind == STEP_CALC) {
        plan_step(workload, now + step->size, ITEM_END, index);
        if (workload->witness)
            workload->witness->calc(workload->witness->user, node, step, now);
    } else if (matching_post(workload->player->matching, index)) {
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
        !matching_offer(workload->player->matching, send, rank, &recv);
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
    for (struct bytes *agenda = &stage_of(workload, node)->agenda; agenda_next(agenda) <= now;) {
        struct item item = agenda_take(agenda);
        tally->packets.steps_due--;
        tally->quiet_from = MAX(tally->quiet_from, item.cycle);
        if (item.kind == ITEM_ARRIVAL) {
            take_arrival(workload, node, item);
        } else if (item.kind == ITEM_END) {
            tally->packets.steps_done++;
            meet_needs(workload, item.step, false, item.cycle);
        } else if (item.kind == ITEM_BEGINNING) {
            begin_step(workload, node, item.step, item.cycle);
        } else {
            queue_step(workload, item.step, item.cycle);
        }
    }
}

int64_t player_next_due(const struct workload *workload, int node)
{
    return agenda_next(&stage_of(workload, node)->agenda);
}

void player_arrive(struct workload *workload, int node, struct envelope envelope, int64_t cycle)
{
    plan_item(workload, node,
              (struct item){cycle + 1, envelope.message, envelope.turn, ITEM_ARRIVAL});
}

void workload_list_waiting(const struct workload *workload, struct bytes *recvs)
{
    matching_list_waiting(workload->player->matching, recvs);
}
