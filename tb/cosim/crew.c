#include "crew.h"

#include <omp.h>
#include <stdlib.h>
#include <sys/param.h>

#include "fail.h"
#include "pace.h"

/* The fewest nodes that are worth a thread, unless the count of threads is given. */
enum { THREAD_NODES_OF_RTL = 32, THREAD_NODES_WITH_PINS = 256, THREAD_NODES_OF_MODEL = 1024 };

enum { FAILED = -1 }; /* in place of the next cycle */

/* One part's place. It has cache lines to itself, since its thread writes all of it. */
struct seat {
    _Alignas(128) struct part part;
    struct bytes *incoming; /* from each seat of this rank */
    struct bytes answer;    /* after a failure: its status, and its report */
    bool failed;
    double seconds;
};

struct crew {
    const struct ranks *ranks;
    int first_part, seat_count;
    struct seat *seats;
    struct pace pace;
    struct bytes *to_ranks;
    struct bytes from_ranks; /* notes for any of the seats */
    struct bytes answers;
    char *trouble; /* why a rank that follows has no setup */
};

static int choose_threads(const struct settings *settings, int ranks)
{
    int nodes = geometry_nodes(&settings->geometry) / ranks;
    if (settings_take_mail(settings) || settings_look_inside(settings))
        return 1;
    if (settings->threads > 0)
        return MIN(settings->threads, nodes);
    int fewest = !shows_all_pins(settings) ? THREAD_NODES_OF_MODEL
                 : has_rtl(settings)       ? THREAD_NODES_OF_RTL
                                           : THREAD_NODES_WITH_PINS;
    int cores = ranks > 1 || omp_in_parallel() ? 1 : omp_get_max_threads();
    return MAX(1, MIN(cores, nodes / fewest));
}

static int rank_count(const struct crew *crew)
{
    return crew->ranks ? crew->ranks->count : 1;
}

static void release_each(struct bytes *lists, int count)
{
    for (int at = 0; lists && at < count; at++)
        bytes_release(&lists[at]);
    free(lists);
}

static void release(struct crew *crew)
{
    for (int at = 0; crew->seats && at < crew->seat_count; at++) {
        struct seat *seat = &crew->seats[at];
        part_release(&seat->part);
        release_each(seat->part.border.outgoing, seat->part.border.parts);
        release_each(seat->incoming, crew->seat_count);
        bytes_release(&seat->answer);
    }
    free(crew->seats);
    release_each(crew->to_ranks, rank_count(crew));
    bytes_release(&crew->from_ranks);
    bytes_release(&crew->answers);
    free(crew->trouble);
    free(crew);
}

/* Two cache lines more, so that no other thread writes to the last. */
static struct bytes *new_lists(int count)
{
    return calloc(1, (size_t)count * sizeof(struct bytes) + _Alignof(struct seat));
}

static struct crew *seat_crew(const struct setup *setup, const struct ranks *ranks)
{
    struct crew *crew = calloc(1, sizeof *crew);
    if (!crew)
        return NULL;
    crew->ranks = ranks;
    crew->seat_count = choose_threads(setup->settings, rank_count(crew));
    crew->first_part = ranks ? ranks->rank * crew->seat_count : 0;
    crew->to_ranks = new_lists(rank_count(crew));
    crew->seats =
        aligned_alloc(_Alignof(struct seat), (size_t)crew->seat_count * sizeof(struct seat));
    bool complete = crew->to_ranks && crew->seats;
    int nodes = geometry_nodes(&setup->settings->geometry);
    int parts = rank_count(crew) * crew->seat_count;
    for (int at = 0; crew->seats && at < crew->seat_count; at++) {
        struct border border = {span_of_part(nodes, parts, crew->first_part + at), nodes, parts,
                                new_lists(parts)};
        crew->seats[at] = (struct seat){.part = {.border = border, .setup = setup},
                                        .incoming = new_lists(crew->seat_count)};
        complete = complete && border.outgoing && crew->seats[at].incoming;
    }
    if (complete)
        return crew;
    release(crew);
    return NULL;
}

torus_status crew_new(const struct setup *setup, const struct ranks *ranks, struct crew **crew)
{
    *crew = seat_crew(setup, ranks);
    if (!*crew)
        return out_of_memory();
    if (ranks) {
        struct settings settings = *setup->settings;
        ranks->broadcast(&(struct order){.kind = ORDER_SIMULATE}, sizeof(struct order));
        ranks->broadcast(&settings, sizeof settings);
    }
    return TORUS_OK;
}

void crew_free(struct crew *crew)
{
    if (!crew)
        return;
    if (crew->ranks)
        crew->ranks->broadcast(&(struct question){.job = JOB_LEAVE}, sizeof(struct question));
    release(crew);
}

struct part *crew_first_part(const struct crew *crew)
{
    return &crew->seats[0].part;
}

static void take_notes(struct part *part, const struct bytes *notes)
{
    for (size_t at = 0; at < notes->size;) {
        const struct note *note = (const struct note *)(notes->data + at);
        if (span_has(part->border.own, note->node))
            part_take_note(part, note);
        at += note->size;
    }
}

static bool has_lost_bytes(const struct seat *seat)
{
    for (int part = 0; part < seat->part.border.parts; part++)
        if (seat->part.border.outgoing[part].incomplete)
            return true;
    return seat->answer.incomplete;
}

