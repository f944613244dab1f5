/* A program's own messages, through torus/torus.h. */
#include <pthread.h>
#include <stdlib.h>

#include "model/traffic/message_queue.h"
#include "sim/run/sim.h"
#include "tests/support/runs.h"

enum { MESSAGES = 300, LONGEST = 1500 };

struct inbox {
    torus_sim *sim;
    int count, wrong;
    uint64_t cycle, tag;
    uint32_t to;
};

static torus_sim *sim_of(const char *words, torus_delivery_fn *callback, struct inbox *inbox)
{
    char all[PATH_MAX];
    assert_ok(path_format(all, "traffic=none %s", words));
    torus_config *config = config_of(all);
    *inbox = (struct inbox){0};
    assert_ok(torus_sim_new(config, &inbox->sim));
    torus_config_free(config);
    assert_ok(torus_sim_on_delivery(inbox->sim, callback, inbox));
    return inbox->sim;
}

static size_t fill(uint32_t from, uint32_t to, uint64_t tag, uint8_t bytes[LONGEST])
{
    size_t size = tag * 79 % LONGEST;
    for (size_t at = 0; at < size; at++)
        bytes[at] = (uint8_t)(at * at / 7 + tag + from * 31 + to * 17);
    return size;
}

/* It only counts, since cmocka cannot fail on another thread. */
static void check_delivery(void *user, uint32_t from, uint32_t to, const void *bytes, size_t size,
                           uint64_t tag, uint64_t cycle)
{
    struct inbox *inbox = user;
    uint8_t sent[LONGEST];
    bool in_order = cycle != inbox->cycle ? cycle > inbox->cycle
                    : to != inbox->to     ? to > inbox->to
                                          : tag > inbox->tag;
    bool right = size == fill(from, to, tag, sent) && memcmp(bytes, sent, size) == 0 && in_order;
    *inbox = (struct inbox){inbox->sim, inbox->count + 1, inbox->wrong + !right, cycle, tag, to};
}

/* Bursts and pauses among nodes 0 to 7. Each message is also a row of `trace`, if there is one. */
static torus_status send_at_random(torus_sim *sim, unsigned seed, FILE *trace)
{
    torus_status status = TORUS_OK;
    for (uint64_t tag = 0; tag < MESSAGES && status == TORUS_OK; tag++) {
        uint8_t bytes[LONGEST];
        uint32_t from = (uint32_t)rand_r(&seed) % 8;
        uint32_t to = (uint32_t)rand_r(&seed) % 8;
        size_t size = fill(from, to, tag, bytes);
        if (trace)
            fprintf(trace, "%d,%u,%u,%zu\n", (int)torus_sim_cycle(sim), from, to, size);
        status = torus_sim_send(sim, from, to, bytes, size, tag);
        if (status == TORUS_OK && rand_r(&seed) % 10 == 0)
            status = torus_sim_run(sim, (uint64_t)rand_r(&seed) % 150);
    }
    return status == TORUS_OK ? torus_sim_drain(sim, UINT64_MAX) : status;
}

static json_t *results_of(torus_sim *sim)
{
    char *text = NULL;
    assert_ok(torus_sim_json(sim, &text));
    json_t *results = json_loads(text, 0, NULL);
    free(text);
    return results;
}

TEST(messages_arrive_intact_and_in_the_cycles_of_the_same_trace)
{
    static const char *const cases[][2] = {
        {"dims=2x2x2", "--dims 2x2x2"},
        {"dims=4x2 engine=cosim routing=mixed priority_share=20 sender_duty=80 receiver_duty=60",
         "--dims 4x2 --routing mixed --priority-share 20 --sender-duty 80 --receiver-duty 60"},
        {"dims=8 engine=rtl link_delay=3", "--dims 8 --link-delay 3"},
        {"dims=3x3 dead_node=2,2,0 check=all", "--dims 3x3 --dead-node 2,2,0"},
        {"dims=4x2 vc_policy=xordet receive_fifos=12",
         "--dims 4x2 --vc-policy xordet --receive-fifos 12"},
        {"dims=4x2 link=reliable bit_error_rate=2e-4 check=all",
         "--dims 4x2 --link reliable --bit-error-rate 2e-4"}};
    static const char *const keys[] = {"digest",   "cycles",         "offered",
                                       "accepted", "packets_unsent", "latency_mean"};
    for (unsigned at = 0; at < sizeof cases / sizeof *cases; at++) {
        struct inbox inbox;
        torus_sim *sim = sim_of(cases[at][0], check_delivery, &inbox);
        FILE *trace = capture();
        fputs("cycle,source,destination,bytes\n", trace);
        assert_ok(send_at_random(sim, at, trace));
        assert_ok(torus_sim_finish(sim));
        assert_int_equal(inbox.count, MESSAGES);
        assert_int_equal(inbox.wrong, 0);

        put_file("same.csv", printed());
        json_t *found = results_of(sim);
        json_t *traced = json_loads(
            torus(TORUS_OK, "sim --json --trace same.csv %s", cases[at][1]).out, 0, NULL);
        for (size_t key = 0; key < sizeof keys / sizeof *keys; key++)
            assert_true(
                json_equal(json_object_get(found, keys[key]), json_object_get(traced, keys[key])));
        assert_true(json_is_true(json_object_get(found, "complete")));
        json_decref(found);
        json_decref(traced);
        torus_sim_free(sim);
    }
}

