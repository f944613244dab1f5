/* The phases of the stimulus, resets, and the host's FIFOs. */
#include <inttypes.h>
#include <stdarg.h>
#include <string.h>
#include <sys/param.h>

#include "tb/node/bfm_parts.h"

const char *feature_name(enum feature feature)
{
    static const char *const names[FEATURES] = {
        [FEATURE_RESETS] = "resets in mid-run",
        [FEATURE_UNUSUAL_REGISTERS] = "register values that the tools never write",
        [FEATURE_REGISTER_WRITES] = "register writes after boot",
        [FEATURE_BIT_ERRORS] = "corrupted, poisoned and lost frames",
        [FEATURE_MISSING_BEATS] = "missing beats",
        [FEATURE_MALFORMED] = "malformed headers",
        [FEATURE_GUARD] = "the guard's ticks and flags",
        [FEATURE_DEPOSITS] = "deposits",
        [FEATURE_PRIORITY] = "priority packets",
        [FEATURE_SENDER_PAUSES] = "senders that pause",
        [FEATURE_SLOW_RECEIVERS] = "slow receivers",
        [FEATURE_SLOW_REFUNDS] = "neighbours that hold tokens back",
        [FEATURE_INJECTION] = "injected packets",
        [FEATURE_TRANSIT] = "packets from neighbours"};
    return names[feature];
}

void bfm_randomize(struct bfm *bfm, void *bytes, size_t count)
{
    for (size_t at = 0; at < count; at += sizeof(uint64_t)) {
        uint64_t word = random_word(bfm);
        memcpy((uint8_t *)bytes + at, &word, MIN(sizeof word, count - at));
    }
}

void bfm_note(struct bfm *bfm, const char *format, ...)
{
    struct bfm_event *event = &bfm->events[bfm->event_count++ % BFM_EVENTS];
    event->cycle = bfm->cycle;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(event->text, sizeof event->text, format, arguments);
    va_end(arguments);
}

void bfm_write_events(const struct bfm *bfm, FILE *text)
{
    fputs("  cycle     the latest inputs\n", text);
    for (int64_t at = MAX(0, bfm->event_count - BFM_EVENTS); at < bfm->event_count; at++) {
        const struct bfm_event *event = &bfm->events[at % BFM_EVENTS];
        fprintf(text, "  %-9" PRId64 " %s\n", event->cycle, event->text);
    }
}

static int any_rate(struct bfm *bfm)
{
    static const int rates[] = {0, 2, 10, 40, 100, 100};
    return rates[below(bfm, sizeof rates / sizeof *rates)];
}

/* A feature that is left out still takes its random numbers, so that the phases stay the same. */
static int rare_rate(struct bfm *bfm, enum feature feature)
{
    int rate = chance(bfm, 50) ? 0 : below(bfm, 30);
    return has_feature(bfm, feature) ? rate : 0;
}

static void draw_flow_rates(struct bfm *bfm)
{
    struct phase *phase = &bfm->phase;
    bool is_flowing = phase->is_quiet || chance(bfm, 30);
    bool is_flood = chance(bfm, 20);
    for (int source = 0; source < MAX_SOURCES; source++) {
        bool sends = !phase->is_quiet &&
                     has_feature(bfm, source < PORTS ? FEATURE_TRANSIT : FEATURE_INJECTION);
        phase->sends[source] = !sends ? 0 : is_flood ? 100 : any_rate(bfm);
    }
    if (!has_feature(bfm, FEATURE_PRIORITY))
        phase->sends[PORTS + bfm->hardware.inject_fifos] = 0;
    for (int port = 0; port < PORTS; port++)
        phase->refunds[port] =
            is_flowing || !has_feature(bfm, FEATURE_SLOW_REFUNDS) ? 100 : any_rate(bfm);
    for (int fifo = 0; fifo < MAX_RECEIVE_PORTS; fifo++)
        phase->receives[fifo] =
            is_flowing || !has_feature(bfm, FEATURE_SLOW_RECEIVERS) ? 100 : any_rate(bfm);
}

