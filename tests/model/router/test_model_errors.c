/* The reliable link with bit errors, on a line of three nodes. */
#include "model/faults/noise.h"
#include "tests/model/router/rig.h"

#define LINE "dims=3mx1x1 link=reliable inject_fifos=1"

/* SPEC K13, for beats of 8 bytes. An expiry leads to a claim in the next cycle, and so to a start
 * after three. */
enum { TIMEOUT = 2 * 34 + 2 + 16, TRY_CYCLES = TIMEOUT + 3 };

TEST(a_packet_is_retransmitted_after_each_time_out)
{
    struct rig *rig = rig_new(WITH_PINS, "0,0,1," ONE_CHUNK, LINE " bit_error_rate=1");
    for (int retransmissions = 0; retransmissions < 5; retransmissions++) {
        assert_int_equal(rig_next_frame(rig, 0, X_PLUS, START_PACKET),
                         9 + retransmissions * TRY_CYCLES);
        assert_int_equal(workload_results(rig->workload, rig->next_cycle).retries, retransmissions);
        assert_int_equal(model_count_packets(rig->model), 1);
    }
    rig_free(rig);
}

TEST(the_255th_expiry_fails_the_link)
{
    const int64_t expiry = 7 + TIMEOUT + 254 * TRY_CYCLES;
    struct rig *rig = rig_new(WITH_PINS, "0,2,1," ONE_CHUNK, LINE " bit_error_rate=1");
    int64_t cycle;
    int node;
    int port;
    rig_pins(rig, expiry - 1, 2);
    assert_false(model_failed_link(rig->model, &cycle, &node, &port));
    assert_int_equal(rig_pins(rig, expiry + 1, 2)->error, 0);
    assert_int_equal(rig_pins(rig, expiry + 2, 2)->error, 1);
    assert_true(model_failed_link(rig->model, &cycle, &node, &port));
    assert_int_equal(cycle, expiry + 1);
    assert_int_equal(node, 2);
    assert_int_equal(port, X_MINUS);
    assert_int_equal(rig_next_frame(rig, 2, X_MINUS, START_PACKET), expiry + 3 + 2);
    rig_free(rig);
}

/* The first seed that spares the header of node 0's first frame, and corrupts its payload. */
static struct rig *rig_with_error(const char *row, int width, int bytes)
{
    for (int seed = 1;; seed++) {
        struct rig *rig =
            rig_new(WITH_PINS, row, LINE " bit_error_rate=2e-4 link_bytes=%d seed=%d", width, seed);
        int byte = noise_first_error(&rig->settings.network, 0, X_PLUS, bytes / width + 5);
        if (byte >= HEADER_BYTES && byte < bytes)
            return rig;
        rig_free(rig);
    }
}

static void expect_one_delivery(struct rig *rig)
{
    rig_pins(rig, 5000, 0);
    struct results results = workload_results(rig->workload, rig->next_cycle);
    assert_int_equal(results.packets_delivered, 1);
    assert_true(results.retries >= 1);
    assert_true(model_is_at_rest(rig->model));
    assert_true(model_tokens_are_home(rig->model));
    rig_free(rig);
}

/* It starts in 35 and at node 1 in 43, long before its error shows. */
TEST(a_corrupted_packet_that_has_started_runs_on_as_poisoned)
{
    struct rig *rig = rig_with_error("0,0,2," EIGHT_CHUNKS, 8, 256);
    expect_line(rig, 43, 1, X_MINUS, 0, "too early to be erased (SPEC K9)");
    const struct output_pins *trailer = rig_pins(rig, 43 + 2 + 32, 1);
    assert_true(trailer->link_valid & 1 << X_PLUS);
    assert_int_equal(trailer->link_data[0], 0);
    for (int64_t cycle = rig->next_cycle; cycle < 35 + TRY_CYCLES; cycle++)
        assert_int_equal(rig_pins(rig, cycle, 2)->receive_valid, 0);
    expect_one_delivery(rig);
}

/* Its two beats end in 7, and it would be present from 10. TIMEOUT is 38. */
TEST(a_corrupted_packet_that_has_not_started_is_erased)
{
    struct rig *rig = rig_with_error("0,0,2," ONE_CHUNK, 32, 32);
    expect_line(rig, 7 + 1 + 2, 1, X_MINUS, 0, "a bad packet has just ended");
    expect_line(rig, 7 + 3 + 2, 1, X_MINUS, 0, "the queue is empty");
    assert_true(rig_next_start(rig, 1, X_MINUS) >= 4 + 38 + 3 + 8);
    expect_one_delivery(rig);
}

/* Node 0's packets have the ids 0, 3, 6 and so on. Each is one beat, and they keep their order. */
TEST(every_packet_comes_out_once_and_intact)
{
    enum { PACKETS = 300 };
    char rows[8 * PACKETS + 1] = "";
    for (size_t row = 0; row < PACKETS; row++)
        snprintf(rows + 8 * row, sizeof rows - 8 * row, "0,0,2,1\n");
    struct rig *rig =
        rig_new(WITH_PINS, rows, LINE " link_bytes=32 routing=deterministic bit_error_rate=1e-3");
    uint64_t received = 0;
    for (int64_t cycle = 0; cycle < 30000; cycle++) {
        const struct output_pins *pins = rig_pins(rig, cycle, 2);
        if (!pins->receive_valid)
            continue;
        uint8_t sent[CHUNK_BYTES];
        packet_write(
            (struct packet_contents){3 * received++,
                                     .header = {.destination = {2}, .chunks = 1, .vc = ESCAPE_VC}},
            sent);
        sent[6] = sent[7] = 0; /* SPEC K8 */
        assert_memory_equal(pins->receive_data + CHUNK_BYTES * X_MINUS, sent, CHUNK_BYTES);
    }
    assert_int_equal(received, PACKETS);
    /* Two frames in five are corrupted, on each of two links. */
    assert_true(workload_results(rig->workload, rig->next_cycle).retries > PACKETS / 2);
    assert_true(model_tokens_are_home(rig->model));
    rig_free(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_packet_is_retransmitted_after_each_time_out),
        cmocka_unit_test(the_255th_expiry_fails_the_link),
        cmocka_unit_test(a_corrupted_packet_that_has_started_runs_on_as_poisoned),
        cmocka_unit_test(a_corrupted_packet_that_has_not_started_is_erased),
        cmocka_unit_test(every_packet_comes_out_once_and_intact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
