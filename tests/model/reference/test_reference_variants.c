/* The reference router under SPEC U, Q and E, against figures that follow from those rules. */
#include "model/common/crc.h"
#include "tests/model/reference/driver.h"

enum { Z_PLUS = 4, CYCLES = 64 };

/* A test writes the inputs of some cycles, plays them, and looks at the outputs of each. */
static struct input_pins given[CYCLES];
static struct output_pins shown[CYCLES];

static void play(void)
{
    for (int cycle = 0; cycle < CYCLES; cycle++) {
        shown[cycle] = out;
        assert_ok(tick(given[cycle]));
    }
    memset(given, 0, sizeof given);
}

/* A packet's beats from cycle `first` on. Each after the header has its number in its first byte.
 */
static void give_packet(int source, int first, struct header header)
{
    uint8_t *data = NULL;
    for (int beat = header.chunks * CHUNK_BEATS - 1; beat >= 0; beat--) {
        struct input_pins *inputs = &given[first + beat];
        if (source < PORTS) {
            inputs->link_valid |= (uint8_t)(1 << source);
            data = inputs->link_data + source * BEAT;
        } else {
            inputs->inject_valid |= (uint16_t)(1 << (source - PORTS));
            data = inputs->inject_data + (source - PORTS) * BEAT;
        }
        data[0] = (uint8_t)beat;
    }
    header_write(&header, data);
}

static uint32_t read_register(int address)
{
    assert_ok(tick((struct input_pins){.reg_read = 1, .reg_address = (uint8_t)address}));
    return out.reg_data;
}

static const char *explained(int source, int vc)
{
    reference_explain(router, source, vc, capture());
    return printed();
}

static struct header with_chunks(struct header header, int chunks)
{
    header.chunks = (uint8_t)chunks;
    return header;
}

static struct header with_age(struct header header, int age)
{
    header.has_age = true;
    header.age = (uint8_t)age;
    return header;
}

/* The diagram of Q6. By Q2 the counters have the packet from cycle x + 2. */
TEST(a_short_hop_takes_two_cycles)
{
    boot_with("pipeline=short");
    give_packet(X_MINUS, 0, passing);
    for (int cycle = 0; cycle < 8; cycle++) {
        given[cycle].reg_read = 1;
        given[cycle].reg_address = REG_COUNTERS + REG_PACKETS;
    }
    play();
    for (int cycle = 0; cycle < 8; cycle++) {
        const struct output_pins *pins = &shown[cycle];
        assert_int_equal(pins->trace_grant[X_MINUS], cycle == 2 ? pin_byte(0, X_PLUS + 1) : 0);
        assert_int_equal(pins->link_refund[X_MINUS], cycle == 2 ? pin_byte(0, 1) : 0);
        assert_int_equal(pins->link_valid, cycle >= 2 && cycle <= 5);
        assert_int_equal(pins->link_data[0], cycle >= 2 && cycle <= 5 ? cycle - 2 : 0);
        assert_int_equal(pins->trace_tokens[0], cycle < 2 ? 32 : 31);
        assert_int_equal(pins->reg_data, cycle >= 4);
    }
}

/* Q3 */
TEST(a_queue_starts_a_packet_of_one_beat_in_every_cycle)
{
    enum { PACKETS = 20, WIDE_BEAT = 32 };
    boot_with("pipeline=short link_bytes=32");
    for (int cycle = 0; cycle < PACKETS; cycle++) {
        given[cycle].link_valid = 1 << X_MINUS;
        header_write(&passing, given[cycle].link_data + X_MINUS * WIDE_BEAT);
        given[cycle].link_data[X_MINUS * WIDE_BEAT + HEADER_BYTES] = (uint8_t)(cycle + 1);
    }
    play();
    for (int packet = 0; packet < PACKETS; packet++)
        assert_int_equal(shown[packet + 2].link_data[HEADER_BYTES], packet + 1);
}

/* Q5 */
TEST(a_tie_goes_straight_ahead)
{
    boot_with("pipeline=short");
    struct header header = {{2, 2, 1}, 1 << X_PLUS | 1 << Y_PLUS, .chunks = 1, .dynamic = true};
    give_packet(Y_PLUS ^ 1, 0, header);
    give_packet(Z_PLUS, 10, header);
    play();
    assert_int_equal(shown[2].link_valid, 1 << Y_PLUS);
    assert_int_equal(shown[12].link_valid, 1 << X_PLUS);
}