static void begin_phase(struct bfm *bfm)
{
    struct phase *phase = &bfm->phase;
    int packet_beats = MAX(hardware_full_beats(&bfm->hardware), 8);
    bfm->phase_cycles = 100 + below(bfm, 300 + 10 * packet_beats);
    phase->is_quiet = chance(bfm, 15);
    draw_flow_rates(bfm);
    phase->pauses = 2 * rare_rate(bfm, FEATURE_SENDER_PAUSES);
    phase->malformed = rare_rate(bfm, FEATURE_MALFORMED);
    phase->missing_beats = rare_rate(bfm, FEATURE_MISSING_BEATS) > 18;
    phase->bit_errors = rare_rate(bfm, FEATURE_BIT_ERRORS);
    phase->deposits = 2 * rare_rate(bfm, FEATURE_DEPOSITS);
    phase->priority = rare_rate(bfm, FEATURE_PRIORITY);
    phase->flag_changes = rare_rate(bfm, FEATURE_GUARD) / 3;
    phase->crowded_port = below(bfm, hardware_ports(&bfm->hardware));
    phase->crowding = any_rate(bfm);
    phase->crowded_vc = below(bfm, bfm->hardware.dynamic_vcs + 1);
    phase->refunds_singly =
        chance(bfm, 35) && has_feature(bfm, FEATURE_SLOW_REFUNDS) && !phase->is_quiet;
    phase->diagonals = any_rate(bfm);
    phase->most_chunks = chance(bfm, 40) ? 1 : bfm->hardware.max_chunks;
    phase->young = hardware_has_ages(&bfm->hardware) ? any_rate(bfm) : 0;
    phase->guard_period = below(bfm, chance(bfm, 30) ? 4 : 4 * packet_beats);
    if (chance(bfm, 15)) /* a router that lost this bit would tick too soon */
        phase->guard_period |= 1 << below(bfm, 24);
    if (!has_feature(bfm, FEATURE_GUARD))
        phase->guard_period = 0;
    bfm->guard_flags = 0;
}

void bfm_init(struct bfm *bfm, const struct hardware *hardware, uint64_t seed, unsigned features)
{
    *bfm = (struct bfm){.hardware = *hardware, .features = features, .random = seed};
    begin_phase(bfm);
    bfm_plan_boot(bfm, true);
    bfm->reset_cycles = 1;
}

/* The neighbours are reset with the router (SPEC K3). */
static void reset(struct bfm *bfm)
{
    bfm_note(bfm, "reset");
    bfm->reset_cycles--;
    memset(bfm->to_router, 0, sizeof bfm->to_router);
    memset(bfm->neighbors, 0, sizeof bfm->neighbors);
    bfm->ungranted = 0;
    bfm_plan_boot(bfm, true);
}

static void drive_host(struct bfm *bfm, const struct output_pins *outputs,
                       struct input_pins *inputs)
{
    for (int fifo = 0; fifo <= bfm->hardware.inject_fifos; fifo++) {
        struct transmission *packet = &bfm->to_router[PORTS + fifo];
        bool has_promised = bfm->boot.value[REG_INJECT_SHARE] >> (FIRST_PROMISE_BIT + fifo) & 1 &&
                            hardware_is_short(&bfm->hardware) && packet->done >= HEADER_BYTES &&
                            is_under_way(packet);
        if (chance(bfm, has_promised ? 5 * bfm->phase.missing_beats : bfm->phase.pauses) ||
            (!is_under_way(packet) && !bfm_begin_packet(bfm, PORTS + fifo)))
            continue;
        bfm_put_beat(bfm, PORTS + fifo, inputs);
        inputs->inject_valid |= (uint16_t)(1 << fifo);
        if (!(outputs->inject_ready >> fifo & 1))
            continue;
        if (packet->done == 0) {
            bfm->ungranted++;
            bfm_note_packet(bfm, PORTS + fifo, "");
        }
        packet->done += bfm->hardware.link_bytes;
    }
    for (int fifo = 0; fifo <= bfm->hardware.receive_fifos; fifo++)
        inputs->receive_ready |= (uint16_t)(chance(bfm, bfm->phase.receives[fifo]) << fifo);
}

