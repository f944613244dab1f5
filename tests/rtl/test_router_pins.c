/* One router, driven pin by pin, for what no legal neighbour or test host does. It sits at (1,1,1)
 * of a 4x4x4m network. */
#include <stdlib.h>

#include "model/common/packet.h"
#include "model/common/registers.h"
#include "tb/verilator/plugin.h"
#include "tests/support/fixtures.h"

enum { X_PLUS, X_MINUS, Y_PLUS, Y_MINUS, Z_PLUS, Z_MINUS };
enum { BEAT = 8, NODE = 1 + 4 + 16, ALL_RECEIVERS = 0x7f, PRIORITY_FIFO = 6 };

static const struct rtl_engine *engine;
static struct routers *router;
static struct input_pins in;
static struct output_pins out;
static int beats_sent, beats_received;
static int refunded[MAX_VCS];

/* The neighbours take every packet, and return a token a cycle. */
static void tick(void)
{
    beats_received += __builtin_popcount(out.receive_valid & in.receive_ready);
    const char *assertion = engine->tick(router, 0, &in, &out).reason;
    if (assertion)
        fail_msg("%s", assertion);
    beats_sent += __builtin_popcount(out.link_valid);
    refunded[pin_byte_vc(out.link_refund[X_MINUS])] += pin_byte_value(out.link_refund[X_MINUS]);
    in = (struct input_pins){.receive_ready = in.receive_ready};
    for (int port = 0; port < PORTS; port++)
        for (int vc = 0; vc < 4; vc++)
            if (out.trace_tokens[4 * port + vc] < 32)
                in.link_refund[port] = pin_byte(vc, 1);
}

static void idle(int cycles)
{
    while (cycles-- > 0)
        tick();
}

static void write_register(int address, uint32_t value)
{
    in.reg_write = 1;
    in.reg_address = (uint8_t)address;
    in.reg_data = value;
    tick();
}

static uint32_t read_register(int address)
{
    in.reg_read = 1;
    in.reg_address = (uint8_t)address;
    tick();
    return out.reg_data;
}

static void reset_and_boot(void)
{
    in = (struct input_pins){.rst = 1, .receive_ready = ALL_RECEIVERS};
    tick();
    struct settings settings = settings_of("dims=4x4x4m");
    for (int address = 0; address < BOOT_REGISTERS; address++)
        write_register(address, boot_registers(&settings.network, NODE).value[address]);
    beats_sent = beats_received = 0;
    memset(refunded, 0, sizeof refunded);
}

static int power_on(void **state)
{
    (void)state;
    struct rtl_sources *sources;
    struct settings settings = settings_of("");
    assert_ok(rtl_sources_read("", &sources));
    assert_ok(plugin_load(&(struct plugin_recipe){sources, &settings.network.hardware, PLUGIN_FAST},
                          &engine));
    rtl_sources_free(sources);
    router = engine->create(engine, 1, 1);
    reset_and_boot();
    return 0;
}

static int power_off(void **state)
{
    (void)state;
    engine->destroy(router);
    return 0;
}

#define ROUTER_TEST(name) cmocka_unit_test_setup_teardown(name, power_on, power_off)

/* Into input X-, with `valid` low from beat `valid_beats` on. */
static void arrive(struct header header, int valid_beats)
{
    uint8_t bytes[MAX_PACKET_BYTES];
    packet_write((struct packet_contents){7, .header = header}, bytes);
    for (int beat = 0; beat < header.chunks * CHUNK_BYTES / BEAT; beat++) {
        in.link_valid = beat < valid_beats ? 1 << X_MINUS : 0;
        memcpy(in.link_data + X_MINUS * BEAT, bytes + beat * BEAT, BEAT);
        tick();
    }
}

enum { WHOLE = 32 };

static const struct header passing = {{2, 1, 1}, 1 << X_PLUS, .chunks = 1, .dynamic = true};

/* The first timing diagram of the SPEC. */
TEST(a_hop_takes_five_cycles_and_clears_the_hint)
{
    arrive(passing, WHOLE); /* cycles 0 to 3; `out` is then cycle 4 */
    assert_int_equal(out.trace_grant[X_MINUS], pin_byte(0, X_PLUS + 1));
    assert_int_equal(out.link_valid, 0);
    tick();
    assert_int_equal(out.link_valid, 1 << X_PLUS);
    assert_int_equal(header_read(out.link_data).hints, 0);
    assert_int_equal(out.link_refund[X_MINUS], pin_byte(0, 1));
}

