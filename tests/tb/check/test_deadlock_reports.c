/* Each broken rule deadlocks and is explained; with the rule the same work is only saturated. */
#include <stdlib.h>
#include <unistd.h>

#include "tests/support/runs.h"

#define OVERLOAD "--load 2 --warmup 0 --cycles 40000 "

static void expect_deadlock(const char *rule, const char *work, const char *spec_rule)
{
    char *report = strdup(torus(TORUS_DEADLOCK, "sim %s --break-rule %s", work, rule).out);
    assert_contains(report, "DEADLOCK since cycle");
    assert_contains(report, "VC 2 (escape)");
    assert_contains(report, rule);
    assert_contains(report, spec_rule);
    assert_contains(text_of("torus-failure/waits.dot"), "needs 8");

    /* The repeat names the settings file's line as the cause, and is the same before that. */
    struct outcome again = torus(TORUS_DEADLOCK, "sim --config torus-failure/run.ini --json");
    assert_memory_equal(again.err, report, (size_t)(strstr(report, "Likely cause") - report));
    assert_contains(again.err, "(torus-failure/run.ini:");
    assert_json_has(again.out, "{'status': 'deadlock', 'complete': false}");
    free(report);

    /* The link monitor objects long before the ring is full. */
    assert_contains(torus(TORUS_VIOLATION, "sim %s --break-rule %s --check all", work, rule).out,
                    "(SPEC T");
    assert_int_not_equal(access("torus-failure/waits.dot", F_OK), 0);
    assert_json_has(torus(TORUS_OK, "sim %s --json", work).out, "{'failure': null}");
}

TEST(no_bubble)
{
    expect_deadlock("no-bubble",
                    OVERLOAD "--dims 8 --routing deterministic --traffic shift:2,0,0 "
                             "--inject-share 100",
                    "SPEC T2");
    assert_contains(text_of("torus-failure/run.ini"), "no-bubble");
}

TEST(true_size)
{
    expect_deadlock("true-size",
                    OVERLOAD "--dims 4 --routing deterministic --traffic shift:3,0,0 --hints plus "
                             "--chunks 1-8 --inject-share 100",
                    "SPEC T3");
}

TEST(free_entry)
{
    expect_deadlock("free-entry", OVERLOAD "--dims 8 --traffic shift:3,0,0 --inject-share 100",
                    "SPEC T2");
}

TEST(free_turn)
{
    expect_deadlock("free-turn",
                    "--dims 8x8 --routing deterministic --traffic alltoall --packets 4", "SPEC T2");
}

/* Eight buffers of 32 tokens hold four full packets each. */
TEST(the_report_lists_the_whole_ring)
{
    const char *report = torus(TORUS_DEADLOCK, "sim " OVERLOAD "--dims 1x8 --routing deterministic "
                                               "--traffic shift:0,6,0 --inject-share 100 "
                                               "--break-rule no-bubble")
                             .out;
    assert_contains(report, "ring Y- at x=0 z=0");
    assert_contains(report, "\n  (0,0,0) ");
    assert_contains(report, "\n  (0,7,0) ");
    assert_contains(report, "no free token. It holds 32 packets");
}

/* Nothing crawls more slowly than this, and all buffers are full for tens of thousands of cycles.
 */
TEST(a_jam_behind_a_slow_receiver_is_no_deadlock)
{
    for (int checked = 0; checked < 2; checked++)
        assert_json_has(torus(TORUS_OK,
                              "sim --dims 4x2 --traffic hotspot:0,0,0 --load 3 --receiver-duty 2 "
                              "--warmup 0 --cycles 20000 --json %s",
                              checked ? "--check all" : "")
                            .out,
                        "{'status': 'saturated', 'complete': true}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(no_bubble),
        SCRATCH_TEST(true_size),
        SCRATCH_TEST(free_entry),
        SCRATCH_TEST(free_turn),
        SCRATCH_TEST(the_report_lists_the_whole_ring),
        SCRATCH_TEST(a_jam_behind_a_slow_receiver_is_no_deadlock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
