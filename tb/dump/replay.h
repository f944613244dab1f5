/* One pass through a dump: its clock edges go to a monitor for each router. */
#ifndef TORUS_TB_DUMP_REPLAY_H
#define TORUS_TB_DUMP_REPLAY_H

#include "tb/dump/dumped_node.h"

/* Inputs that one part of a bench is likely to drive. */
enum input_group { GROUP_RESET, GROUP_LINKS, GROUP_FIFOS, GROUP_REGISTERS, INPUT_GROUPS };

struct replay {
    const struct dump_request *request;

    /* A dump does not show whether an input that changes in the time step of an edge did so before
     * the edge or after it. Both have a bit for each group. */
    unsigned early_groups;     /* taken to change before it */
    unsigned ambiguous_groups; /* seen to change in such a step */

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

/* Set the first two fields. A node's failure ends the pass with TORUS_OK and `failed`. Release the
 * replay in any case. */
torus_status replay_run(struct replay *replay);
void replay_release(struct replay *replay);

#endif
