/* Checkpoints and restarts. */
#include <stdlib.h>

#include "model/apps/placement.h"
#include "tests/support/ideal_network.h"
#include "tests/support/runs.h"

/* One edge of reset and twelve registers; a full packet to a neighbour (SPEC Z2). */
enum { BOOT = 13, ONE_HOP = 74 };

static const char *run_job(const char *path, const char *text, const char *flags)
{
    put_file(path, text);
    return torus(TORUS_OK, "sim --trace %s --check all --json %s", path, flags).out;
}

static void expect_job(const char *json, int cycles, int checkpoints, int restarts, int lost)
{
    assert_json_has(
        json, phrase_of("{'cycles': %d, 'checkpoints': %d, 'restarts': %d, 'cycles_lost': %d}",
                        cycles, checkpoints, restarts, lost)
                  .text);
}

TEST(the_time_of_a_job_adds_up)
{
    const char *goal = "num_ranks 1\nrank 0 {\ncalc 9500\n}\n";
    const char *flags = "--checkpoint-every 1000 --checkpoint-cycles 100 --restart-cycles 300";
    static const struct {
        const char *failures;
        int restarts, lost, down;
    } cases[] = {
        {"none", 0, 0, 0},
        {"1,0,0@2500", 1, 300, 300 + BOOT},
        {"0,0,0@2199", 1, 1099, 300 + BOOT}, /* just before a checkpoint is complete */
        {"0,0,0@2200", 1, 0, 300 + BOOT},
        {"1,0,0@0", 1, 0, 300 + BOOT},
        {"1,0,0@500 2,0,0@500", 1, 500, 300 + BOOT},
        {"1,0,0@500 2,0,0@600", 2, 500, 100 + 300 + BOOT},
        {"1,0,0@500 1,0,0@5000", 1, 500, 300 + BOOT},
        {"1,0,0@10400", 0, 0, 0},
    };
    for (size_t at = 0; at < sizeof cases / sizeof *cases; at++)
        expect_job(
            run_job("j.goal", goal,
                    phrase_of("--dims 4x2 %s --fail-node '%s'", flags, cases[at].failures).text),
            9500 + 9 * 100 + cases[at].lost + cases[at].down, 9, cases[at].restarts,
            cases[at].lost);
}

/* The first packet is on its way when the job stops, and the second is offered 90 cycles later. */
TEST(a_checkpoint_waits_until_the_network_has_drained)
{
    const char *json = run_job("t.csv", "90,0,1,240\n190,0,1,0\n",
                               "--checkpoint-every 100 --checkpoint-cycles 7 --dims 2m");
    int resumed = 90 + ONE_HOP + 1 + 7;
    expect_job(json, resumed + 90 + 18 + 1, 1, 0, 0);
    assert_int_equal(json_figure_at(json, "messages.time_mean"), (ONE_HOP + 18) / 2);
}

/* Each of two packets takes its host 1,000 cycles. The second checkpoint drains the first packet.
 */
TEST(a_host_stands_still_too)
{
    const char *json =
        run_job("t.csv", "0,0,1,480\n",
                "--send-overhead 1000 --checkpoint-every 510 --checkpoint-cycles 700");
    expect_job(json, 2 * 1000 + 3 * 700 + (1000 + ONE_HOP + 1 - 1020) + ONE_HOP + 1, 3, 0, 0);
}

TEST(the_torus_closes_over_the_gap_with_a_longer_link)
{
    const char *flags = "--dims 8 --midplane 2x1x1 --link-delay 10 --fail-node 2@0";
    const char *json = run_job("t.csv", "0,0,1,240\n", flags);
    assert_json_has(json, "{'final_dims': '6x1x1', 'nodes': 8, 'percent_of_peak': null}");
    expect_job(json, BOOT + ONE_HOP + 9 + 1, 0, 1, 0);
    /* Its tokens come back after 2 x 200 + 7 cycles, which the buffers do not cover. */
    json =
        run_job("t.csv", "0,0,1,0\n", "--dims 8 --midplane 2x1x1 --link-delay 100 --fail-node 2@0");
    assert_int_equal(json_figure_at(json, "link_limit.round_trip"), 407);
    expect_job(run_job("t.csv", "0,1,4,240\n", flags), BOOT + ONE_HOP + 19 + 1, 0, 1, 0);
    expect_job(run_job("t.csv", "0,4,1,240\n", flags), BOOT + ONE_HOP + 19 + 1, 0, 1, 0);
    expect_job(run_job("t.csv", "0,7,2,240\n",
                       "--dims 8 --midplane 2x1x1 --link-delay 10 --fail-node 1@0"),
               BOOT + ONE_HOP + 19 + 1, 0, 1, 0);
}

