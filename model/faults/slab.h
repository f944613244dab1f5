/* What a failed node leaves of a network. Link boards skip the slab of midplanes that holds it or,
 * where there is none to skip, the node is dead. */
#ifndef TORUS_FAULTS_SLAB_H
#define TORUS_FAULTS_SLAB_H

#include "model/common/job_settings.h"
#include "torus/torus.h"

/* The nodes whose coordinate on `axis` is one of `thickness` from `first` on. */
struct slab {
    int axis, first, thickness; /* the last is 0 if none can be skipped */
};

/* The one with the fewest nodes. */
struct slab slab_round(const struct geometry *geometry, const struct geometry *midplane,
                       struct fault node);

/* Gives false for a place within the slab, and moves any other to where it is without that. */
bool slab_close_up(struct slab slab, struct place *place);

/* Takes the job's first failure out of the network. Later failures of nodes that are then gone or
 * dead are dropped. Fails if no node would be left. */
torus_status slab_take_out(struct slab slab, struct network_settings *network,
                           struct node_failures *failures);

/* Drops those of dead nodes. */
void failures_keep_live(const struct network_settings *network, struct node_failures *failures);

#endif
