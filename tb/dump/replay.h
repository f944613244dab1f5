/* One pass through a dump: its clock edges go to a monitor for each router. */
#ifndef TORUS_TB_DUMP_REPLAY_H
#define TORUS_TB_DUMP_REPLAY_H

#include "tb/dump/dumped_node.h"
#include "tb/dump/input_groups.h"

struct replay {
    const struct dump_request *request;

    unsigned ambiguous_groups; /* of inputs that have changed in the time step of an edge */
    unsigned early_groups;     /* those that are taken to change before the edge */

    struct vcd vcd;
    struct bytes scopes;
    struct dumped_node *nodes;
    int node_count;
    struct bytes watches; /* which variables go to which nodes */
    struct bytes changed; /* struct dumped_node *, in the present time step */

    uint64_t time;              /* of that step */
    struct dumped_node *failed; /* then, or NULL */
    bool has_gap;               /* dumping was switched off after a reset */
    uint64_t gap_time;
};

/* Set `request` and `early_groups` first. A node's failure ends the pass with TORUS_OK and
 * `failed`. Release the replay in any case. */
torus_status replay_run(struct replay *replay);
void replay_release(struct replay *replay);

/* The first of which no cycle was compared, or NULL. */
const struct dumped_node *replay_unchecked_node(const struct replay *replay);

#endif
