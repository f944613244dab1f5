#include "tests/rtl/side_by_side.h"

#include "tests/rtl/one_router.h"
#include "tests/support/fixtures.h"

enum event {
    FORWARDED,
    RECEIVED,
    DISCARDED,
    DEPOSITED,
    CUT_THROUGH,
    PORT_OUT_OF_TOKENS,
    INJECTION_FULL,
    RECEIVER_STALLED,
    RING_RAISED,
    COUNTER_READ,
    ERRORS_CLEARED,
    RESET_WHILE_SENDING,
    EVENTS
};

static const char *const event_names[EVENTS] = {"a packet forwarded",
                                                "a packet received",
                                                "a packet discarded",
                                                "a deposit",
                                                "cut-through",
                                                "a port out of tokens",
                                                "a full injection FIFO",
                                                "a stalled receiver",
                                                "a ring raised",
                                                "a counter read",
                                                "the error flags cleared",
                                                "a reset while sending"};

struct tally {
    bool seen[EVENTS];
    uint32_t error_flags;
    int unflagged_cycles; /* since a neighbour's last guard flag */
};

static void count_grants(struct tally *tally, const struct bfm *bfm, const struct output_pins *pins)
{
    int full = bfm->hardware.max_chunks;
    for (int source = 0; source < MAX_SOURCES; source++) {
        int target = pin_byte_value(pins->trace_grant[source]);
        bool forwarded = source < PORTS && target >= 1 && target <= PORTS;
        const struct transmission *packet = &bfm->to_router[source];
        tally->seen[FORWARDED] |= forwarded;
        tally->seen[RECEIVED] |= target == GRANT_RECEIVE;
        tally->seen[DISCARDED] |= target == GRANT_DISCARD;
        tally->seen[DEPOSITED] |= target >= GRANT_DEPOSIT;
        /* All that the input has not refunded is the packet that is still coming. */
        tally->seen[CUT_THROUGH] |=
            forwarded && packet->done < packet->length && packet->length >= full * CHUNK_BYTES &&
            header_read(packet->bytes).vc == pin_byte_vc(pins->trace_grant[source]) &&
            bfm->neighbors[source].spent[pin_byte_vc(pins->trace_grant[source])] == full;
    }
}

static void count_debts(struct tally *tally, const struct bfm *bfm)
{
    for (int port = 0; port < PORTS; port++)
        for (int vc = 0; vc < MAX_VCS; vc++)
            tally->seen[PORT_OUT_OF_TOKENS] |=
                bfm->hardware.buffer_tokens - bfm->neighbors[port].owed[vc] <
                bfm->hardware.max_chunks;
}

static void count_events(struct tally *tally, const struct input_pins *inputs,
                         const struct output_pins *before, const struct output_pins *after)
{
    bool *seen = tally->seen;
    tally->unflagged_cycles = inputs->link_guard ? 0 : tally->unflagged_cycles + 1;
    seen[RING_RAISED] |= after->link_guard && tally->unflagged_cycles > 2;
    seen[INJECTION_FULL] |= before->inject_ready && inputs->inject_valid & ~before->inject_ready;
    seen[RECEIVER_STALLED] |= (before->receive_valid & ~inputs->receive_ready) != 0;
    seen[COUNTER_READ] |= inputs->reg_address >= REG_COUNTERS && after->reg_data;
    seen[ERRORS_CLEARED] |= before->error && !after->error && !inputs->rst;
    seen[RESET_WHILE_SENDING] |= inputs->rst && before->link_valid;
    if (inputs->reg_address == REG_ERRORS)
        tally->error_flags |= after->reg_data;
}

static void expect_every_event(const struct hardware *hardware, struct tally tally)
{
    tally.seen[DEPOSITED] ^= !hardware->deposit;
    tally.seen[RING_RAISED] ^= !hardware->guard || hardware->reliable; /* whose flags have no pin */
    tally.seen[COUNTER_READ] ^= !hardware->counters;
    tally.seen[CUT_THROUGH] |= hardware_full_beats(hardware) <= hardware_hop_cycles(hardware, 1);
    for (int event = 0; event < EVENTS; event++)
        if (!tally.seen[event])
            fail_msg("missing from the run, or from the router: %s", event_names[event]);
    assert_int_equal(tally.error_flags % FLAG_LINK_FAILED, FLAG_LINK_FAILED - 1);
    assert_int_equal(tally.error_flags % FLAG_TOO_LONG >= FLAG_LINK_FAILED, hardware->reliable);
    assert_int_equal(tally.error_flags >= FLAG_TOO_LONG, hardware->max_chunks < MAX_CHUNKS);
}

void expect_same_pins(const char *router, unsigned seed, int cycles)
{
    struct settings settings = settings_of(router);
    struct hardware hardware = settings.network.hardware;
    const struct rtl_engine *engine = NULL;
    assert_ok(plugin_load_for(&settings, PLUGIN_FAST, &engine));
    struct tally tally = {0};
    struct node_bench bench;
    assert_ok(
        node_bench_init(&bench, engine, &hardware, (struct stimulus){seed, ALL_FEATURES, cycles}));
    for (int cycle = 1; cycle <= cycles; cycle++) {
        struct output_pins before = bench.rtl_pins;
        if (node_bench_run(&bench, cycle) != TORUS_OK) {
            node_bench_write_failure(&bench, capture());
            fail_msg("\"%s\", seed %u, %s\n%s", router, seed, torus_last_error(), printed());
        }
        count_events(&tally, &bench.inputs, &before, &bench.rtl_pins);
        count_grants(&tally, &bench.bfm, &bench.rtl_pins);
        count_debts(&tally, &bench.bfm);
    }
    node_bench_release(&bench);
    expect_every_event(&hardware, tally);
}
