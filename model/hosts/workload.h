/* The test hosts of all nodes: what they send and when, how fast they read, and what they measure.
 *
 * Each engine has a workload of its own. All answers follow from the settings and from what that
 * node did before, so two engines that behave alike are offered the same packets in the same
 * cycles, in whatever order they visit the nodes. */
#ifndef TORUS_HOSTS_WORKLOAD_H
#define TORUS_HOSTS_WORKLOAD_H

#include "model/common/boundary.h"
#include "model/common/network_settings.h"
#include "model/common/packet.h"
#include "model/common/traffic_settings.h"
#include "torus/torus.h"

struct settings;

struct histogram;
struct posted_message;
struct steady_flow;
struct step;
struct workload;

/* Reads the trace, if there is one. `settings` must outlive the workload. */
torus_status workload_new(const struct settings *settings, struct workload **workload);

/* For a network in parts: the same with no hosts. It keeps what the parts share, and their sum. */
torus_status workload_new_totals(const struct settings *settings, struct workload **totals);

/* The hosts of one part. `totals` and `boundary` must outlive it. */
torus_status workload_new_part(const struct workload *totals, struct boundary *boundary,
                               struct workload **part);

/* The same hosts from their start, for a test bench. Free it before `original`. */
torus_status workload_twin(const struct workload *original, struct workload **twin);
void workload_free(struct workload *workload);

/* The nodes that it has hosts for, and the way to the others. */
struct boundary *workload_boundary(const struct workload *workload);
void workload_take_event(struct workload *workload, const struct remote_event *remote);

/* An upper bound on what a workload allocates for each node. */
size_t workload_node_bytes(void);

/* For traffic = none: takes over a message (message_queue.h), whose cycle is the next to be
 * simulated. It comes back from workload_collect once it has arrived; NULL if none has. */
void workload_post(struct workload *workload, struct posted_message *posted);
struct posted_message *workload_collect(struct workload *workload);

/* `open` has bit f set if injection FIFO f is ready and no packet is partly sent into it.
 *
 * workload_take gives a packet whose first beat goes into `*fifo` in cycle `now`. Take that FIFO
 * out of `open` and call again until it gives false. Calls that give false change no result.
 *
 * workload_next_take is the first cycle from `now` on in which workload_take would give a packet
 * with this `open`, or must be called for a trace, a schedule or a paused source to go on; or
 * NEVER. */
bool workload_take(struct workload *workload, int node, int64_t now, unsigned open,
                   struct packet *packet, int *fifo);
int64_t workload_next_take(const struct workload *workload, int node, int64_t now, unsigned open);

/* Whether a sender has a further beat of its packet, and whether a receiver is ready, in a cycle.
 * Always true at a duty of 100. */
bool workload_sends(const struct workload *workload, int node, int fifo, int64_t cycle);
bool workload_receives(const struct workload *workload, int node, int fifo, int64_t cycle);

/* With a receive_overhead, a host takes a packet's last beat only when it has finished with the
 * packet before. workload_book_last_beat is for a cycle in which that beat would be taken
 * otherwise, and gives the one in which it is. Within a cycle, book a node's FIFOs in order.
 * workload_booked_last_beat gives the latest of those cycles again. */
int64_t workload_book_last_beat(struct workload *workload, int node, int fifo, int64_t cycle);
int64_t workload_booked_last_beat(const struct workload *workload, int node, int fifo);

/* An engine reports a cycle's events in that cycle, in any order. */

/* A packet left its injection FIFO (cycle x of SPEC A1), `waited` cycles later than SPEC A3 and I3
 * alone would have let it. */
void workload_started(struct workload *workload, int64_t waited);
/* A malformed packet was discarded (cycle x). */
void workload_discarded(struct workload *workload, int64_t cycle);
/* A packet's last beat was taken at `node`, `hops` links from its sender. Gives true if the node
 * may have more to send from the next cycle, as a relay has, so ask workload_next_take again. */
bool workload_delivered(struct workload *workload, const struct packet *packet, int node, int hops,
                        int64_t last_beat);
/* The same for a copy that a packet left on its way (SPEC C1). */
bool workload_deposited(struct workload *workload, const struct packet *packet, int node,
                        int64_t last_beat);
/* A link retransmitted a packet (SPEC K13). This one may be reported early or late. */
void workload_retried(struct workload *workload);

/* What the three functions below and workload_progress go by. Those of parts add up. */
struct packet_counts {
    int64_t to_inject; /* in all, if the traffic is finite */
    int64_t injected, delivered, discarded;
    int64_t deposited, copies_due; /* a packet's copies fall due with its delivery */
    int64_t held, lost;            /* by relays; lost for want of memory */
    int64_t memory_failures;       /* of any other kind */
    int64_t steps, steps_done;     /* of a schedule */
    int64_t steps_due;             /* what its hosts will do, whatever else arrives */
};

