/* Lays a ring, mesh or torus into a hypercube by the reflected Gray code of each coordinate. */
#include "model/topology/topology.h"
#include <stdlib.h>
#include <sys/param.h>

enum { MAX_HOST_BITS = 20 };

static int bits_for(int size)
{
    return size > 1 ? 32 - __builtin_clz((unsigned)size - 1) : 0;
}

static unsigned host_node(const struct topology *guest, int node)
{
    unsigned host = 0;
    for (int axis = 0, shift = 0; axis < guest->axes; axis++) {
        int size = guest->axis[axis].size;
        unsigned coordinate = (unsigned)(node % size);
        host |= (coordinate ^ coordinate >> 1) << shift;
        shift += bits_for(size);
        node /= size;
    }
    return host;
}

/* `uses` has a count for each link: by its lower end, then by its dimension. */
static void lay_link(unsigned from, unsigned to, unsigned bits, uint8_t *uses,
                     struct embedding *embedding)
{
    embedding->dilation = MAX(embedding->dilation, __builtin_popcount(from ^ to));
    while (from != to) {
        unsigned dimension = (unsigned)__builtin_ctz(from ^ to);
        int count = ++uses[(from & ~(1U << dimension)) * bits + dimension];
        embedding->congestion = MAX(embedding->congestion, count);
        from ^= 1U << dimension;
    }
}

torus_status embed_by_gray_code(const struct topology *guest, const struct topology *host,
                                struct embedding *embedding)
{
    if (!guest->family || guest->family->peer != torus_family.peer)
        return failure(
            TORUS_BAD_INPUT,
            "%s has no Gray code\n  Embed a ring, array, mesh or torus, such as ring:%d.",
            topology_label(guest).text, MAX(guest->nodes, 2));
    int bits = 0;
    for (int axis = 0; axis < guest->axes; axis++)
        bits += bits_for(guest->axis[axis].size);
    if (bits > MAX_HOST_BITS)
        return failure(TORUS_BAD_INPUT,
                       "%s is too large to embed\n  Use one that fits hypercube:%d.",
                       topology_label(guest).text, MAX_HOST_BITS);
    if (host->family != &hypercube_family || host->n < bits)
        return failure(
            TORUS_BAD_INPUT,
            "the Gray code of %s does not fit %s\n  It needs hypercube:%d, or a larger one.",
            topology_label(guest).text, topology_label(host).text, MAX(bits, 1));
    uint8_t *uses = calloc((size_t)1 << bits, (size_t)bits + 1);
    if (!uses)
        return out_of_memory();
    *embedding = (struct embedding){0};
    for (int node = 0; node < guest->nodes; node++)
        for (int axis = 0; axis < guest->axes; axis++) {
            int next = guest->family->peer(guest, node, 2 * axis).router;
            if (next != NO_ROUTER)
                lay_link(host_node(guest, node), host_node(guest, next), (unsigned)bits, uses,
                         embedding);
        }
    free(uses);
    return TORUS_OK;
}