static void return_ball(void *user, uint32_t from, uint32_t to, const void *bytes, size_t size,
                        uint64_t tag, uint64_t cycle)
{
    struct inbox *inbox = user;
    inbox->cycle = cycle;
    assert_fails(torus_sim_run(inbox->sim, 1), TORUS_BAD_INPUT, "callback cannot run");
    assert_fails(torus_sim_finish(inbox->sim), TORUS_BAD_INPUT, "callback cannot run");
    if (++inbox->count < 4)
        assert_ok(torus_sim_send(inbox->sim, to, from, bytes, size, tag));
}

/* SPEC Z2: one chunk over two links is taken in cycle 2 x 4 + 5 + 2 x 5. */
TEST(a_reply_from_the_callback_leaves_in_the_next_cycle)
{
    static const char *const engines[] = {"dims=5 engine=model", "dims=5 engine=cosim"};
    for (size_t at = 0; at < 2; at++) {
        struct inbox inbox;
        torus_sim *sim = sim_of(engines[at], return_ball, &inbox);
        assert_ok(torus_sim_run(sim, 100));
        assert_ok(torus_sim_send(sim, 0, 2, "ball", 4, 0));
        assert_ok(torus_sim_drain(sim, 23));
        assert_int_equal(inbox.count, 0);
        assert_false(torus_sim_done(sim));
        assert_ok(torus_sim_drain(sim, UINT64_MAX));
        assert_true(torus_sim_done(sim));
        assert_int_equal(inbox.cycle, 100 + 4 * (23 + 1) - 1);
        assert_ok(torus_sim_finish(sim));
        assert_int_equal(torus_sim_cycle(sim), inbox.cycle + 1);
        torus_sim_free(sim);
    }
}

TEST(the_bytes_come_out_at_the_far_routers_pins)
{
    struct inbox inbox;
    torus_sim *sim = sim_of("dims=3 engine=rtl", NULL, &inbox);
    assert_ok(torus_sim_send(sim, 0, 1, "sixteen letters.", 16, 0));
    char seen[CHUNK_BYTES] = "";
    size_t count = 0;
    while (!torus_sim_done(sim)) {
        const struct output_pins *pins =
            &rtl_network_pins(part_rtl(worker_pool_first_part(sim->pool)))[1];
        if (pins->receive_valid)
            memcpy(seen + 8 * count++, pins->receive_data + 8 * __builtin_ctz(pins->receive_valid),
                   8);
        assert_ok(torus_sim_run(sim, 1));
    }
    assert_int_equal(count, 4);
    assert_memory_equal(seen + PACKET_ID_END, "sixteen letters.", 16);
    torus_sim_free(sim);
}

TEST(a_byte_at_the_pins_that_is_not_the_messages_is_found)
{
    struct inbox inbox;
    torus_sim *sim = sim_of("dims=3 engine=rtl", check_delivery, &inbox);
    struct posted_message *posted = posted_message_new(&(struct hardware){.max_chunks = MAX_CHUNKS},
                                                       message_of(0, 0, 1, 4), "abcd", 0);
    workload_post(part_workload(worker_pool_first_part(sim->pool)), posted);
    assert_ok(torus_sim_run(sim, 4));
    posted->bytes[2] = 'x';
    assert_fails(torus_sim_drain(sim, UINT64_MAX), TORUS_VIOLATION,
                 "byte 18 of the packet is 0x63 and should be 0x78");
    assert_int_equal(inbox.count, 0);
    torus_sim_free(sim);
}

