/* One router of a dump: its values, and the monitor beside it. */
#ifndef TORUS_TB_DUMP_DUMPED_NODE_H
#define TORUS_TB_DUMP_DUMPED_NODE_H

#include "tb/dump/scopes.h"

struct dumped_node {
    const struct scope *scope;
    struct node_values now;
    struct node_values before; /* the present time step, if it `has_changed` in that */
    bool has_changed;
    struct monitor monitor;  /* without a reference router until it is started */
    bool has_own_parameters; /* the dump has those of its RTL, and they are the monitor's */
};

/* What the user asks of a dump. */
struct dump_request {
    const char *path;
    const torus_config *config;
    struct wanted_scopes scopes;
    bool allows_missing_beats;
    const char *early_inputs; /* a list of input groups, or NULL to find them out */
};

/* Every bit that the scope declares starts as X. */
void dumped_node_init(struct dumped_node *node, const struct scope *scope);

/* False if the digits are no value of that variable. */
bool dumped_node_store(struct dumped_node *node, const struct declaration *declaration,
                       const char *digits, size_t count);

/* Chooses its hardware, once the dump has given the values of the parameters. */
torus_status dumped_node_start(struct dumped_node *node, const struct dump_request *request);

#endif