/* Q6 with n = 0, B = 8 and H = 1: B + H + 2, and 2B + 2. */
TEST(a_promise_lets_a_packet_cut_through)
{
    boot_with("pipeline=short");
    assert_ok(write_register(REG_INJECT_SHARE, 1 << FIRST_PROMISE_BIT));
    for (int fifo = 0; fifo < 2; fifo++)
        give_packet(PORTS + fifo, 0, with_chunks(ending, 2));
    for (int cycle = 0; cycle < CYCLES; cycle++)
        given[cycle].receive_ready = 3;
    play();
    for (int cycle = 0; cycle < CYCLES; cycle++)
        assert_int_equal(shown[cycle].receive_last, cycle == 11 ? 1 : cycle == 18 ? 2 : 0);
    assert_int_equal(read_register(REG_ERRORS), 0);
}

/* Q4, G3. The sender pauses in cycle 2, so its last beat comes too late. */
TEST(a_broken_promise_spoils_only_its_own_packet)
{
    boot_with("pipeline=short");
    give_packet(PORTS, 0, passing);
    given[4] = given[3];
    given[3] = given[2];
    given[2] = (struct input_pins){.inject_data = {99}};
    give_packet(PORTS, 5, passing);
    play();
    assert_int_equal(shown[3].link_data[0], 1);
    assert_int_equal(shown[4].link_data[0], 99);
    assert_int_equal(shown[5].link_data[0], 2);
    for (int cycle = 0; cycle < CYCLES; cycle++) {
        assert_int_equal(shown[cycle].link_valid, cycle >= 2 && cycle <= 10 && cycle != 6);
        assert_int_equal(shown[cycle].error, cycle >= 4);
    }
    for (int beat = 1; beat < CHUNK_BEATS; beat++)
        assert_int_equal(shown[7 + beat].link_data[0], beat);
    assert_int_equal(read_register(REG_ERRORS), FLAG_FRAMING);
}

/* U2. A packet of three chunks, with a good one straight behind it. */
static void expect_discard_and_start(int source, int discard, int start)
{
    give_packet(source, 0, with_chunks(passing, 3));
    give_packet(source, 3 * CHUNK_BEATS, passing);
    play();
    for (int cycle = 0; cycle < CYCLES; cycle++)
        assert_int_equal(shown[cycle].trace_grant[source], cycle == discard ? GRANT_DISCARD
                                                           : cycle == start ? X_PLUS + 1
                                                                            : 0);
    assert_int_equal(read_register(REG_ERRORS), FLAG_TOO_LONG);
}

/* L3, A1, T6 */
TEST(a_packet_from_a_link_that_is_too_long_refunds_a_full_packet)
{
    boot_with("max_chunks=2 chunks=1");
    expect_discard_and_start(X_MINUS, 4, 12 + 4);
    assert_int_equal(shown[5].link_refund[X_MINUS], pin_byte(0, 2));
    for (int beat = 1; beat < CHUNK_BEATS; beat++)
        assert_int_equal(shown[17 + beat].link_data[0], beat);
}

/* I3 counts from the last beats, in cycles 11 and 15. A3 counts the beats of M chunks. */
TEST(an_injected_packet_that_is_too_long_is_taken_whole)
{
    boot_with("max_chunks=1 chunks=1 fifo_tokens=2");
    expect_discard_and_start(PORTS, 11 + 4, 15 + 4);
}

/* Q4. It has left its FIFO long before its sender is done. */
TEST(a_promised_packet_that_is_too_long_is_taken_whole)
{
    boot_with("max_chunks=1 chunks=1 fifo_tokens=1 pipeline=short");
    expect_discard_and_start(PORTS, 2, 12 + 2);
    for (int beat = 1; beat < CHUNK_BEATS; beat++)
        assert_int_equal(shown[14 + beat].link_data[0], beat);
}

/* K8, K10, K11, K5: the frame ends in cycle t = 12, and the acknowledgement is claimed in t + 3. */
TEST(a_frame_that_is_too_long_is_refunded_at_its_end)
{
    enum { BEATS = 3 * CHUNK_BEATS + 1 };
    boot_with("max_chunks=1 chunks=1 link=reliable");
    uint8_t frame[BEATS * BEAT] = {[3 * CHUNK_BYTES] = 1};
    struct header header = with_chunks(passing, 3);
    header_write(&header, frame);
    frame[HEADER_CRC_BYTE] = crc8(frame, HEADER_CRC_BYTE);
    end_with_crc24(frame, sizeof frame);
    given[0].link_start = START_PACKET << 2 * X_MINUS;
    for (int beat = 0; beat < BEATS; beat++) {
        given[beat].link_valid = 1 << X_MINUS;
        memcpy(given[beat].link_data + X_MINUS * BEAT, frame + beat * BEAT, BEAT);
    }
    play();
    assert_int_equal(shown[6].trace_grant[X_MINUS], GRANT_DISCARD);
    for (int cycle = 0; cycle < CYCLES; cycle++)
        assert_int_equal(shown[cycle].link_valid, cycle == 19 ? 1 << X_MINUS : 0);
    assert_int_equal(shown[19].link_data[X_MINUS * BEAT], 3);
    assert_int_equal(shown[19].link_data[X_MINUS * BEAT + 1], 1);
}

