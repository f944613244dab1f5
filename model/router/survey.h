/* Looks at the network after each cycle, and changes nothing in it. */
#ifndef TORUS_ROUTER_SURVEY_H
#define TORUS_ROUTER_SURVEY_H

#include "arena.h"
#include "onlooker.h"
#include "settings.h"

struct network;
struct head;

/* Times are those of the choose stage. */
struct link_watch {
    struct link_use use;
    int64_t counted_until; /* or busy until then */
    uint16_t stalled;      /* the sources that lack its tokens */
};

/* Where the packet that is followed is next to be found. */
struct trail {
    uint32_t node;
    uint8_t input; /* PORTS for any injection FIFO */
    uint16_t vc;
    bool is_cold;
    bool has_left_host;
    int64_t relay_has_it_from;
};

struct survey {
    struct link_watch *links; /* NULL if there is no survey */
    int64_t from, until;      /* the window */
    const struct onlooker *onlooker;
    struct trail trail;
};

void survey_lay_out(struct survey *survey, struct arena *arena, const struct settings *settings,
                    size_t nodes);
void survey_cycle(struct network *network);

/* The targets that a head could take: those that have the tokens for it, and those that have not.
 */
struct prospects {
    uint32_t open, closed;
};

struct prospects survey_prospects(const struct network *network, const struct head *head);

/* trail.c */
void trail_begin(struct network *network);
void trail_follow(struct network *network);

#endif
