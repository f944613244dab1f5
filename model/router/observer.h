/* What the model shows to an observer, and of its links. */
#ifndef TORUS_ROUTER_OBSERVER_H
#define TORUS_ROUTER_OBSERVER_H

#include "model/common/packet.h"

/* Of a node's port, in the window. */
struct link_use {
    int64_t packets, chunks; /* that began in it */
    int64_t beats;           /* that crossed in it */
    int64_t stalls;          /* cycles in which it was free, and a packet for it lacked tokens */
};

enum { TO_RECEPTION = PORTS, TO_DISCARD };

/* A packet begins to cross a router's switch (SPEC A1). */
struct departure {
    const struct packet *packet;
    int64_t cycle;
    int node;
    int way; /* a port, or one of the two above */
    int vc;  /* of that port */
    bool is_injected;
};

struct observer {
    void *user;
    void (*departure)(void *user, const struct departure *departure);

    /* From `cycle` on, the packet that is followed waits for this reason or, with NULL, does not.
     */
    void (*wait)(void *user, int64_t cycle, const char *reason);
};

#endif