#define SMALLEST "max_chunks=1 chunks=1 buffer_tokens=2 fifo_tokens=1 pipeline=short "

/* The type with which a packet leaves whose header came in cycle 32 after the reset, and which is
 * chosen in the cycle `chosen`. Two packets before it take the tokens. */
static int age_on_leaving(int age, int chosen)
{
    boot_with(SMALLEST "arbitration=oldest");
    struct header header = {{2, 1, 1}, 1 << X_PLUS, .chunks = 1, .vc = ESCAPE_VC};
    give_packet(X_MINUS, 0, header);
    give_packet(X_MINUS, CHUNK_BEATS, header);
    give_packet(X_MINUS, 32 - BOOT_REGISTERS, with_age(header, age));
    play();
    idle(chosen - 1 - BOOT_REGISTERS - CYCLES);
    assert_ok(tick((struct input_pins){.link_refund = {pin_byte(ESCAPE_VC, 1)}}));
    idle(1);
    assert_int_equal(out.link_valid, 1 << X_PLUS);
    reference_free(router);
    router = NULL;
    return header_read(out.link_data).age;
}

/* E1, E2. A step is 32 cycles, and the header comes at the start of step 1. */
TEST(a_packet_ages_with_the_clock_up_to_63_and_wraps_at_256)
{
    enum { STEP = 32 };
    assert_int_equal(age_on_leaving(0, 4 * STEP - 1), 2);
    assert_int_equal(age_on_leaving(0, 4 * STEP), 3);
    assert_int_equal(age_on_leaving(59, 4 * STEP), 62);
    assert_int_equal(age_on_leaving(62, 4 * STEP), 63);
    assert_int_equal(age_on_leaving(0, 256 * STEP), 63);
    assert_int_equal(age_on_leaving(63, (1 + 192) * STEP), 63);
    assert_int_equal(age_on_leaving(63, (1 + 193) * STEP), 0);
    assert_int_equal(age_on_leaving(5, (1 + 256) * STEP), 5);
}

/* E2 to E4. The share would give every contested grant to the FIFO, whose type counts for nothing.
 */
TEST(the_oldest_packet_wins_a_port)
{
    boot_with("pipeline=short arbitration=oldest inject_share=100");
    give_packet(X_MINUS, 0, with_age(passing, 0));
    give_packet(Y_PLUS, 0, with_age(passing, 7));
    give_packet(Z_PLUS, 0, with_age(passing, 9));
    give_packet(PORTS, 0, with_age(passing, 50));
    play();
    static const int sources[] = {Z_PLUS, Y_PLUS, PORTS, X_MINUS};
    static const int ages[] = {9, 7, 0, 0};
    for (int turn = 0; turn < 4; turn++) {
        const struct output_pins *pins = &shown[2 + turn * CHUNK_BEATS];
        assert_int_equal(pins->trace_grant[sources[turn]], X_PLUS + 1);
        assert_int_equal(header_read(pins->link_data).age, ages[turn]);
    }
}

/* U1 */
TEST(a_dimension_that_is_left_out_has_no_ports_and_no_register_bytes)
{
    boot_with("dimensions=2 dims=4x4x1");
    assert_ok(write_register(REG_LIMITS, UINT32_MAX));
    assert_int_equal(read_register(REG_LIMITS), 0x0300ffff);
    give_packet(Z_PLUS, 0, passing);
    given[0].link_refund[Z_PLUS] = pin_byte(0, 1);
    given[0].link_guard = 3 << 2 * Z_PLUS;
    play();
    for (int cycle = 1; cycle < CYCLES; cycle++)
        assert_memory_equal(&shown[cycle], &out, sizeof out);
    for (int port = 0; port < PORTS; port++)
        assert_int_equal(out.trace_tokens[4 * port], port < Z_PLUS ? 32 : 0);
    assert_contains(explained(Z_PLUS, 0), "does not exist (SPEC U1)");

    give_packet(X_MINUS, 0, passing); /* whose Z is 1 */
    play();
    assert_int_equal(read_register(REG_ERRORS), FLAG_WRONG_HINT | FLAG_OUT_OF_RANGE);
}