/* The first example of SPEC P2, at (0,3,3): it leaves by X+ on VC 0, without that hint. */
TEST(the_header_is_read_as_the_spec_lays_it_out)
{
    static const uint8_t example[] = {0x00, 0x90, 0x46, 0x01, 0x02, 0x03, 0x00, 0x00};
    static const uint8_t leaving[] = {0x00, 0x10, 0x44, 0x01, 0x02, 0x03, 0x00, 0x00};
    write_register(REG_PLACE, 0x030300);
    write_register(REG_PLUS_NEIGHBORS, 0x000001);
    memcpy(in.link_data + X_MINUS * BEAT, example, BEAT);
    for (int beat = 0; beat < 5; beat++) {
        in.link_valid = 1 << X_MINUS;
        tick();
    }
    assert_int_equal(out.link_valid, 1 << X_PLUS);
    assert_memory_equal(out.link_data, leaving, BEAT);
    assert_int_equal(out.trace_tokens[0], 32 - 3 + 1);
}

TEST(each_malformed_header_raises_its_flag_and_is_discarded)
{
    static const struct {
        struct header header;
        uint32_t flags;
    } cases[] = {
        {{{1, 2, 1}, 1 << Y_PLUS | 1 << Y_MINUS, 2, 0, .dynamic = true}, FLAG_BOTH_HINTS},
        {{{1, 1, 1}, 1 << X_PLUS, 2, 0, .dynamic = true}, FLAG_WRONG_HINT},
        {{{1, 1, 2}, 0, 2, 0, .dynamic = true}, FLAG_WRONG_HINT},
        {{{1, 1, 0}, 1 << Z_PLUS, 2, 0, .dynamic = true}, FLAG_WRONG_HINT},
        {{{1, 1, 3}, 1 << Z_MINUS, 2, 0, .dynamic = true}, FLAG_WRONG_HINT},
        {{{0, 1, 1}, 1 << X_MINUS, 2, 0, .dynamic = true}, FLAG_WRONG_HINT},
        {{{2, 1, 1}, 1 << X_PLUS, 2, 1, .dynamic = false}, FLAG_WRONG_VC},
        {{{2, 1, 1}, 1 << X_PLUS, 2, PRIORITY_VC, .dynamic = true}, FLAG_WRONG_VC},
        {{{1, 4, 1}, 1 << Y_PLUS, 2, ESCAPE_VC, .dynamic = false}, FLAG_OUT_OF_RANGE},
        {{{2, 2, 1}, 1 << X_PLUS | 1 << Y_PLUS, 2, 0, .dynamic = true, .deposit = true},
         FLAG_DEPOSIT_OFF_LINE},
    };
    for (size_t at = 0; at < sizeof cases / sizeof *cases; at++) {
        reset_and_boot();
        in.receive_ready = 0; /* the discard must not depend on a receiver */
        int vc = cases[at].header.vc;
        arrive(cases[at].header, WHOLE);
        idle(20);
        assert_int_equal(read_register(REG_ERRORS), cases[at].flags);
        assert_int_equal(out.error, 1);
        assert_int_equal(beats_sent + out.receive_valid, 0);
        assert_int_equal(refunded[vc], !vc_is_dynamic(vc) ? 8 : 2);
        arrive(passing, WHOLE);
        idle(20);
        assert_int_equal(beats_sent, 4);
    }
}

TEST(a_packet_for_a_missing_vc_is_not_stored)
{
    struct header header = passing;
    header.vc = 4;
    arrive(header, WHOLE);
    arrive(passing, WHOLE);
    idle(20);
    assert_int_equal(read_register(REG_ERRORS), FLAG_WRONG_VC);
    assert_int_equal(beats_sent, 4);
    assert_int_equal(refunded[0], 1);
    assert_int_equal(refunded[4], 0);
}

TEST(a_packet_that_breaks_off_is_completed_and_flagged)
{
    arrive(passing, 2);
    arrive(passing, WHOLE);
    idle(20);
    assert_int_equal(read_register(REG_ERRORS), FLAG_FRAMING);
    assert_int_equal(beats_sent, 8);
}

TEST(flags_stay_until_a_one_is_written_to_them)
{
    arrive((struct header){{9, 1, 1}, 1 << X_PLUS, .chunks = 1, .dynamic = true}, 1);
    idle(100);
    write_register(REG_ERRORS, FLAG_FRAMING | FLAG_WRONG_VC);
    assert_int_equal(read_register(REG_ERRORS), FLAG_OUT_OF_RANGE);
    write_register(REG_ERRORS, FLAG_OUT_OF_RANGE);
    assert_int_equal(out.error, 1);
    assert_int_equal(read_register(REG_ERRORS), 0);
    assert_int_equal(out.error, 0);
}

