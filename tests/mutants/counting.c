#include "tests/mutants/counting.h"

#include <limits.h>

#include "tb/node/bfm_parts.h"

enum {
    SIDE = 8,
    TURN_CYCLES = 4096, /* for which all packets have one VC */
    REFUND_RATE = 55 /* in %: single tokens at this rate keep up with two VCs, but not with one */
};

struct counting counting_start(struct bfm *bfm)
{
    bfm->features = 0;
    bfm->phase_cycles = INT_MAX;
    bfm->phase = (struct phase){0};
    for (int port = 0; port < PORTS; port++)
        bfm->phase.refunds[port] = REFUND_RATE;
    return (struct counting){.short_counters = PORTS * (hardware_vc_numbers(&bfm->hardware) + 1)};
}

/* It goes straight on, so no two inputs want the same output. It has as many chunks as there are
 * VCs, so the count of packets keeps pace with each count of chunks. */
static void begin_packet(struct bfm *bfm, int input, int vc)
{
    int output = input ^ 1;
    struct header header = {.chunks = (uint8_t)hardware_vc_numbers(&bfm->hardware),
                            .hints = (uint8_t)(1 << output),
                            .vc = (uint8_t)vc,
                            .dynamic = vc_is_dynamic(vc)};
    header.destination[output / 2] = output % 2 ? SIDE - 1 : 1;
    struct transmission *packet = &bfm->to_router[input];
    *packet = (struct transmission){.length = header.chunks * CHUNK_BYTES, .kind = START_PACKET};
    bfm_randomize(bfm, packet->bytes, (size_t)packet->length);
    header_write(&header, packet->bytes);
    bfm_charge(bfm, packet->bytes, bfm->neighbors[input].spent);
}

void counting_send(struct bfm *bfm)
{
    const struct hardware *hardware = &bfm->hardware;
    if (bfm->unwritten) {
        struct network_settings cube = {
            .hardware = *hardware, .link_delay = 1, .geometry.size = {SIDE, SIDE, SIDE}};
        bfm->boot = boot_registers(&cube, 0);
        return;
    }
    int vc = (int)(bfm->cycle / TURN_CYCLES % hardware_vc_numbers(hardware));
    bfm->phase.refunds_singly = vc_is_dynamic(vc); /* or the router would always pick the first */
    for (int input = 0; input < PORTS; input++)
        if (!is_under_way(&bfm->to_router[input]) &&
            hardware->buffer_tokens - bfm->neighbors[input].spent[vc] >= MAX_CHUNKS)
            begin_packet(bfm, input, vc);
}

void counting_watch(struct counting *counting, const struct input_pins *inputs,
                    const struct output_pins *outputs)
{
    bool *has_passed = &counting->has_passed[inputs->reg_address];
    if (inputs->reg_address < REG_COUNTERS || outputs->reg_data < COUNTING_GOAL || *has_passed)
        return;
    *has_passed = true;
    counting->short_counters--;
}
