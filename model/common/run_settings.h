/* The settings of how a run is simulated and checked. */
#ifndef TORUS_COMMON_RUN_SETTINGS_H
#define TORUS_COMMON_RUN_SETTINGS_H

#include "model/common/geometry.h"

enum { MAX_THREADS = 1024 };

enum engine { ENGINE_MODEL, ENGINE_RTL, ENGINE_COSIM };

enum check {
    CHECK_QUICK, /* the model alone: conservation and deadlock, which cost nothing a cycle */
    CHECK_RULES, /* the checkers, with no comparison of RTL and model */
    CHECK_ALL
};

/* The nodes from one corner to the other, both included. */
struct box {
    bool is_given;
    struct place low, high;
};

static inline bool box_has(const struct box *box, struct place place)
{
    for (int dimension = 0; dimension < DIMENSIONS; dimension++)
        if (place.at[dimension] < box->low.at[dimension] ||
            place.at[dimension] > box->high.at[dimension])
            return false;
    return true;
}

static inline int box_nodes(const struct box *box)
{
    int nodes = 1;
    for (int dimension = 0; dimension < DIMENSIONS; dimension++)
        nodes *= box->high.at[dimension] - box->low.at[dimension] + 1;
    return nodes;
}

struct run_settings {
    int netlist;
    enum engine engine;
    enum check check;
    struct box rtl_nodes; /* if it is not given, all */
    int qualify;
    int threads;   /* the most to use, or 0 */
    bool coverage; /* no setting: only the program asks for it */
};

static inline bool run_gives_rtl_to(const struct run_settings *run, const struct geometry *geometry,
                                    int node)
{
    return !run->rtl_nodes.is_given || box_has(&run->rtl_nodes, geometry_place(geometry, node));
}

#endif
