/* Finds the routers in a dump's header, by the names of their ports. */
#ifndef TORUS_TB_DUMP_SCOPES_H
#define TORUS_TB_DUMP_SCOPES_H

#include "tb/dump/node_signals.h"
#include "tb/dump/vcd.h"

/* All or a part of a signal. */
struct declaration {
    int signal;
    struct vcd_variable variable; /* without its name */
};

struct scope {
    char *path;
    struct bytes declarations;
    uint64_t signals; /* those that it declares, as bits */
    bool is_checker;
    bool has_node_inside;
    bool is_node;
};

/* The scopes that a user has named, or none for all. */
struct wanted_scopes {
    const char *const *paths;
    int count;
};

/* Reads the header, and lists each struct scope that has a signal of a router, in the order of
 * their names. Refuses a dump in which none `is_node`. Release the list even then. */
torus_status scopes_read(struct vcd *vcd, struct wanted_scopes wanted, struct bytes *scopes);
void scopes_release(struct bytes *scopes);

/* Without the scope TOP that Verilator puts around a design. */
const char *scope_in_verilog(const char *path);

#endif
