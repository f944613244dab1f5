/* The engine that runs Yosys's gates of a router, one router in each lane of a vector. */
#ifndef TORUS_TB_LANES_LANES_H
#define TORUS_TB_LANES_LANES_H

#include "model/common/settings.h"
#include "tb/engine/engine.h"
#include "tb/lanes/kernel.h"

struct lanes {
    struct rtl_engine engine;
    struct program program;
    char *why_no_assertions;     /* empty if the netlist has those of the RTL */
    const struct kernel *kernel; /* NULL lets the count of routers choose */
};

/* Synthesizes the RTL of these settings, unless that is in the cache. Free it in any case. */
torus_status lanes_new(const struct settings *settings, struct lanes **lanes);
void lanes_free(struct lanes *lanes);

/* What lanes_new puts in `engine`. */
struct rtl_engine lanes_engine(void);

/* Fills the lanes with small networks. It calls `work` many times at once, as coroutines of this
 * thread, and they all take each clock edge together. So a call makes one set of routers at a time,
 * uses no other thread, and returns when there is nothing left to do. */
typedef void lanes_work(const struct rtl_engine *engine, void *context);
void lanes_share(const struct lanes *lanes, lanes_work *work, void *context);

#endif
