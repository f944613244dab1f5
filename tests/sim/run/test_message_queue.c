/* What docs/guide/library.md promises of the messages that wait at a source. On the model alone. */
#include "tests/support/fixtures.h"

enum { MESSAGES = 40, LONGEST = 600, NODES = 9 };

static torus_sim *sim;
static uint64_t arrived;

static void start(torus_delivery_fn *callback)
{
    torus_config *config = config_of("traffic=none dims=3x3 routing=deterministic check=all");
    assert_ok(torus_sim_new(config, &sim));
    torus_config_free(config);
    assert_ok(torus_sim_on_delivery(sim, callback, NULL));
    arrived = 0;
}

/* Long and short ones in turn, all from one buffer. */
static void send_all(void)
{
    uint8_t bytes[LONGEST];
    for (uint64_t tag = 0; tag < MESSAGES; tag++) {
        memset(bytes, (int)tag, sizeof bytes);
        assert_ok(torus_sim_send(sim, 0, NODES - 1, bytes, tag % 2 ? 1 : LONGEST, tag));
    }
}

static void expect_the_next(void *user, uint32_t from, uint32_t to, const void *bytes, size_t size,
                            uint64_t tag, uint64_t cycle)
{
    (void)user, (void)from, (void)to, (void)cycle;
    assert_int_equal(tag, arrived++);
    assert_int_equal(size, tag % 2 ? 1 : LONGEST);
    for (size_t at = 0; at < size; at++)
        assert_int_equal(((const uint8_t *)bytes)[at], tag);
}

static double stat_of(const char *name)
{
    double value = 0;
    assert_ok(torus_sim_stat(sim, name, &value));
    return value;
}

/* 600 bytes are three packets, and one byte is one. */
TEST(deterministic_messages_arrive_in_order_with_the_bytes_of_their_sending)
{
    start(expect_the_next);
    send_all();
    assert_ok(torus_sim_drain(sim, UINT64_MAX));
    assert_int_equal(arrived, MESSAGES);
    assert_int_equal(stat_of("packets_delivered"), MESSAGES / 2 * (3 + 1));
    torus_sim_free(sim);
}

TEST(progress_is_the_share_of_the_packets_that_have_arrived)
{
    start(NULL);
    send_all();
    assert_ok(torus_sim_run(sim, 500));
    double delivered = stat_of("packets_delivered");
    assert_in_range(delivered, 1, 2 * MESSAGES - 1);
    assert_true(stat_of("progress") == delivered / (2 * MESSAGES));
    torus_sim_free(sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(deterministic_messages_arrive_in_order_with_the_bytes_of_their_sending),
        cmocka_unit_test(progress_is_the_share_of_the_packets_that_have_arrived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