TEST(bad_calls_are_refused_and_leave_the_simulation_usable)
{
    struct inbox inbox;
    torus_sim *sim = sim_of("dims=5m dead_node=4,0,0 dead_link=2,0,0:+x", check_delivery, &inbox);
    assert_fails(torus_sim_send(sim, 5, 0, "", 0, 0), TORUS_BAD_INPUT, "are 0 to 4");
    assert_fails(torus_sim_send(sim, 0, UINT32_MAX, "", 0, 0), TORUS_BAD_INPUT, "no node 42949");
    assert_fails(torus_sim_send(sim, 0, 4, "", 0, 0), TORUS_BAD_INPUT, "is dead");
    assert_fails(torus_sim_send(sim, 0, 3, "", 0, 0), TORUS_BAD_INPUT, "cut node 3 off");
    assert_fails(torus_sim_send(sim, 0, 1, NULL, 1, 0), TORUS_BAD_INPUT, "bytes is NULL");
    assert_fails(torus_sim_send(sim, 0, 1, "", SIZE_MAX, 0), TORUS_BAD_INPUT, "too long");
    assert_fails(torus_sim_run(sim, UINT64_MAX), TORUS_BAD_INPUT, "call torus_sim_drain");

    /* Stepping through this wait would take days. */
    assert_ok(torus_sim_run(sim, 900000000000));
    assert_ok(torus_sim_send(sim, 0, 1, NULL, 0, 0));
    assert_ok(torus_sim_drain(sim, UINT64_MAX));
    assert_int_equal(inbox.cycle, 900000000000 + 18);
    assert_ok(torus_sim_run(sim, 1000000000000 - 5 - torus_sim_cycle(sim)));
    assert_ok(torus_sim_send(sim, 0, 1, NULL, 0, 0));
    assert_fails(torus_sim_drain(sim, UINT64_MAX), TORUS_BAD_INPUT, "beyond cycle");
    assert_ok(torus_sim_finish(sim));
    assert_fails(torus_sim_send(sim, 0, 1, "", 0, 0), TORUS_BAD_INPUT, "finished");
    torus_sim_free(sim);

    torus_config *config = torus_config_new();
    assert_ok(torus_sim_new(config, &sim));
    assert_fails(torus_sim_send(sim, 0, 1, "", 0, 0), TORUS_BAD_INPUT, "set traffic = none");
    torus_sim_free(sim);
    torus_config_free(config);
    assert_contains(torus(TORUS_BAD_INPUT, "sim --traffic none").err, "through the library");
}

TEST(a_failure_among_messages_is_repeated_by_its_command)
{
    struct inbox inbox;
    torus_sim *sim =
        sim_of("dims=8 routing=deterministic inject_share=100 break_rule=no-bubble", NULL, &inbox);
    static const uint8_t bytes[24000];
    for (uint32_t node = 0; node < 8; node++)
        assert_ok(torus_sim_send(sim, node, (node + 2) % 8, bytes, sizeof bytes, 0));
    assert_fails(torus_sim_drain(sim, UINT64_MAX), TORUS_DEADLOCK,
                 "torus sim --config torus-failure/run.ini");
    char *title = strndup(torus_last_error(), strcspn(torus_last_error(), "\n"));
    assert_fails(torus_sim_send(sim, 0, 1, "", 0, 0), TORUS_DEADLOCK, title);
    assert_fails(torus_sim_finish(sim), TORUS_DEADLOCK, title);
    assert_contains(torus(TORUS_DEADLOCK, "sim --config torus-failure/run.ini").out, title);
    free(title);
    torus_sim_free(sim);
}

struct errand {
    const torus_config *config;
    struct inbox inbox;
    char *json;
};

static void *simulate(void *argument)
{
    struct errand *job = argument;
    torus_sim *sim = NULL;
    if (torus_sim_new(job->config, &sim) == TORUS_OK &&
        torus_sim_on_delivery(sim, check_delivery, &job->inbox) == TORUS_OK &&
        send_at_random(sim, 1, NULL) == TORUS_OK)
        torus_sim_json(sim, &job->json);
    torus_sim_free(sim);
    return NULL;
}

TEST(two_threads_each_get_what_one_gets_alone)
{
    torus_config *config = config_of("traffic=none dims=4x2 engine=cosim");
    struct errand jobs[] = {{.config = config}, {.config = config}, {.config = config}};
    pthread_t other;
    assert_int_equal(pthread_create(&other, NULL, simulate, &jobs[0]), 0);
    simulate(&jobs[1]);
    assert_int_equal(pthread_join(other, NULL), 0);
    simulate(&jobs[2]);
    for (size_t at = 0; at < 3; at++) {
        assert_int_equal(jobs[at].inbox.count, MESSAGES);
        assert_int_equal(jobs[at].inbox.wrong, 0);
        assert_string_equal(jobs[at].json, jobs[2].json);
        free(jobs[at].json);
    }
    torus_config_free(config);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_threads_each_get_what_one_gets_alone),
        SCRATCH_TEST(messages_arrive_intact_and_in_the_cycles_of_the_same_trace),
        cmocka_unit_test(a_reply_from_the_callback_leaves_in_the_next_cycle),
        cmocka_unit_test(the_bytes_come_out_at_the_far_routers_pins),
        cmocka_unit_test(a_byte_at_the_pins_that_is_not_the_messages_is_found),
        SCRATCH_TEST(bad_calls_are_refused_and_leave_the_simulation_usable),
        SCRATCH_TEST(a_failure_among_messages_is_repeated_by_its_command),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
