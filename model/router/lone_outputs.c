/* The packets that a lone router has started, beat by beat on its links and reception FIFOs. */
#include "lone_parts.h"

/* SPEC T6, I2 */
static void release_source(struct lone_router *router, const struct request *request,
                           struct output_pins *outputs)
{
    struct network *network = &router->state.network;
    uint8_t chunks = lone_descriptor(router, request->packet)->header.chunks;
    if (!is_port(request->source)) {
        network->injectors[LONE_NODE].held[request->source - PORTS] -= chunks;
        return;
    }
    uint8_t tokens = tokens_charged(&network->rules, request->vc, chunks);
    router->state.charged[request->source][request->vc] -= tokens;
    outputs->link_refund[request->source] = pin_byte(request->vc, tokens);
}

/* SPEC P4, G4 */
static void send_packet(struct lone_router *router, const struct request *request)
{
    struct lone_state *state = &router->state;
    unsigned port = request->pick.target;
    struct header header = lone_descriptor(router, request->packet)->header;
    rewrite_header(&state->network.routers[LONE_NODE], request->pick, &header);
    memcpy(state->leaving_header[port], router->bodies[request->packet].bytes, HEADER_BYTES);
    header_write(&header, state->leaving_header[port]);
    lone_hold(router, request->packet);
    state->leaving[port] = (struct passage){.packet = request->packet};
    state->sending |= (uint8_t)bit(port);
    count_packet(&state->status, request->pick, header.chunks);
}

/* SPEC D2. The later beats cross the switch one a cycle, so none keeps the receiver waiting. */
static void enter_fifo(struct lone_router *router, unsigned fifo, packet_handle packet)
{
    struct lone_state *state = &router->state;
    struct pool *pool = &state->network.pool;
    lone_hold(router, packet);
    pool->cargo[packet].shows_from = state->network.now - 1 + RECEPTION_DELAY;
    list_append(pool, &state->received[fifo], packet);
    state->receiving |= (uint16_t)bit(fifo);
}

void lone_follow_starts(struct lone_router *router, struct output_pins *outputs)
{
    const struct request_list *started = &router->state.network.started;
    for (size_t at = 0; at < started->count; at++) {
        const struct request *request = &started->requests[at];
        if (request->outcome != GRANTED)
            continue;
        release_source(router, request, outputs);
        if (is_port(request->pick.target))
            send_packet(router, request);
        if (fifo_target(request->pick) != NO_COPY)
            enter_fifo(router, fifo_target(request->pick) - PORTS, request->packet);
        lone_let_go(router, request->packet);
    }
}

/* SPEC D1 */
static void drain_beat(struct lone_router *router, unsigned fifo)
{
    struct lone_state *state = &router->state;
    struct packet_list *list = &state->received[fifo];
    state->received_bytes[fifo] += lone_beat_bytes(router);
    if (state->received_bytes[fifo] < lone_packet_bytes(router, list->head))
        return;
    packet_handle packet = list_take_head(&state->network.pool, list);
    return_tokens(&state->network, LONE_NODE, PORTS + fifo, 0,
                  lone_descriptor(router, packet)->header.chunks);
    lone_let_go(router, packet);
    state->received_bytes[fifo] = 0;
    if (list->head == NO_PACKET)
        state->receiving &= (uint16_t)~bit(fifo);
}

void lone_drain_receptions(struct lone_router *router, const struct input_pins *inputs)
{
    for (uint64_t fifos = router->state.receive_valid & inputs->receive_ready; fifos;)
        drain_beat(router, take_lowest(&fifos));
}

static void show_link_beat(struct lone_router *router, unsigned port, struct output_pins *outputs)
{
    struct lone_state *state = &router->state;
    struct passage *passage = &state->leaving[port];
    size_t beat_bytes = lone_beat_bytes(router);
    uint8_t *beat = outputs->link_data + port * beat_bytes;
    memcpy(beat, router->bodies[passage->packet].bytes + passage->done, beat_bytes);
    if (passage->done < HEADER_BYTES)
        memcpy(beat, state->leaving_header[port] + passage->done,
               beat_bytes < HEADER_BYTES ? beat_bytes : HEADER_BYTES);
    outputs->link_valid |= (uint8_t)bit(port);
    passage->done += lone_beat_bytes(router);
    if (passage->done < lone_packet_bytes(router, passage->packet))
        return;
    state->sending &= (uint8_t)~bit(port);
    lone_let_go(router, passage->packet);
}

static void show_reception_beat(struct lone_router *router, unsigned fifo,
                                struct output_pins *outputs)
{
    const struct lone_state *state = &router->state;
    packet_handle packet = state->received[fifo].head;
    if (state->network.pool.cargo[packet].shows_from > state->network.now)
        return;
    size_t beat_bytes = lone_beat_bytes(router);
    size_t taken = state->received_bytes[fifo];
    memcpy(outputs->receive_data + fifo * beat_bytes, router->bodies[packet].bytes + taken,
           beat_bytes);
    outputs->receive_valid |= (uint16_t)bit(fifo);
    if (taken + beat_bytes == lone_packet_bytes(router, packet))
        outputs->receive_last |= (uint16_t)bit(fifo);
}

/* SPEC I2. What a FIFO holds only grows as a packet ends, so one that is partly taken stays ready.
 */
static uint16_t ready_fifos(const struct lone_router *router)
{
    const uint8_t *held = router->state.network.injectors[LONE_NODE].held;
    unsigned ready = 0;
    for (int fifo = 0; fifo <= router->settings.hardware.inject_fifos; fifo++)
        ready |= (unsigned)(held[fifo] <= MAX_HELD_WHILE_READY) << fifo;
    return (uint16_t)ready;
}

void lone_show_beats(struct lone_router *router, struct output_pins *outputs)
{
    struct lone_state *state = &router->state;
    for (uint64_t ports = state->sending; ports;)
        show_link_beat(router, take_lowest(&ports), outputs);
    for (uint64_t fifos = state->receiving; fifos;)
        show_reception_beat(router, take_lowest(&fifos), outputs);
    state->receive_valid = outputs->receive_valid;
    state->inject_ready = outputs->inject_ready = ready_fifos(router);
}