static void serve(const struct crew *crew, struct seat *seat, const struct question *question)
{
    for (int from = 0; from < crew->seat_count; from++) {
        take_notes(&seat->part, &seat->incoming[from]);
        seat->incoming[from].size = 0;
    }
    take_notes(&seat->part, &crew->from_ranks);
    seat->answer.size = 0;
    torus_status status = crew->trouble
                              ? failure(TORUS_SYSTEM, "rank %d: %s",
                                        crew->first_part / crew->seat_count, crew->trouble)
                              : part_answer(&seat->part, question, &seat->answer);
    if (status == TORUS_OK && has_lost_bytes(seat))
        status = out_of_memory();
    seat->failed = status != TORUS_OK;
    if (!seat->failed)
        return;
    seat->answer.size = 0;
    bytes_add(&seat->answer, &(uint8_t){(uint8_t)status}, 1);
    bytes_add(&seat->answer, torus_last_error(), strlen(torus_last_error()) + 1);
}

static void serve_all(struct crew *crew, const struct question *question)
{
    double began = crew->seat_count > 1 ? clock_seconds(CLOCK_MONOTONIC) : 0;
    if (crew->seat_count == 1 || !pace_wants_threads(&crew->pace, began)) {
        for (int at = 0; at < crew->seat_count; at++)
            serve(crew, &crew->seats[at], question);
        return;
    }
#pragma omp parallel for num_threads(crew->seat_count) schedule(static)
    for (int at = 0; at < crew->seat_count; at++) {
        double before = clock_seconds(CLOCK_THREAD_CPUTIME_ID);
        serve(crew, &crew->seats[at], question);
        crew->seats[at].seconds = clock_seconds(CLOCK_THREAD_CPUTIME_ID) - before;
    }
    double work = 0;
    for (int at = 0; at < crew->seat_count; at++)
        work += crew->seats[at].seconds;
    if (question->job != JOB_BUILD)
        pace_observe(&crew->pace, began, clock_seconds(CLOCK_MONOTONIC), work);
}

/* Gives whether the seat had any. Within a rank, it gets empty lists in their place. */
static bool hand_over_notes(struct crew *crew, int from)
{
    struct border *border = &crew->seats[from].part.border;
    bool any = false;
    for (int part = 0; part < border->parts; part++) {
        struct bytes notes = border->outgoing[part];
        if (notes.size == 0)
            continue;
        any = true;
        if (span_has((struct span){crew->first_part, crew->seat_count}, part)) {
            struct bytes *incoming = &crew->seats[part - crew->first_part].incoming[from];
            border->outgoing[part] = *incoming;
            *incoming = notes;
        } else {
            bytes_add(&crew->to_ranks[part / crew->seat_count], notes.data, notes.size);
            border->outgoing[part].size = 0;
        }
    }
    return any;
}

/* Gives the next cycle in which any part has work, or FAILED. */
static int64_t exchange_notes(struct crew *crew, int64_t cycle)
{
    int64_t next = NEVER;
    for (int at = 0; at < crew->seat_count; at++) {
        const struct seat *seat = &crew->seats[at];
        bool sent = hand_over_notes(crew, at);
        next = MIN(next, seat->failed ? FAILED : sent ? cycle + 1 : seat->part.next_cycle);
    }
    crew->from_ranks.size = 0;
    return crew->ranks ? crew->ranks->exchange(crew->to_ranks, &crew->from_ranks, next) : next;
}

static void gather(struct crew *crew, bool failures)
{
    struct bytes *own = crew->ranks ? &crew->to_ranks[0] : &crew->answers;
    crew->answers.size = 0;
    for (int at = 0; at < crew->seat_count; at++)
        if (crew->seats[at].failed == failures)
            bytes_add(own, crew->seats[at].answer.data, crew->seats[at].answer.size);
    if (crew->ranks)
        crew->ranks->exchange(crew->to_ranks, &crew->answers, 0);
}

/* Gives false if a part failed. */
static bool work(struct crew *crew, struct question question)
{
    do {
        serve_all(crew, &question);
        question.cycle = exchange_notes(crew, question.cycle);
    } while (question.job == JOB_RUN && question.cycle != FAILED &&
             question.cycle < question.until);
    gather(crew, question.cycle == FAILED);
    return question.cycle != FAILED;
}

torus_status crew_ask(struct crew *crew, struct question question, const struct bytes **answers)
{
    if (crew->ranks)
        crew->ranks->broadcast(&question, sizeof question);
    bool succeeded = work(crew, question);
    *answers = &crew->answers;
    if (crew->answers.incomplete || (!succeeded && crew->answers.size < 2))
        return out_of_memory();
    if (succeeded)
        return TORUS_OK;
    return failure(crew->answers.data[0], "%s", (const char *)crew->answers.data + 1);
}

void crew_follow(const struct ranks *ranks)
{
    struct settings settings;
    struct setup setup;
    ranks->broadcast(&settings, sizeof settings);
    bool has_setup = setup_init(&setup, &settings) == TORUS_OK;
    struct crew *crew = seat_crew(&setup, ranks);
    if (crew && !has_setup)
        crew->trouble = strdup(torus_last_error());
    if (!crew || (!has_setup && !crew->trouble))
        ranks->run_out_of_memory();
    for (struct question question; crew;) {
        ranks->broadcast(&question, sizeof question);
        if (question.job == JOB_LEAVE) {
            release(crew);
            break;
        }
        work(crew, question);
    }
    setup_release(&setup);
}
