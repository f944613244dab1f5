/* Puts the packets of a trace or a schedule together into messages, and measures those. */
#include <math.h>
#include <search.h>
#include <stdlib.h>
#include <sys/param.h>

#include "model/hosts/workload_state.h"

struct partial {
    struct envelope envelope;
    int64_t packets;
};

static uint64_t key_of(const struct partial *partial)
{
    return (uint64_t)partial->envelope.message << 32 | partial->envelope.turn;
}

static int compare_partials(const void *left, const void *right)
{
    return (key_of(left) > key_of(right)) - (key_of(left) < key_of(right));
}

static void begin_partial(struct workload *workload, struct envelope envelope)
{
    struct partial *partial = malloc(sizeof *partial);
    if (partial)
        *partial = (struct partial){envelope, 1};
    if (partial && tsearch(partial, &workload->partials, compare_partials))
        return;
    free(partial);
    workload->tally.packets.memory_failures++;
}

static bool completes(struct workload *workload, struct envelope envelope, int64_t packets)
{
    if (packets == 1)
        return true;
    struct partial **found =
        tfind(&(struct partial){.envelope = envelope}, &workload->partials, compare_partials);
    if (!found)
        begin_partial(workload, envelope);
    if (!found || ++(*found)->packets < packets)
        return false;
    struct partial *whole = *found;
    tdelete(whole, &workload->partials, compare_partials);
    free(whole);
    return true;
}

static void add_products(struct message_tally *tally, const struct delivery *delivery)
{
    const double terms[TERMS + 1] = {1, delivery->hops, (double)delivery->bytes,
                                     (double)delivery->time};
    for (int row = 0; row < TERMS; row++)
        for (int column = 0; column <= TERMS; column++)
            tally->products[row][column] += terms[row] * terms[column];
}

bool assembly_add(struct workload *workload, const struct packet *packet, int hops, int64_t cycle)
{
    const struct plan *plan = &workload->plan;
    uint32_t message = packet->envelope.message;
    struct length length =
        plan->schedule ? schedule_length(plan->schedule, message)
                       : message_length(&plan->network->hardware, &plan->trace->messages[message]);
    if (!completes(workload, packet->envelope, length_packets(length)))
        return false;
    struct delivery delivery = {.offered = packet->offered,
                                .time = cycle - packet->offered,
                                .bytes = length.bytes,
                                .source = packet->source,
                                .destination = packet->destination,
                                .hops = hops,
                                .line = plan->schedule ? plan->schedule->steps[message].line : 0};
    message_tally_add(&workload->tally.messages,
                      &(struct message_tally){1, delivery.bytes, delivery.bytes * hops,
                                              delivery.time, .time = (uint64_t)delivery.time});
    if (plan->traffic->pattern == PATTERN_PINGPONG)
        add_products(&workload->tally.messages, &delivery);
    if (workload->host_observer)
        workload->host_observer->message(workload->host_observer->user, &delivery);
    return true;
}

void message_tally_add(struct message_tally *sum, const struct message_tally *more)
{
    sum->count += more->count;
    sum->bytes += more->bytes;
    sum->hop_bytes += more->hop_bytes;
    sum->longest_time = MAX(sum->longest_time, more->longest_time);
    sum->time += more->time;
    for (int row = 0; row < TERMS && more->products[0][0] > 0; row++)
        for (int column = 0; column <= TERMS; column++)
            sum->products[row][column] += more->products[row][column];
}

static double covariance(const struct message_tally *tally, int one, int other)
{
    const double(*sums)[TERMS + 1] = tally->products;
    return sums[TERM_ONE][TERM_ONE] * sums[one][other] -
           sums[TERM_ONE][one] * sums[TERM_ONE][other];
}

/* Least squares. Every size goes every distance, so the two slopes can be found apart. A term that
 * does not vary has no slope, and counts as start-up. */
static void fit_times(const struct message_tally *tally, struct message_results *results)
{
    const double *sums = tally->products[TERM_ONE];
    double *slopes[] = {[TERM_HOPS] = &results->per_hop, [TERM_BYTES] = &results->per_byte};
    double rest = sums[TERMS];
    for (int term = TERM_HOPS; term < TERMS; term++) {
        double spread = covariance(tally, term, term);
        bool varies = spread > 1e-12 * sums[term] * sums[term];
        *slopes[term] = varies ? covariance(tally, term, TERMS) / spread : NAN;
        rest -= varies ? *slopes[term] * sums[term] : 0;
    }
    results->startup = rest / sums[TERM_ONE];
}

struct message_results message_tally_results(const struct message_tally *tally)
{
    struct message_results results = {
        .count = tally->count,
        .bytes = tally->bytes,
        .hop_bytes = tally->hop_bytes,
        .time_mean = (double)tally->time / (double)tally->count,
        .time_max = tally->count > 0 ? (double)tally->longest_time : NAN,
    };
    fit_times(tally, &results);
    return results;
}