TEST(random_headers_never_wedge_the_router)
{
    unsigned seed = 1;
    int owed[16] = {0};
    for (int packet = 0; packet < 3000; packet++) {
        uint8_t bytes[HEADER_BYTES];
        for (int at = 0; at < HEADER_BYTES; at++)
            bytes[at] = (uint8_t)(rand_r(&seed) % (at == 1 || at == 2 ? 256 : 5));
        bytes[0] /= 4;
        struct header header = header_read(bytes);
        if (header.vc < 4) {
            for (int waited = 0; owed[header.vc] - refunded[header.vc] > 32 - 8; waited++) {
                assert_true(waited < 200);
                tick();
            }
            owed[header.vc] += !vc_is_dynamic(header.vc) ? 8 : header.chunks;
        }
        arrive(header, WHOLE);
    }
    idle(500);
    assert_memory_equal(refunded, owed, 4 * sizeof *owed);
    assert_true(beats_sent > 0);
    assert_int_equal(read_register(REG_ERRORS), FLAG_FRAMING - 1);
}

/* Each FIFO takes packets while it holds at most 24 chunks (SPEC I2), and reception grants while it
 * has 8 tokens (R2): 25 one-chunk packets each. */
TEST(a_sender_that_holds_valid_loses_no_beat)
{
    uint8_t bytes[CHUNK_BYTES];
    packet_write((struct packet_contents){7, .header = {{1, 1, 1}, .chunks = 1, .vc = PRIORITY_VC}},
                 bytes);
    in.receive_ready = 0;
    int taken = 0;
    for (int cycle = 0; cycle < 400; cycle++) {
        in.inject_valid = 1 << PRIORITY_FIFO;
        memcpy(in.inject_data + PRIORITY_FIFO * BEAT, bytes + taken % 4 * BEAT, BEAT);
        taken += out.inject_ready >> PRIORITY_FIFO & 1;
        tick();
    }
    assert_int_equal(taken, 50 * 4);
    in.receive_ready = ALL_RECEIVERS;
    idle(400);
    assert_int_equal(beats_received, taken);
    assert_int_equal(out.error, 0);
}

TEST(registers_keep_only_the_bits_of_the_map)
{
    static const uint32_t kept[] = {0xffffff, 0x7ffffff, 0xffffff, 0xffffff, 0xffffff, 0xffffff,
                                    0x7,      0x7f,      0x070707, 0,        0,        0xffffff};
    for (int address = 0; address < 256; address++)
        write_register(address, UINT32_MAX);
    for (int address = 0; address < 256; address++)
        assert_int_equal(read_register(address), address < BOOT_REGISTERS ? kept[address] : 0);
    read_register(REG_PLACE);
    tick();
    assert_int_equal(out.reg_data, 0);
}

TEST(one_edge_of_reset_silences_a_busy_router)
{
    struct header full = passing;
    full.chunks = 8;
    arrive(full, 20);
    assert_int_equal(out.link_valid, 1 << X_PLUS);
    in.rst = 1;
    tick();
    struct output_pins quiet = {0};
    memset(quiet.trace_tokens, 32, PORTS * 4);
    assert_memory_equal(&out, &quiet, sizeof out);
    quiet.inject_ready = 0x7f;
    for (int cycle = 0; cycle < 50; cycle++) {
        tick();
        assert_memory_equal(&out, &quiet, sizeof out);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ROUTER_TEST(a_hop_takes_five_cycles_and_clears_the_hint),
        ROUTER_TEST(the_header_is_read_as_the_spec_lays_it_out),
        ROUTER_TEST(each_malformed_header_raises_its_flag_and_is_discarded),
        ROUTER_TEST(a_packet_for_a_missing_vc_is_not_stored),
        ROUTER_TEST(a_packet_that_breaks_off_is_completed_and_flagged),
        ROUTER_TEST(flags_stay_until_a_one_is_written_to_them),
        ROUTER_TEST(random_headers_never_wedge_the_router),
        ROUTER_TEST(a_sender_that_holds_valid_loses_no_beat),
        ROUTER_TEST(registers_keep_only_the_bits_of_the_map),
        ROUTER_TEST(one_edge_of_reset_silences_a_busy_router),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
