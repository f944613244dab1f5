/* GOAL schedules. Times follow from SPEC Z2: on the default router a packet of one chunk arrives
 * 13 + 5 x hops cycles after its offer, and what waits for it goes on in the cycle after. */
#include <stdlib.h>
#include <unistd.h>
#include <zlib.h>

#include "model/common/random.h"
#include "tests/support/runs.h"

enum { ONE_HOP = 13 + 5 + 1, BEATS = 4 };

static struct outcome play(int status, const char *schedule, const char *flags)
{
    put_file("s.goal", schedule);
    return torus(status, "sim --trace s.goal --json %s", flags);
}

static int64_t cycles_of(const char *schedule)
{
    return (int64_t)json_figure(play(TORUS_OK, schedule, "").out, "cycles");
}

static void expect_refusal(const char *schedule, const char *part)
{
    assert_contains(play(TORUS_BAD_INPUT, schedule, "").err, part);
}

#define RANKS(first, second) "num_ranks 2\nrank 0 {\n" first "}\nrank 1 {\n" second "}\n"

TEST(requires_waits_for_the_end_and_irequires_for_the_start)
{
    assert_int_equal(cycles_of(RANKS("send 8b to 1\n", "recv 8b from 0\n")), ONE_HOP);
    assert_int_equal(cycles_of(RANKS("a: calc 100\nb: send 8b to 1\nb requires a\n",
                                     "a: recv 8b from 0\nb: calc 50\nb requires a\n")),
                     100 + ONE_HOP + 50);
    assert_int_equal(cycles_of(RANKS("a: send 8b to 1\nb: calc 100\nb requires a\n", "")),
                     BEATS + 100);
    assert_int_equal(cycles_of(RANKS("a: send 8b to 1\nb: calc 100\nb irequires a\n", "")), 100);
    assert_int_equal(
        cycles_of(RANKS("b irequires a\na: recv 8b from 1\nb: calc 100\n", "send 8b to 0\n")), 100);
}

TEST(calcs_share_their_cpu_and_hold_up_its_sends)
{
    assert_int_equal(cycles_of(RANKS("calc 100\ncalc 30\n", "")), 130);
    assert_int_equal(cycles_of(RANKS("calc 100\ncalc 30 cpu 1\n", "")), 100);
    assert_int_equal(cycles_of(RANKS("a: calc 100\nb: send 8b to 1\nb irequires a\n", "")),
                     100 + ONE_HOP);
    assert_int_equal(cycles_of(RANKS("a: calc 100\nb: send 8b to 1 cpu 1\nb irequires a\n", "")),
                     100);
}

TEST(a_calc_is_in_nanoseconds_if_there_is_a_clock)
{
    const char *json = play(TORUS_OK, RANKS("calc 4000000000\n", ""), "--clock-mhz 175").out;
    assert_int_equal(json_figure(json, "cycles"), 700000000);
}

TEST(a_recv_takes_its_own_tag_or_any)
{
    const char *sender =
        "a: send 8b to 1 tag 5\nb: calc 1000\nc: send 8b to 1 tag 6\nc requires b\n";
    const struct {
        const char *recv;
        int waits;
    } cases[] = {
        {"0 tag 5", 0}, {"0 tag 6", 1000}, {"-1 tag 6", 1000}, {"0 tag -1", 0}, {"-1 tag -1", 0}};
    for (size_t at = 0; at < sizeof cases / sizeof *cases; at++) {
        char schedule[PATH_MAX];
        assert_ok(path_format(schedule,
                              RANKS("%s", "a: recv 8b from %s\nb: calc 5000\nb requires a\n"),
                              sender, cases[at].recv));
        assert_int_equal(cycles_of(schedule), cases[at].waits + ONE_HOP + 5000);
    }
}