TEST(the_thinnest_slab_is_skipped_or_else_the_node_is_dead)
{
    static const char *const cases[][2] = {
        {"--dims 8x8x16 --fail-node 1,2,3@5", "8x8x8"},
        {"--dims 8mx4x4 --midplane 2x2x2 --fail-node 7,0,0@5", "6mx4x4"},
        {"--dims 4x4x4 --midplane 2x2x2 --fail-node 0,0,0@5 --fail-node 3,3,1@30", "4x4x2"},
        {"--dims 4x4x4 --midplane 2x2x2 --fail-node 0,0,0@5 --fail-node 3,3,3@30", "4x2x2"},
        {"--dims 6x4x4 --midplane 4x4x4 --fail-node 0,0,0@5", "6x4x4"},
    };
    for (size_t at = 0; at < sizeof cases / sizeof *cases; at++)
        assert_json_has(run_job("t.csv", "0,0,9,240\n", cases[at][0]),
                        label_of("{'final_dims': '%s'}", cases[at][1]).text);
}

TEST(the_ranks_of_the_slab_share_the_other_nodes_evenly)
{
    struct settings settings = settings_of("dims=2x2x8 traffic=halo ranks_per_node=2");
    struct placement placement;
    int32_t *nodes;
    int ranks_at[24] = {0};
    assert_ok(placement_make(&settings, &placement));
    assert_ok(placement_after_failure(&placement, (struct slab){2, 2, 2},
                                      &(struct geometry){.size = {2, 2, 6}}, NULL, &nodes));
    for (int rank = 0; rank < 64; rank++) {
        int before = rank % 32;
        assert_in_range(nodes[rank], 0, 23);
        ranks_at[nodes[rank]]++;
        if (before < 8 || before >= 16)
            assert_int_equal(nodes[rank], before < 8 ? before : before - 8);
    }
    for (int node = 0; node < 24; node++)
        assert_in_range(ranks_at[node], 2, 3);
    free(nodes);
    placement_release(&placement);
}

/* The same for the same messages in any order. */
static uint64_t sum_of_messages(const char *path)
{
    uint64_t sum = 0;
    for (const char *row = strchr(text_of(path), '\n'); row[1]; row = strchr(row + 1, '\n')) {
        const char *source = strchr(row, ',') + 1;
        const char *end = strchr(strchr(strchr(source, ',') + 1, ',') + 1, ',');
        sum += hash_bytes(source, (size_t)(end - source), 0);
    }
    return sum;
}

static void put_random_files(unsigned *seed, int ranks)
{
    FILE *trace = fopen("r.csv", "w");
    FILE *goal = fopen("r.goal", "w");
    for (int row = 0; row < 150; row++) {
        int cycle = rand_r(seed) % 3000;
        int source = rand_r(seed) % ranks;
        int destination = rand_r(seed) % ranks;
        fprintf(trace, "%d,%d,%d,%d\n", cycle, source, destination, rand_r(seed) % 3000);
    }
    fprintf(goal, "num_ranks %d\n", ranks);
    for (int rank = 0; rank < ranks; rank++) {
        fprintf(goal, "rank %d {\n", rank);
        for (int round = 1; round < 7; round++) {
            int cycles = rand_r(seed) % 300;
            fprintf(goal, "c%d: calc %d\ns%d: send %db to %d\nr%d: recv 1b from -1\n", round,
                    cycles, round, rand_r(seed) % 3000, (rank + round / 2) % ranks, round);
            if (round > 1)
                fprintf(goal, "c%d requires r%d\ns%d irequires c%d\n", round, round - 1, round,
                        round);
        }
        fputs("}\n", goal);
    }
    fclose(trace);
    fclose(goal);
}

