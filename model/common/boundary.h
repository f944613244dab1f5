/* A network is cut into parts, each a run of node ids. A part touches no state but its own: what a
 * cycle does to another part's node goes there as a remote event, which is taken before the next
 * cycle. Nothing crosses a link sooner than that, so the cut changes no result. */
#ifndef TORUS_COMMON_BOUNDARY_H
#define TORUS_COMMON_BOUNDARY_H

#include "util/bytes.h"

struct span {
    int first, count;
};

static inline bool span_has(struct span span, int node)
{
    return (unsigned)(node - span.first) < (unsigned)span.count;
}

static inline struct span span_of_part(int nodes, int parts, int part)
{
    int first = (int)((int64_t)nodes * part / parts);
    return (struct span){first, (int)((int64_t)nodes * (part + 1) / parts) - first};
}

static inline int part_of_node(int nodes, int parts, int node)
{
    return (int)((((int64_t)node + 1) * parts - 1) / nodes);
}

struct boundary {
    struct span own;
    int nodes, parts;       /* of the whole network */
    struct bytes *outgoing; /* the remote events for each part */
};

enum recipient { TO_MODEL, TO_MODEL_HOSTS, TO_BENCH_HOSTS, TO_CHECKERS, TO_WIRES };

/* Its body follows it, and holds no pointer. */
struct remote_event {
    int32_t node;
    uint16_t size; /* with the body, and a multiple of its own */
    uint8_t recipient;
    uint8_t kind; /* the recipient's to define */
};

/* `size` bytes of `body` go to the part that has `node`. */
static inline void boundary_send(struct boundary *boundary, int node, enum recipient recipient,
                                 int kind, const void *body, size_t size)
{
    size_t whole = (size + 2 * sizeof(struct remote_event) - 1) / sizeof(struct remote_event) *
                   sizeof(struct remote_event);
    struct remote_event *remote = (struct remote_event *)bytes_extend(
        &boundary->outgoing[part_of_node(boundary->nodes, boundary->parts, node)], whole);
    if (!remote)
        return;
    *remote = (struct remote_event){node, (uint16_t)whole, (uint8_t)recipient, (uint8_t)kind};
    memcpy(remote + 1, body, size);
}

static inline const void *event_body(const struct remote_event *remote)
{
    return remote + 1;
}

#endif