/* 5010007203 is 715039907 + 2^32. */
TEST(a_tag_has_64_bits_and_all_ones_is_any)
{
#define LONG_TAG "send 8b to 1 tag 5010007203 cpu 300 nic 0\n"
    assert_int_equal(cycles_of(RANKS(LONG_TAG, "recv 8b from 0 tag 5010007203\n")), ONE_HOP);
    assert_int_equal(cycles_of(RANKS(LONG_TAG, "recv 8b from 4294967295 tag 4294967295\n")),
                     ONE_HOP);
    assert_int_equal(
        cycles_of(RANKS(LONG_TAG, "recv 8b from 18446744073709551615 tag 18446744073709551615\n")),
        ONE_HOP);
    expect_refusal(RANKS(LONG_TAG, "recv 8b from 0 tag 715039907\n"), "with tag 715039907");
    expect_refusal(RANKS(LONG_TAG, "recv 8b from 0 tag 18446744073709551614\n"),
                   "with tag 18446744073709551614");
    expect_refusal(RANKS("send 8b to 1 tag 18446744073709551616\n", ""), "is out of range");
    expect_refusal(RANKS("send 8b to 1 tag -2\n", ""), "s.goal:3: tag -2 is out of range");
}

TEST(a_schedule_may_be_gzipped)
{
    gzFile file = gzopen("s.goal.gz", "w");
    gzputs(file, RANKS("calc 100\n", ""));
    assert_int_equal(gzclose(file), Z_OK);
    assert_json_has(torus(TORUS_OK, "sim --trace s.goal.gz --json").out, "{'cycles': 100}");
}

TEST(an_early_message_serves_one_recv_only)
{
    const char *late = "a: calc 500\nb: recv 8b from -1 tag -1\nb requires a\n";
    char schedule[PATH_MAX];
    assert_ok(path_format(schedule, RANKS("send 8b to 1\n", "%s"), late));
    assert_int_equal(cycles_of(schedule), 500);
    assert_ok(path_format(schedule, RANKS("send 8b to 1\n", "%sc: recv 8b from 0\nc requires b\n"),
                          late));
    expect_refusal(schedule, "s.goal:9: rank 1 waits for rank 0, with tag 0");
}

/* The two leave by different links, and the short one arrives first. Were it to take the first
 * recv, the second would wait for ever. */
TEST(messages_between_two_ranks_do_not_overtake)
{
    put_file("m.map", "0 0 0\n1 1 0\n");
    play(TORUS_OK,
         RANKS("send 240b to 1 tag 1\nsend 8b to 1 tag 2\n",
               "recv 240b from 0 tag -1\nrecv 8b from 0 tag 2\n"),
         "--map m.map --message-csv m.csv");
    assert_contains(text_of("m.csv"), "line\n0,0,5,8,2,");
}

TEST(a_schedule_that_cannot_finish_says_who_waits_for_whom)
{
    const char *schedule = RANKS("a: recv 8b from 1 tag 3\nb: send 8b to 1\nb requires a\n",
                                 "a: recv 8b from -1\nb: send 8b to 0 tag 3\nb requires a\n");
    put_file("s.goal", schedule);
    static const char *const runs[] = {"sim", "sim --threads 64", "cosim --dims 2"};
    for (size_t at = 0; at < sizeof runs / sizeof *runs; at++) {
        const char *report = torus(TORUS_BAD_INPUT, "%s --trace s.goal", runs[at]).err;
        assert_contains(report, "s.goal:3: rank 0 waits for rank 1, with tag 3\n"
                                "  s.goal:8: rank 1 waits for any rank, with tag 0\n");
        assert_null(strcasestr(report, "deadlock"));
    }
    expect_refusal(
        RANKS("x: calc 1\na: calc 1\nb: calc 1\na requires b\nb irequires a\nx requires a\n", ""),
        "can never finish: this step of rank 0 waits for that of line");
}