#define PICK(seed, ...)                                                                            \
    ((const char *[]){__VA_ARGS__}[(size_t)rand_r(seed) %                                          \
                                   (sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))])

static void expect_exactly_once(const char *command, const char *router, unsigned seed)
{
    put_random_files(&seed, 24);
    struct phrase work = phrase_of("--dims 2x3x4 --message-csv m.csv --json %s", router);
    APPEND(work.text, " %s",
           PICK(&seed, "--trace r.csv", "--trace r.goal",
                "--trace r.goal --map txyz --ranks-per-node 2", "--traffic allreduce --bytes 20000",
                "--traffic broadcast-tree --bytes 5000"));
    APPEND(work.text, " %s",
           PICK(&seed, "", "--routing deterministic", "--send-overhead 9 --receive-overhead 21",
                "--dead-link 0,1,1:+y"));
    APPEND(work.text, " --link-delay %s", PICK(&seed, "1", "2", "13"));
    const char *json = torus(TORUS_OK, "sim %s", work.text).out;
    int cycles = (int)json_figure(json, "cycles");
    struct phrase counts =
        phrase_of("{'packets_injected': %.0f, 'packets_delivered': %.0f, 'packets_unsent': 0, "
                  "'packets_unreachable': 0}",
                  json_figure(json, "packets_injected"), json_figure(json, "packets_injected"));
    double messages = json_figure_at(json, "messages.count");
    uint64_t sum = sum_of_messages("m.csv");

    APPEND(work.text, " --midplane %s", PICK(&seed, "8x8x8", "2x3x1", "1x1x2"));
    APPEND(work.text, " --checkpoint-every %d", rand_r(&seed) % 5 * cycles / 17);
    APPEND(work.text, " --checkpoint-cycles %s", PICK(&seed, "0", "60"));
    for (int failure = 0; failure < 3; failure++) {
        int z = rand_r(&seed) % 4;
        APPEND(work.text, " --fail-node %d,%d,%d@%d", failure % 2, failure, z,
               rand_r(&seed) % cycles * (failure + 1) / 2);
    }
    double latency = json_figure(torus(TORUS_OK, "sim %s", work.text).out, "latency_mean");
    json = torus(TORUS_OK, "%s --check all %s", command, work.text).out;
    assert_true(json_figure(json, "restarts") >= 1);
    assert_json_has(json, counts.text);
    assert_int_equal(json_figure_at(json, "messages.count"), messages);
    assert_int_equal(sum_of_messages("m.csv"), sum);
    assert_true(json_figure(json, "latency_mean") == latency);
}

TEST(every_message_counts_exactly_once)
{
    static const char *const routers[] = {"", "--preset fast",
                                          "--link reliable --bit-error-rate 2e-5"};
    const char *asked = getenv("JOB_SEEDS");
    for (unsigned seed = 0; seed < (asked ? strtoul(asked, NULL, 10) : 24); seed++)
        expect_exactly_once("sim", routers[seed % 3], seed);
}

TEST(the_rtl_boots_into_the_new_shape)
{
    for (unsigned seed = 100; seed < 103; seed++)
        expect_exactly_once("cosim", "", seed);
}

TEST(a_run_in_slices_is_the_same_run)
{
    const char *words =
        "traffic=allreduce bytes=9999 checkpoint_every=200 restart_cycles=500 fail_node=1,1,1@450";
    double cycles[2];
    for (int is_sliced = 0; is_sliced < 2; is_sliced++) {
        torus_config *config = config_of(words);
        torus_sim *sim;
        assert_ok(torus_sim_new(config, &sim));
        for (uint64_t now = 0; !torus_sim_done(sim); now += 7) {
            assert_int_equal(torus_sim_cycle(sim), now);
            assert_ok(torus_sim_run(sim, is_sliced ? 7 : UINT64_MAX));
        }
        assert_ok(torus_sim_stat(sim, "cycles", &cycles[is_sliced]));
        torus_sim_free(sim);
        torus_config_free(config);
    }
    assert_true(cycles[0] == cycles[1] && cycles[0] > 450 + 500);
}

