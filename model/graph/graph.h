/* A packet-level simulator of any topology. No RTL is behind it. */
#ifndef TORUS_GRAPH_GRAPH_H
#define TORUS_GRAPH_GRAPH_H

#include "model/hosts/workload.h"

struct graph;

/* What it takes with full buffers. */
double graph_bytes(const struct network_settings *settings, const struct traffic_settings *traffic);

/* Its arguments must outlive it. Free it also after a failure. */
torus_status graph_new(const struct network_settings *settings,
                       const struct traffic_settings *traffic, struct workload *workload,
                       struct graph **made);
void graph_free(struct graph *graph);

/* Simulates the cycles before `until`. Gives the last one so far in which anything happened. */
int64_t graph_run(struct graph *graph, int64_t until);

/* Nothing is ever going to happen again. */
bool graph_is_still(const struct graph *graph);

struct graph_audit {
    int64_t packets; /* in its queues */
    bool tokens_are_home;
    int router, port; /* the first link whose far end holds a packet, or NO_ROUTER */
};

/* For a graph that is still. */
struct graph_audit graph_audit(const struct graph *graph);

#endif
