/* Notices that all take the same time to arrive, so that the oldest is always the next one due. */
#ifndef TORUS_ROUTER_DELAY_LINE_H
#define TORUS_ROUTER_DELAY_LINE_H

#include <string.h>

#include "model/common/hardware.h"
#include "util/arena.h"

/* In `cycle` a packet becomes present at an input, or tokens count again at a target. */
struct notice {
    int64_t cycle;
    uint32_t node;
    uint16_t vc;
    uint8_t place; /* the input or the target */
    uint8_t tokens;
};

struct delay_line {
    struct notice *notices;
    struct notice *oldest, *end;
};

/* The line holds up to `capacity` notices; delay_line_pack lets as many again lie dead. */
static inline void delay_line_lay_out(struct delay_line *line, struct arena *arena, size_t capacity)
{
    line->notices = arena_take(arena, 2 * capacity, sizeof *line->notices);
    line->oldest = line->end = line->notices;
}

static inline void delay_line_send(struct delay_line *line, struct notice notice)
{
    *line->end++ = notice;
}

static inline int64_t delay_line_next(const struct delay_line *line)
{
    return line->oldest < line->end ? line->oldest->cycle : NEVER;
}

/* Call after taking a cycle's notices. Unlike a ring, the line so touches only as much memory as
 * the traffic needs. */
static inline void delay_line_pack(struct delay_line *line)
{
    ptrdiff_t alive = line->end - line->oldest;
    if (line->oldest - line->notices <= alive)
        return;
    memcpy(line->notices, line->oldest, (size_t)alive * sizeof *line->notices);
    line->oldest = line->notices;
    line->end = line->notices + alive;
}

/* The next notice that is due in `now`, valid until the next call, or NULL. */
static inline const struct notice *delay_line_take(struct delay_line *line, int64_t now)
{
    if (delay_line_next(line) == now)
        return line->oldest++;
    delay_line_pack(line);
    return NULL;
}

#endif
