/* What the packets of all hosts follow from. */
#ifndef TORUS_TRAFFIC_PLAN_H
#define TORUS_TRAFFIC_PLAN_H

#include "model/apps/flows.h"
#include "model/apps/schedule.h"

/* Only a hot spot has a background. */
enum role { FOREGROUND, BACKGROUND, ROLES };

/* The gaps of a source that is on and off are those of two Poisson processes, drawn between. */
struct bursts {
    double short_share; /* of the gaps */
    double short_gap, long_gap;
    double dispersion; /* how many times a Poisson process's variance its counts have */
};

struct plan {
    const struct network_settings *network;
    const struct traffic_settings *traffic;
    const struct trace *trace;
    const struct schedule *schedule;   /* or NULL */
    struct flow_table flows;           /* empty for other traffic */
    const struct fault_map *fault_map; /* NULL without faults */
    int nodes, live_nodes;
    int64_t end; /* a source offers and sends nothing from this cycle on */
    enum hint_mode hints;
    int ordinary_queues; /* at each source; also the number of the priority queue */
    int queues;          /* without an unused priority queue; 0 if there are outboxes instead */
    double mean_load;    /* of steady traffic, over all nodes */
    double mean_chunks;
    struct bursts bursts[ROLES];
    int size_count;
    uint8_t sizes[MAX_CHUNKS];
};

struct plan plan_make(const struct network_settings *network,
                      const struct traffic_settings *traffic, const struct trace *trace,
                      const struct fault_map *fault_map);

static inline double plan_mean_beats(const struct plan *plan)
{
    return plan->mean_chunks * hardware_beats(&plan->network->hardware, 1);
}

void plan_take_flows(struct plan *plan, struct flow_table flows);

/* Of a source that offers that load. */
struct bursts plan_bursts(const struct plan *plan, double load);

struct amount {
    int64_t packets;
    double chunks;
    int64_t unreachable; /* packets beside those */
};

/* What a node offers before cycle `until` in finite traffic but a schedule, without walking its
 * packets. But for a trace, the chunks are those of packets of the mean size. */
struct amount plan_finite_offers(const struct plan *plan, int node, int64_t until);

struct volume {
    int source, destination;
    double chunks, packets;
    enum hint_mode way; /* as for address_header */
};

/* Calls `visit` for each message of a trace or a schedule, or with what each flow offers in a
 * cycle. Gives false for a pattern. */
typedef void message_visitor(void *user, struct volume volume);
bool plan_visit_messages(const struct plan *plan, message_visitor *visit, void *user);

#endif