TEST(the_library_calls_it_stuck_however_it_is_run)
{
    put_file("real.txt", RANKS("a: calc 300\nb: recv 8b from 1\nb requires a\n", ""));
    assert_int_equal(symlink("real.txt", "s.goal"), 0);
    torus_config *config = config_of("trace=s.goal");
    for (uint64_t stride = 7; stride < 10000; stride *= 1000) {
        torus_sim *sim;
        char *json;
        assert_ok(torus_sim_new(config, &sim));
        while (torus_sim_run(sim, stride) == TORUS_OK)
            continue;
        assert_ok(torus_sim_json(sim, &json));
        assert_json_has(json, "{'status': 'stuck', 'complete': false, 'cycles': 300}");
        assert_contains(json, "/s.goal");
        free(json);
        torus_sim_free(sim);
    }
    torus_config_free(config);
}

TEST(a_file_as_people_write_it_gives_the_same_run)
{
    char *clean = strdup(play(TORUS_OK,
                              RANKS("l1: calc 10\nl2: send 700b to 1 tag 2\nl2 requires l1\n",
                                    "l1: recv 700b from 0 tag 2\n"),
                              "")
                             .out);
    assert_string_equal(
        play(TORUS_OK,
             "\xef\xbb\xbfMy schedule\r\n\r\nNUM_RANKS 2 // two\r\n/* one\r\n more */ rank "
             "1\r\n{\r\n"
             "\tRECV 700 B from 0 nic 0 TAG 2 }\r\n# zero\r\nRank 0{l2 Requires l1\r\n"
             "l1 : calc 10 /* ns */ cpu 0\r\n l2:send 700b to 1 tag 2\r\n}",
             "")
            .out,
        clean);
    free(clean);
}

TEST(a_bad_line_is_named)
{
    expect_refusal(RANKS("send 8b to 2\n", ""), "s.goal:3: there is no rank 2");
    expect_refusal(RANKS("send 8b to -1\n", ""), "s.goal:3: rank -1 is out of range");
    expect_refusal(RANKS("send 8 to 1\n", ""), "s.goal:3: b should come in place of to");
    expect_refusal(RANKS("\nsend 1,000b to 1\n", ""), "s.goal:4: a whole number should come");
    expect_refusal(RANKS("a: wait 5\n", ""), "s.goal:3: send, recv or calc should come");
    expect_refusal(RANKS("a: calc 5 calc 5\n", ""), "s.goal:3: the end of the line should come");
    expect_refusal(RANKS("a: calc 5\na: calc 5\n", ""),
                   "s.goal:4: rank 0 has two steps labelled a");
    expect_refusal(RANKS("a: calc 5\n", "b: calc 5\nb requires a\n"),
                   "s.goal:7: rank 1 has no step labelled a");
    expect_refusal(RANKS("calc 5\n/* open\n", ""), "s.goal:4: a comment opens here");
    expect_refusal("num_ranks 2\nrank 0 {\ncalc 5\n", "s.goal:3: the file ends within the block");
    expect_refusal("num_ranks 2\nrank 0 {}\nrank 0 {}\n", "s.goal:3: rank 0 has a block already");
    expect_refusal("rank 0 {\ncalc 5\n}\n", "s.goal:1: num_ranks should come");
    expect_refusal("num_ranks 65\n", "s.goal:1: rank 64 is not a node of 4x4x4");
    expect_refusal(RANKS("", ""), "has no steps");
    assert_contains(play(TORUS_BAD_INPUT, RANKS("send 8b to 1\n", ""), "--dead-node 1,0,0").err,
                    "s.goal:3: rank 1 is the dead node (1,0,0)");
    assert_contains(
        play(TORUS_BAD_INPUT, RANKS("send 8b to 1\n", ""), "--dims 2m --dead-link 0:+x").err,
        "s.goal:3: rank 0 sends to rank 1, and faults cut");
    put_file("s.txt", RANKS("calc 1\n", ""));
    assert_contains(torus(TORUS_BAD_INPUT, "sim --trace s.txt").err, "End its name in .goal");
}

