/* The links that cross a gap, and so take twice the link delay. A delay line needs all its notices
 * to take the same time, so theirs first wait here for the extra cycles. */
#ifndef TORUS_ROUTER_LONG_LINKS_H
#define TORUS_ROUTER_LONG_LINKS_H

#include "model/common/network_settings.h"
#include "model/router/delay_line.h"

struct network;

struct held_notice {
    int64_t until;
    struct notice notice;
    unsigned line;
};

struct long_links {
    uint8_t *ports; /* by node; NULL if there are none */
    struct held_notice *ring;
    size_t capacity, first, count;
};

/* For a whole network. */
void long_links_lay_out(struct long_links *links, struct arena *arena,
                        const struct network_settings *settings);
void long_links_boot(struct network *network, uint32_t node);

static inline bool is_long_link(const struct long_links *links, uint32_t node, unsigned port)
{
    return __builtin_expect(links->ports != NULL, false) && links->ports[node] >> port & 1;
}

static inline const struct held_notice *long_links_held(const struct long_links *links, size_t at)
{
    return &links->ring[(links->first + at) % links->capacity];
}

/* `notice` is as it would be on a short link. */
void long_links_hold(struct network *network, unsigned line, struct notice notice);

/* At the end of a cycle. */
void long_links_release(struct network *network);

#endif