/* Young (1974): the best interval is the root of twice the checkpoint's cost times the mean time
 * between failures. Here that is 2 x 200 x 40,000. */
TEST(the_best_interval_is_youngs)
{
    put_file("j.goal", "num_ranks 1\nrank 0 {\ncalc 6000000\n}\n");
    FILE *file = fopen("failures.ini", "w");
    unsigned seed = 1;
    double cycle = 0;
    for (int node = 0; node < 255; node++) {
        cycle -= 40000 * log((rand_r(&seed) + 1.0) / (RAND_MAX + 1.0));
        fprintf(file, "fail_node = %d@%.0f\n", node, cycle);
    }
    fclose(file);
    const char *json =
        torus(TORUS_OK,
              "sweep --config failures.ini --dims 256 --midplane 1x1x1 --trace j.goal --json "
              "--checkpoint-cycles 200 --vary checkpoint_every=2000,4000,8000")
            .out;
    double best = json_figure_at(json, "points.1.cycles");
    assert_true(best < json_figure_at(json, "points.0.cycles") &&
                best < json_figure_at(json, "points.2.cycles"));
    assert_near(best / 6000000 - 1, 2 * 200 / 4000.0, 0.02);
}

TEST(a_job_that_cannot_run_or_go_on_says_why)
{
    static const char *const cases[][2] = {
        {"--traffic halo --fail-node 4,0,0@9", "fail_node = 4,0,0@9 is outside 4x4x4"},
        {"--traffic halo --fail-node 1,0,0", "is not a node and a cycle"},
        {"--fail-node 1,0,0@9", "It needs a job of messages"},
        {"--traffic broadcast --fail-node 1,0,0@9", "Use broadcast-tree"},
        {"--traffic halo --fail-node 1,0,0@9 --record r.rec", "a restart makes another"},
        {"--traffic halo --dims 4m --fail-node 1@9",
         "after the failure in cycle 9: rank 0 still has to send"},
        {"--traffic halo --dims 2 --fail-node 1@9 --fail-node 0@30",
         "cycle 30: no live node is left"},
    };
    for (size_t at = 0; at < sizeof cases / sizeof *cases; at++)
        assert_contains(torus(TORUS_BAD_INPUT, "sim %s", cases[at][0]).err, cases[at][1]);
    const char *json = run_job("t.csv", "0,0,3,9\n900,2,3,9\n",
                               "--dims 4m --checkpoint-every 200 --fail-node 1@500");
    assert_json_has(
        json,
        "{'restarts': 1, 'packets_delivered': 2, 'packets_unreachable': 0, 'final_dead_nodes': 1}");
    const char *rows =
        torus(TORUS_BAD_INPUT,
              "sweep --dims 4m --traffic halo --vary 'fail_node=1@9;3@9' --plot p.svg")
            .out;
    assert_contains(rows, "\n1@9,,stuck,");
    assert_contains(rows, "\n3@9,,ok,");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_time_of_a_job_adds_up),
        SCRATCH_TEST(a_checkpoint_waits_until_the_network_has_drained),
        SCRATCH_TEST(a_host_stands_still_too),
        SCRATCH_TEST(the_torus_closes_over_the_gap_with_a_longer_link),
        SCRATCH_TEST(the_thinnest_slab_is_skipped_or_else_the_node_is_dead),
        SCRATCH_TEST(the_ranks_of_the_slab_share_the_other_nodes_evenly),
        SCRATCH_TEST(every_message_counts_exactly_once),
        SCRATCH_TEST(the_rtl_boots_into_the_new_shape),
        SCRATCH_TEST(a_run_in_slices_is_the_same_run),
        SCRATCH_TEST(the_best_interval_is_youngs),
        SCRATCH_TEST(a_job_that_cannot_run_or_go_on_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
