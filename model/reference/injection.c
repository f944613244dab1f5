/* Packets come in from the host: rules I, and the promise of Q4. */
#include "model/reference/router_state.h"

/* I2, for the next cycle. */
static bool injection_is_ready(const struct reference_router *router, const struct source *input)
{
    const struct stored_packet *granted = input->queues[0].crossing;
    int held = chunks_in(input->queues[0].waiting);
    if (granted && granted->start > router->now)
        held += granted->header.chunks;
    return input->beats > 0 || held <= router->hardware.fifo_tokens - router->hardware.max_chunks;
}

/* Q4, in cycle a. From now on the clock fills the packet, and the sender's beats only count. */
static void cut_through(struct reference_router *router, struct source *input)
{
    input->packet->present_from = router->now + 1;
    if (beats_of(router, input->packet) > input->beats)
        input->promised = input->packet;
    input->packet = NULL;
}

/* Q4, in the B - H cycles after a. */
static void store_promised_beat(struct reference_router *router, struct source *input,
                                const uint8_t *data, bool valid)
{
    struct stored_packet *packet = input->promised;
    int width = router->hardware.link_bytes;
    int64_t beat = hardware_header_beats(&router->hardware) - 1 + router->now - packet->header_end;
    memcpy(packet->bytes + beat * width, data, (size_t)width);
    if (!valid)
        router->errors |= FLAG_FRAMING;
    if (beat == beats_of(router, packet) - 1)
        input->promised = NULL;
}

/* H1, H4, Q4, in the cycle that takes a header's last beat. */
static void take_header(struct reference_router *router, int fifo)
{
    struct source *input = &router->sources[PORTS + fifo];
    if (!input->header.hints)
        input->header.hints = initial_hints(router, &input->header);
    store_packet(router, PORTS + fifo, 0, NEVER);
    check_header(router, PORTS + fifo);
    if (has_bit(router->registers[REG_INJECT_SHARE], FIRST_PROMISE_BIT + fifo))
        cut_through(router, input);
}

/* I1 to I3, Q1. By U2, a packet ends where its header says. */
void take_injection(struct reference_router *router, int fifo, const struct input_pins *inputs)
{
    const struct hardware *hardware = &router->hardware;
    struct source *input = &router->sources[PORTS + fifo];
    const uint8_t *beat = inputs->inject_data + fifo * hardware->link_bytes;
    bool taken = has_bit(inputs->inject_valid & router->pins.inject_ready, fifo);
    if (input->promised)
        store_promised_beat(router, input, beat, taken);
    if (taken && take_beat(router, PORTS + fifo, beat))
        take_header(router, fifo);
    if (taken && input->beats == hardware_beats(hardware, input->header.chunks)) {
        if (input->packet)
            input->packet->present_from = router->now + hardware_present_delay(hardware);
        input->beats = 0;
    }
    router->next.inject_ready |= (uint16_t)(injection_is_ready(router, input) << fifo);
}