/* U3, H5, Q4 */
TEST(without_priority_its_vc_and_its_fifos_are_left_out)
{
    boot_with("priority=off pipeline=short");
    assert_ok(write_register(REG_INJECT_SHARE, 0xffff0000));
    assert_int_equal(read_register(REG_INJECT_SHARE), 0x3f0000);
    struct header header = {{1, 1, 1}, .chunks = 1, .vc = PRIORITY_VC};
    give_packet(PORTS + 6, 0, header);
    give_packet(X_MINUS, 10, header);
    play();
    for (int cycle = 0; cycle < CYCLES; cycle++) {
        assert_int_equal(shown[cycle].inject_ready, 0x3f);
        assert_int_equal(shown[cycle].receive_valid | shown[cycle].link_refund[X_MINUS], 0);
        assert_int_equal(shown[cycle].error, cycle >= 12);
    }
    assert_int_equal(out.trace_tokens[PRIORITY_VC], 0);
    assert_int_equal(read_register(REG_ERRORS), FLAG_WRONG_VC);
    assert_contains(explained(PORTS + 6, 0), "does not exist (SPEC U3)");
}

/* With no receiver, the FIFO takes one packet (R2), and then the VC two more (T4). */
TEST(explanations_and_violations_count_in_full_packets)
{
    boot_with(SMALLEST);
    for (int packet = 0; packet < 3; packet++)
        give_packet(X_MINUS, packet * CHUNK_BEATS, ending);
    play();
    assert_contains(explained(X_MINUS, 0), "waits: reception FIFO 1 needs 1 tokens, and has 0");
    give_packet(X_MINUS, 0, ending);
    assert_fails(tick(given[0]), TORUS_VIOLATION, "which needs 1 tokens and had 0 (SPEC T4)");
    memset(given, 0, sizeof given);
}

TEST(a_short_grant_is_explained_in_the_cycle_that_shows_it)
{
    boot_with("pipeline=short arbitration=oldest");
    struct header header = with_age(passing, 7);
    struct input_pins inputs = {.link_valid = 1 << X_MINUS | 1 << Y_PLUS};
    header_write(&passing, inputs.link_data + X_MINUS * BEAT);
    header_write(&header, inputs.link_data + Y_PLUS * BEAT);
    assert_ok(tick(inputs));
    assert_ok(tick(inputs));
    assert_contains(explained(Y_PLUS, 0), "starts: it picks X+");
    assert_contains(explained(Y_PLUS, 0), "its age is 7 (SPEC E2");
    assert_contains(explained(X_MINUS, 0), "X+ grants source 2 instead (SPEC A6, E3, E4");
    assert_ok(tick(inputs));
    assert_contains(explained(X_MINUS, 0), "waits: X+ is busy (SPEC A2, Q3");
}

#define ROUTER_TEST(name) cmocka_unit_test_teardown(name, power_off)

int main(void)
{
    const struct CMUnitTest tests[] = {
        ROUTER_TEST(a_short_hop_takes_two_cycles),
        ROUTER_TEST(a_queue_starts_a_packet_of_one_beat_in_every_cycle),
        ROUTER_TEST(a_tie_goes_straight_ahead),
        ROUTER_TEST(a_promise_lets_a_packet_cut_through),
        ROUTER_TEST(a_broken_promise_spoils_only_its_own_packet),
        ROUTER_TEST(a_packet_from_a_link_that_is_too_long_refunds_a_full_packet),
        ROUTER_TEST(an_injected_packet_that_is_too_long_is_taken_whole),
        ROUTER_TEST(a_promised_packet_that_is_too_long_is_taken_whole),
        ROUTER_TEST(a_frame_that_is_too_long_is_refunded_at_its_end),
        ROUTER_TEST(a_packet_ages_with_the_clock_up_to_63_and_wraps_at_256),
        ROUTER_TEST(the_oldest_packet_wins_a_port),
        ROUTER_TEST(a_dimension_that_is_left_out_has_no_ports_and_no_register_bytes),
        ROUTER_TEST(without_priority_its_vc_and_its_fifos_are_left_out),
        ROUTER_TEST(explanations_and_violations_count_in_full_packets),
        ROUTER_TEST(a_short_grant_is_explained_in_the_cycle_that_shows_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