struct packet_counts *workload_counts(struct workload *workload);
void packet_counts_add(struct packet_counts *sum, const struct packet_counts *more);

/* Packets injected and neither delivered nor discarded; not copies, nor those that a relay holds.
 */
int64_t workload_in_flight(const struct workload *workload);

/* With the cycles before `now` simulated: nothing is in flight, every copy has arrived, and
 * nothing more will be taken. Steady traffic is never done before warmup + cycles. */
bool workload_done(const struct workload *workload, int64_t now);

/* A schedule that is not done, and cannot go on. workload_list_waiting adds each recv that waits,
 * as a uint32_t, and workload_refuse_deadlock reports those of all parts. */
bool workload_is_stuck(const struct workload *workload);
void workload_list_waiting(const struct workload *workload, struct bytes *recvs);
torus_status workload_refuse_deadlock(const struct workload *workload, uint32_t *recvs,
                                      size_t count);

/* restart.c, for a network in one part, whose workload is `hosts`. The first failure of the job has
 * come. workload_fail turns `after`, a copy of the settings, into those of the restart, or says why
 * the job cannot go on. Then free the part, put `after` in the place of the settings, and call
 * workload_restart. A new part begins in cycle 0 with the last checkpoint. */
torus_status workload_fail(struct workload *totals, struct workload *hosts, struct settings *after);
torus_status workload_restart(struct workload *totals);

struct job_results {
    int64_t cycles_before_boot;
    int64_t restarts, checkpoints, cycles_lost;
};

struct job_results workload_job(const struct workload *hosts);

/* With the cycles before `now` simulated: the job is done, and was so by the cycle `failure`. */
bool workload_ends_by(struct workload *hosts, int64_t now, int64_t failure);

/* A message whose last packet has arrived. */
struct delivery {
    int64_t offered, time, bytes;
    int source, destination, hops;
    uint32_t line; /* of its send in a GOAL file, or 0 */
};

/* Is told of each message, of each calc as it begins, and when no failure can undo those any more.
 */
struct host_observer {
    void *user;
    void (*message)(void *user, const struct delivery *delivery);
    void (*calc)(void *user, int node, const struct step *step, int64_t cycle);
    void (*checkpoint)(void *user);
};

void workload_set_observer(struct workload *workload, const struct host_observer *host_observer);
const struct histogram *workload_latencies(const struct workload *workload);

/* What the faults leave of the network (fault_map.h), or NULL without any. */
const struct fault_map *workload_fault_map(const struct workload *workload);

/* The sources of a hot spot, or those of its background. Rates are for each of them. */
struct role_results {
    int nodes;
    double offered, accepted, latency_mean, latency_p99;
};

struct message_results {
    int64_t count, bytes, hop_bytes;
    double time_mean, time_max;
    double startup, per_hop, per_byte; /* of pingpong */
};

/* Bandwidths are in bytes a cycle, as nccl-tests define them. */
struct collective_results {
    int64_t bytes;
    int ranks;
    double bound_cycles, algorithm_bandwidth, bus_bandwidth;
};

/* The figures that docs/guide/results.md defines. One that does not exist is NaN. */
struct results {
    bool saturated;
    bool out_of_memory; /* a host could not hold a packet, so the figures are worth nothing */
    int64_t cycles;     /* `now`, or once done the first cycle at which workload_done held */
    int64_t packets_injected, packets_delivered, packets_discarded, packets_unsent;
    int64_t packets_deposited, packets_relayed, packets_unreachable;
    int64_t packets_measured;
    int64_t slowest_packet; /* or FOLLOW_NONE */
    int64_t token_hops, retries;
    double offered, accepted, accepted_min, load_bound, bound, percent_of_peak;
    double latency_mean, latency_p50, latency_p99, latency_max, hops_mean;
    double inject_wait_max;
    struct role_results hot, background; /* only for a hot spot */
    struct message_results messages;
    struct collective_results collective;
    uint64_t digest;
};

/* The results with the cycles before `now` simulated, done or not. */
struct results workload_results(const struct workload *workload, int64_t now);

/* The same for a network in parts: each writes an account, and `accounts` has them all. */
void workload_write_account(const struct workload *part, int64_t now, struct bytes *account);
struct results workload_sum_accounts(struct workload *totals, const struct bytes *accounts,
                                     int64_t now);

struct flow_results {
    const struct steady_flow *row;
    bool saturated;
    double offered, accepted, latency_mean, latency_max;
    int64_t packets_measured;
};

/* For the latest results, which have that many `cycles`. Gives false after a table's last flow. */
bool workload_flow(const struct workload *workload, uint32_t flow, int64_t cycles,
                   struct flow_results *results);

/* How much of the work is behind, from 0 to 1. Cheap, unlike workload_results. */
double workload_progress(const struct workload *workload, int64_t now);

#endif
