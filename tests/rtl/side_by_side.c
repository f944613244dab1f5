#include "side_by_side.h"

#include "fixtures.h"
#include "lone.h"
#include "plugin.h"
#include "signals.h"
#include "surroundings.h"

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

static void count_grants(struct tally *tally, const struct surroundings *world,
                         const struct output_pins *pins)
{
    for (int source = 0; source < MAX_SOURCES; source++) {
        int target = pin_byte_value(pins->trace_grant[source]);
        bool forwarded = source < PORTS && target >= 1 && target <= PORTS;
        const struct outgoing *packet = &world->outgoing[source];
        tally->seen[FORWARDED] |= forwarded;
        tally->seen[RECEIVED] |= target == GRANT_RECEIVE;
        tally->seen[DISCARDED] |= target == GRANT_DISCARD;
        tally->seen[DEPOSITED] |= target >= GRANT_DEPOSIT;
        /* All that the input has not refunded is the packet that is still coming. */
        tally->seen[CUT_THROUGH] |=
            forwarded && packet->sent < packet->length && packet->length == MAX_PACKET_BYTES &&
            header_read(packet->bytes).vc == pin_byte_vc(pins->trace_grant[source]) &&
            world->spent[source][pin_byte_vc(pins->trace_grant[source])] == MAX_CHUNKS;
    }
}

static void count_debts(struct tally *tally, const struct surroundings *world)
{
    for (int port = 0; port < PORTS; port++)
        for (int vc = 0; vc < MAX_VCS; vc++)
            tally->seen[PORT_OUT_OF_TOKENS] |=
                world->hardware.buffer_tokens - world->owed[port][vc] < MAX_CHUNKS;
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
    tally.seen[RING_RAISED] ^= !hardware->guard;
    tally.seen[COUNTER_READ] ^= !hardware->counters;
    for (int event = 0; event < EVENTS; event++)
        if (!tally.seen[event])
            fail_msg("missing from the run, or from the router: %s", event_names[event]);
    assert_int_equal(tally.error_flags, FLAG_LINK_FAILED - 1);
}

static const struct plugin_api *plugin_for(const struct hardware *hardware)
{
    const struct plugin_api *plugin = NULL;
    struct rtl_sources *sources = NULL;
    assert_ok(rtl_sources_read("", &sources));
    assert_ok(plugin_load(&(struct plugin_recipe){sources, hardware, PLUGIN_FAST}, &plugin));
    rtl_sources_free(sources);
    return plugin;
}

void expect_same_pins(const char *router, unsigned seed, int cycles)
{
    struct hardware hardware = settings_of(router).hardware;
    const struct plugin_api *plugin = plugin_for(&hardware);
    struct routers *rtl = plugin->create(1, seed);
    struct lone_router *model = NULL;
    assert_ok(lone_router_new(&hardware, &model));
    struct surroundings world = surroundings_new(&hardware, seed);
    struct tally tally = {0};
    struct output_pins rtl_pins = {0};
    struct output_pins model_pins;
    plugin->tick(rtl, 0, &(struct input_pins){.rst = 1}, &rtl_pins);
    for (int cycle = 1; cycle <= cycles; cycle++) {
        struct output_pins before = rtl_pins;
        struct input_pins inputs = surroundings_answer(&world, &before);
        const char *assertion = plugin->tick(rtl, 0, &inputs, &rtl_pins);
        if (assertion)
            fail_msg("\"%s\", seed %u, cycle %d: %s", router, seed, cycle, assertion);
        assert_ok(lone_router_tick(model, &inputs, &model_pins));
        if (memcmp(&rtl_pins, &model_pins, sizeof rtl_pins) != 0) {
            signals_write_differences(&hardware, "RTL", &rtl_pins, "model", &model_pins, capture());
            fail_msg("\"%s\", seed %u, cycle %d:\n%s", router, seed, cycle, printed());
        }
        count_events(&tally, &inputs, &before, &rtl_pins);
        count_grants(&tally, &world, &rtl_pins);
        count_debts(&tally, &world);
    }
    lone_router_free(model);
    plugin->destroy(rtl);
    expect_every_event(&hardware, tally);
}
