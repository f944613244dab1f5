/* Puts the packets of a trace or a schedule together into messages, and measures those. */
#include <math.h>
#include <search.h>
#include <stdlib.h>
#include <sys/param.h>

#include "model/hosts/workload_state.h"

static uint64_t key_of(const struct partial *partial)
{
    return (uint64_t)partial->message << 32 | partial->turn;
}

static int compare_partials(const void *left, const void *right)
{
    return (key_of(left) > key_of(right)) - (key_of(left) < key_of(right));
}

void assembly_add_partial(struct workload *workload, struct partial partial)
{
    struct partial *kept = malloc(sizeof *kept);
    if (kept)
        *kept = partial;
    if (kept && tsearch(kept, &workload->partials, compare_partials))
        return;
    free(kept);
    workload->tally.packets.memory_failures++;
}

static struct partial **find_partial(const struct workload *workload, struct envelope envelope)
{
    return tfind(&(struct partial){envelope.message, envelope.turn, 0}, &workload->partials,
                 compare_partials);
}

int64_t assembly_packets_arrived(const struct workload *workload, struct envelope envelope)
{
    struct partial **found = find_partial(workload, envelope);
    return found ? (*found)->packets : 0;
}

static void list_partial(const void *node, VISIT visit, void *partials)
{
    if (visit == postorder || visit == leaf)
        bytes_add(partials, *(const struct partial *const *)node, sizeof(struct partial));
}

void assembly_list_partials(const struct workload *workload, struct bytes *partials)
{
    twalk_r(workload->partials, list_partial, partials);
}

static bool completes(struct workload *workload, struct envelope envelope, int64_t packets)
{
    if (packets == 1)
        return true;
    struct partial **found = find_partial(workload, envelope);
    if (!found)
        assembly_add_partial(workload, (struct partial){envelope.message, envelope.turn, 1});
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

/* An observer knows the ranks by the nodes on which they began. */
static void name_first_nodes(const struct workload *workload, uint32_t message,
                             struct delivery *delivery)
{
    const struct plan *plan = &workload->plan;
    const int32_t *nodes = workload->past->first_nodes;
    delivery->source = nodes[plan->schedule ? plan->schedule->steps[message].rank
                                            : trace_message(plan->trace, message)->source];
    delivery->destination =
        nodes[plan->schedule ? plan->schedule->steps[message].peer
                             : (uint32_t)trace_message(plan->trace, message)->destination];
}

bool assembly_add(struct workload *workload, const struct packet *packet, int hops, int64_t cycle)
{
    const struct plan *plan = &workload->plan;
    uint32_t message = packet->envelope.message;
    struct length length = plan->schedule ? schedule_length(plan->schedule, message)
                                          : message_length(&plan->network->hardware,
                                                           trace_message(plan->trace, message));
    if (!completes(workload, packet->envelope, length_packets(length)))
        return false;
    struct delivery delivery = {.offered = workload->past->cycles + packet->offered,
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
    if (!plan->schedule)
        checkpoint_note(workload, (struct item){.step = message, .kind = ITEM_END});
    if (workload->past->first_nodes)
        name_first_nodes(workload, message, &delivery);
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
