/* What the links carried in the window of a run of `cycles`. */
#ifndef TORUS_SIM_OBSERVE_LINKS_H
#define TORUS_SIM_OBSERVE_LINKS_H

#include "model/router/model.h"

enum { HOTTEST_LINKS = 5 };

struct hot_link {
    int64_t chunks, beats;
    int node, port;
};

/* The busiest first, and of equals the lowest node and port. Unused places have no chunks. */
struct hottest {
    struct hot_link links[HOTTEST_LINKS];
};

void hottest_add(struct hottest *hottest, struct hot_link link);
struct hottest hottest_of(const struct model *model, struct span nodes);

double percent_of_window(const struct traffic_settings *traffic, int64_t cycles, int64_t part);
void links_write(const struct network_settings *network, const struct traffic_settings *traffic,
                 const struct model *model, int64_t cycles, FILE *csv);

#endif
