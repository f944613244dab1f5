/* Numbered timers, any distance ahead: a hierarchical timing wheel.
 *
 * A timer is filed under the highest base-64 digit in which its cycle differs from the present, and
 * moves down when the present reaches that digit. So it is handled once for each digit at most. */
#ifndef TORUS_COMMON_CALENDAR_H
#define TORUS_COMMON_CALENDAR_H

#include "util/arena.h"
#include "util/bits.h"

enum { CALENDAR_DIGIT_BITS = 6, CALENDAR_LEVELS = 11 };

/* Links are a timer's number + 1, so that zeros are an empty calendar. */
struct timer {
    int64_t cycle;
    uint32_t next, previous;
    uint8_t level, digit;
    bool running;
};

struct calendar {
    struct timer *timers;
    int64_t now;
    uint64_t filled[CALENDAR_LEVELS];
    uint32_t first[CALENDAR_LEVELS][WORD_BITS];
};

/* `calendar` starts as zeros. */
void calendar_lay_out(struct calendar *calendar, struct arena *arena, size_t timers);

static inline struct timer *calendar_timer(const struct calendar *calendar, uint32_t number)
{
    return &calendar->timers[number + 1];
}

/* Sets or moves a timer. NEVER stops it. */
void calendar_set(struct calendar *calendar, uint32_t number, int64_t cycle);

/* Stops one timer that is due in `now` and gives its number. No timer may be due before `now`. */
bool calendar_take(struct calendar *calendar, int64_t now, uint32_t *number);

/* No timer is due before this cycle. After calendar_take in it, the answer is closer. */
int64_t calendar_next(const struct calendar *calendar);

#endif
