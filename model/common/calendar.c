#include "model/common/calendar.h"

#include "model/common/hardware.h"

void calendar_lay_out(struct calendar *calendar, struct arena *arena, size_t timers)
{
    calendar->timers = arena_take(arena, timers + 1, sizeof *calendar->timers);
}

static unsigned level_of(const struct calendar *calendar, int64_t cycle)
{
    uint64_t difference = (uint64_t)(cycle ^ calendar->now);
    return (unsigned)(WORD_BITS - 1 - __builtin_clzll(difference | 1)) / CALENDAR_DIGIT_BITS;
}

static unsigned digit_of(int64_t cycle, unsigned level)
{
    return (unsigned)((uint64_t)cycle >> level * CALENDAR_DIGIT_BITS) % WORD_BITS;
}

static void file_timer(struct calendar *calendar, uint32_t link, int64_t cycle)
{
    unsigned level = level_of(calendar, cycle);
    unsigned digit = digit_of(cycle, level);
    uint32_t next = calendar->first[level][digit];
    calendar->timers[link] = (struct timer){.cycle = cycle,
                                            .next = next,
                                            .level = (uint8_t)level,
                                            .digit = (uint8_t)digit,
                                            .running = true};
    calendar->timers[next].previous = link;
    calendar->first[level][digit] = link;
    calendar->filled[level] |= bit(digit);
}

static void stop_timer(struct calendar *calendar, struct timer *timer)
{
    timer->running = false;
    calendar->timers[timer->next].previous = timer->previous;
    if (timer->previous) {
        calendar->timers[timer->previous].next = timer->next;
        return;
    }
    calendar->first[timer->level][timer->digit] = timer->next;
    if (!timer->next)
        calendar->filled[timer->level] &= ~bit(timer->digit);
}

void calendar_set(struct calendar *calendar, uint32_t number, int64_t cycle)
{
    struct timer *timer = calendar_timer(calendar, number);
    if (timer->running && timer->cycle == cycle)
        return;
    if (timer->running)
        stop_timer(calendar, timer);
    if (cycle != NEVER)
        file_timer(calendar, number + 1, cycle);
}

/* The levels below the digit that changes are empty, since nothing is overdue. */
static void advance(struct calendar *calendar, int64_t now)
{
    unsigned level = level_of(calendar, now);
    calendar->now = now;
    if (level == 0)
        return;
    unsigned digit = digit_of(now, level);
    uint32_t link = calendar->first[level][digit];
    calendar->first[level][digit] = 0;
    calendar->filled[level] &= ~bit(digit);
    while (link) {
        struct timer timer = calendar->timers[link];
        file_timer(calendar, link, timer.cycle);
        link = timer.next;
    }
}

bool calendar_take(struct calendar *calendar, int64_t now, uint32_t *number)
{
    if (now != calendar->now)
        advance(calendar, now);
    uint32_t link = calendar->first[0][digit_of(now, 0)];
    if (!link)
        return false;
    stop_timer(calendar, &calendar->timers[link]);
    *number = link - 1;
    return true;
}

int64_t calendar_next(const struct calendar *calendar)
{
    for (unsigned level = 0; level < CALENDAR_LEVELS; level++) {
        if (!calendar->filled[level])
            continue;
        unsigned shift = level * CALENDAR_DIGIT_BITS;
        uint64_t higher_digits = (uint64_t)calendar->now >> shift & ~(uint64_t)(WORD_BITS - 1);
        return (int64_t)((higher_digits | lowest(calendar->filled[level])) << shift);
    }
    return NEVER;
}