/* In each round a rank computes, sends to one some way on, and waits for one as far back. */
static int64_t write_random_schedule(uint64_t seed, int ranks, int rounds)
{
    int64_t bytes = 0;
    FILE *goal = capture();
    fprintf(goal, "num_ranks %d\n", ranks);
    for (int rank = 0; rank < ranks; rank++) {
        fprintf(goal, "rank %d {\nr0: calc 0\n", rank);
        for (int round = 1; round <= rounds; round++) {
            int way = random_below(random_draw(seed, 0, 0, (uint64_t)round).word[0], ranks);
            struct draw draw = random_draw(seed, 1, rank, (uint64_t)round);
            int size = random_below(draw.word[0], 1500);
            bytes += size;
            fprintf(goal, "c%d: calc %d\ns%d: send %db to %d tag %d\nr%d: recv 0b from %d tag %d\n",
                    round, random_below(draw.word[1], 60), round, size, (rank + way) % ranks, round,
                    round, draw.word[2] & 1 ? -1 : (rank + ranks - way) % ranks, round);
            fprintf(goal, "s%d requires c%d\nc%d %srequires r%d\n", round, round, round,
                    draw.word[3] & 1 ? "i" : "", round - 1);
        }
        fputs("}\n", goal);
    }
    put_file("s.goal", printed());
    return bytes;
}

TEST(random_schedules_run_alike_on_every_engine_and_count_of_threads)
{
    static const char *const flags[] = {"", "--routing mixed --priority-share 30 --sender-duty 70",
                                        "--dead-link 0,0,0:+x --dead-link 1,1,0:+y --map random"};
    for (uint64_t seed = 0; seed < sizeof flags / sizeof *flags; seed++) {
        int64_t bytes = write_random_schedule(seed, 12, 10);
        char *alone =
            strdup(torus(TORUS_OK, "sim --dims 3x2x2 --trace s.goal --json %s", flags[seed]).out);
        assert_int_equal(json_figure_at(alone, "messages.count"), 120);
        assert_int_equal(json_figure_at(alone, "messages.bytes"), bytes);
        assert_string_equal(
            torus(TORUS_OK, "sim --dims 3x2x2 --trace s.goal --json %s --threads 5", flags[seed])
                .out,
            alone);
        const char *both =
            expect_lockstep("--dims 3x2x2 --trace s.goal %s --threads 2", flags[seed]);
        assert_int_equal(json_figure(both, "cycles"), json_figure(alone, "cycles"));
        const char *rtl =
            torus(TORUS_OK, "sim --engine rtl --dims 3x2x2 --trace s.goal --json %s", flags[seed])
                .out;
        assert_memory_equal(strstr(rtl, "\"digest"), strstr(alone, "\"digest"), 28);
        free(alone);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(requires_waits_for_the_end_and_irequires_for_the_start),
        SCRATCH_TEST(calcs_share_their_cpu_and_hold_up_its_sends),
        SCRATCH_TEST(a_calc_is_in_nanoseconds_if_there_is_a_clock),
        SCRATCH_TEST(a_recv_takes_its_own_tag_or_any),
        SCRATCH_TEST(a_tag_has_64_bits_and_all_ones_is_any),
        SCRATCH_TEST(a_schedule_may_be_gzipped),
        SCRATCH_TEST(an_early_message_serves_one_recv_only),
        SCRATCH_TEST(messages_between_two_ranks_do_not_overtake),
        SCRATCH_TEST(a_schedule_that_cannot_finish_says_who_waits_for_whom),
        SCRATCH_TEST(the_library_calls_it_stuck_however_it_is_run),
        SCRATCH_TEST(a_file_as_people_write_it_gives_the_same_run),
        SCRATCH_TEST(a_bad_line_is_named),
        SCRATCH_TEST(random_schedules_run_alike_on_every_engine_and_count_of_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