/* SPEC U1: the router must ignore these pins. */
static void drive_left_out_port(struct bfm *bfm, int port, struct input_pins *inputs)
{
    inputs->link_valid |= (uint8_t)(below(bfm, 2) << port);
    inputs->link_refund[port] = (uint8_t)below(bfm, 256);
    inputs->link_guard |= (uint16_t)(below(bfm, 4) << 2 * port);
    inputs->link_start |= (uint16_t)(below(bfm, 4) << 2 * port);
}

/* A reliable link's wire is never silent for long, so there a full packet's time is waited out. */
static void watch_switch(struct bfm *bfm, const struct output_pins *outputs)
{
    const struct hardware *hardware = &bfm->hardware;
    bool has_started = false;
    for (int source = 0; source < MAX_SOURCES; source++) {
        bfm->ungranted -= source >= PORTS && outputs->trace_grant[source];
        has_started |= outputs->trace_grant[source] ||
                       (source < PORTS && is_under_way(&bfm->to_router[source]) &&
                        bfm->to_router[source].kind == START_PACKET);
    }
    if (hardware->reliable ? has_started : has_started || outputs->link_valid)
        bfm->idle_from =
            bfm->cycle + 1 + (hardware->reliable ? hardware_full_packet_cycles(hardware) + 8 : 0);
}

/* No packet is inside the router (SPEC N3), or about to be. */
static bool is_empty(const struct bfm *bfm)
{
    bool is_busy = bfm->ungranted > 0 || bfm->cycle < bfm->idle_from;
    for (int source = 0; source < MAX_SOURCES; source++)
        is_busy |= is_under_way(&bfm->to_router[source]) &&
                   (bfm->hardware.priority || source != PORTS + bfm->hardware.inject_fifos);
    for (int port = 0; port < PORTS; port++)
        for (int vc = 0; vc < MAX_VCS; vc++)
            is_busy |= bfm->neighbors[port].spent[vc] > 0;
    return !is_busy;
}

struct input_pins bfm_drive(struct bfm *bfm, const struct output_pins *outputs)
{
    const struct hardware *hardware = &bfm->hardware;
    size_t beat_bytes = (size_t)hardware->link_bytes;
    struct input_pins inputs = {0};
    bfm_randomize(bfm, inputs.link_data, PORTS * beat_bytes);
    bfm_randomize(bfm, inputs.inject_data, ((size_t)hardware->inject_fifos + 1) * beat_bytes);
    if (--bfm->phase_cycles == 0) {
        if (has_feature(bfm, FEATURE_RESETS) && chance(bfm, 15))
            bfm->reset_cycles = 1 + below(bfm, 3);
        begin_phase(bfm);
    }
    watch_switch(bfm, outputs);
    if (bfm->phase.is_quiet && has_feature(bfm, FEATURE_REGISTER_WRITES) && !bfm->unwritten &&
        is_empty(bfm))
        bfm_plan_boot(bfm, false);
    if (chance(bfm, bfm->phase.flag_changes))
        bfm->guard_flags ^= 1U << below(bfm, 2 * PORTS);
    for (int port = hardware_ports(hardware); port < PORTS; port++)
        drive_left_out_port(bfm, port, &inputs);
    for (int port = 0; port < hardware_ports(hardware); port++)
        (hardware->reliable ? bfm_drive_reliable_link : bfm_drive_direct_link)(bfm, port, outputs,
                                                                               &inputs);
    drive_host(bfm, outputs, &inputs);
    bfm_drive_bus(bfm, &inputs);
    inputs.rst = bfm->reset_cycles > 0;
    if (inputs.rst)
        reset(bfm);
    bfm->cycle++;
    return inputs;
}
