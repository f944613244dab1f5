/* Lays a ring, mesh or torus into a hypercube by the reflected Gray code of each coordinate. */
#ifndef TORUS_TOPOLOGY_EMBED_H
#define TORUS_TOPOLOGY_EMBED_H

#include "model/topology/topology.h"

struct embedding {
    int dilation;   /* the most links of the host under one link of the guest */
    int congestion; /* the most links of the guest over one link of the host */
};

/* Links of the guest follow e-cube paths, from the end that they leave in the plus direction. */
torus_status embed_by_gray_code(const struct topology *guest, const struct topology *host,
                                struct embedding *embedding);

#endif
