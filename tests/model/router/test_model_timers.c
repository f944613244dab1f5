/* The calendar and the wheel, against plain arrays of what is due when. */
#include <stdlib.h>

#include "model/common/calendar.h"
#include "model/common/hardware.h"
#include "model/router/wheel.h"
#include "tests/support/testing.h"

enum { TIMERS = 50 };

static void open_calendar(struct calendar *calendar, struct arena *arena)
{
    calendar_lay_out(calendar, arena, TIMERS);
    assert_true(arena_reserve(arena));
    calendar_lay_out(calendar, arena, TIMERS);
}

static int64_t take_all_due(struct calendar *calendar, int64_t now, int64_t due[TIMERS])
{
    int64_t taken = 0;
    for (uint32_t timer; calendar_take(calendar, now, &timer); taken++) {
        assert_int_equal(due[timer], now);
        due[timer] = NEVER;
    }
    for (int timer = 0; timer < TIMERS; timer++)
        assert_true(due[timer] > now && due[timer] >= calendar_next(calendar));
    return taken;
}

TEST(timers_fire_in_their_cycle_however_they_were_moved)
{
    struct arena arena = {0};
    struct calendar calendar = {0};
    open_calendar(&calendar, &arena);
    int64_t due[TIMERS];
    for (int timer = 0; timer < TIMERS; timer++)
        due[timer] = NEVER;
    unsigned short seed[3] = {1, 2, 3};
    int64_t fired = 0;
    for (int64_t now = 0, round = 0; round < 20000; round++) {
        fired += take_all_due(&calendar, now, due);
        uint32_t timer = (uint32_t)nrand48(seed) % TIMERS;
        int64_t gap = nrand48(seed) >> nrand48(seed) % 31;
        due[timer] = round % 9 == 0 ? NEVER : now + 1 + gap;
        calendar_set(&calendar, timer, due[timer]);
        now = earlier(calendar_next(&calendar), now + 1 + nrand48(seed) % 5000);
    }
    assert_true(fired > 1000);
    arena_release(&arena);
}

TEST(a_far_timer_is_reached_in_one_step_for_each_digit)
{
    struct arena arena = {0};
    struct calendar calendar = {0};
    open_calendar(&calendar, &arena);
    const int64_t far = (INT64_C(1) << 42) - 1; /* seven digits, none zero */
    calendar_set(&calendar, 3, far);
    int steps = 0;
    int64_t now = 0;
    for (uint32_t timer; !calendar_take(&calendar, now, &timer); steps++)
        now = calendar_next(&calendar);
    assert_int_equal(now, far);
    assert_int_equal(steps, 7);
    assert_int_equal(calendar_next(&calendar), NEVER);
    arena_release(&arena);
}

TEST(the_wheel_gives_a_cycle_s_sources_once_and_in_order)
{
    enum { NODES = 40000, REACH = 255, NOW = 1000 };
    struct arena arena = {0};
    struct wheel wheel = {0};
    wheel_lay_out(&wheel, &arena, NODES, REACH);
    assert_true(arena_reserve(&arena));
    wheel_lay_out(&wheel, &arena, NODES, REACH);
    wheel_wake(&wheel, NOW + REACH, 0, bit(0));
    wheel_wake(&wheel, NOW + 70, NODES - 1, bit(14));
    wheel_wake(&wheel, NOW + 70, 5, bit(2) | bit(9));
    wheel_wake(&wheel, NOW + 70, 5, bit(2));

    uint32_t woken[4];
    const uint32_t expected[] = {5 * 16 + 2, 5 * 16 + 9, (NODES - 1) * 16 + 14};
    assert_int_equal(wheel_take(&wheel, NOW, woken), 0);
    assert_int_equal(wheel_next(&wheel, NOW), NOW + 70);
    assert_int_equal(wheel_take(&wheel, NOW + 70, woken), 3);
    assert_memory_equal(woken, expected, sizeof expected);
    assert_int_equal(wheel_next(&wheel, NOW + 70), NOW + REACH);
    assert_int_equal(wheel_take(&wheel, NOW + REACH, woken), 1);
    assert_int_equal(wheel_next(&wheel, NOW + REACH), NEVER);
    arena_release(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(timers_fire_in_their_cycle_however_they_were_moved),
        cmocka_unit_test(a_far_timer_is_reached_in_one_step_for_each_digit),
        cmocka_unit_test(the_wheel_gives_a_cycle_s_sources_once_and_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
