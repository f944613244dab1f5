/* What neighbours and senders put on a lone router's pins, as events for the scheduler. */
#include "crossing.h"
#include "lone_parts.h"

/* It is present two cycles after the beat that has just been taken (SPEC L3, I3). */
static void join_queue(struct lone_router *router, unsigned source, unsigned vc,
                       packet_handle packet)
{
    struct network *network = &router->state.network;
    lone_hold(router, packet);
    list_append(&network->pool,
                &queue_of(&network->rules, &network->routers[LONE_NODE], source, vc)->packets,
                packet);
    lone_descriptor(router, packet)->stamp = network->now - 1;
    announce_arrival(network, LONE_NODE, source, vc);
}

/* SPEC L3, H5 */
static void store_arrival(struct lone_router *router, unsigned input, packet_handle packet)
{
    const struct rules *rules = &router->state.network.rules;
    const struct header *header = &lone_descriptor(router, packet)->header;
    if (!vc_exists(rules, header->vc))
        return;
    uint8_t *charged = &router->state.charged[input][header->vc];
    int tokens = router->settings.hardware.buffer_tokens - *charged;
    if (tokens < MAX_CHUNKS) {
        lone_violation(router,
                       "input %s: a packet came on %s, which needs %d tokens and had %d (SPEC %s)\n"
                       "  Have the neighbour count its tokens from buffer_tokens = %d, and wait "
                       "for refunds.",
                       port_name((int)input), vc_label(header->vc).text, MAX_CHUNKS, tokens,
                       is_bubble_vc(rules, header->vc) ? "T1" : "T4",
                       router->settings.hardware.buffer_tokens);
        return;
    }
    *charged += tokens_charged(rules, header->vc, header->chunks);
    join_queue(router, input, header->vc, packet);
}

/* SPEC H4, G3 */
static void end_header(struct lone_router *router, unsigned source, packet_handle handle)
{
    struct descriptor *packet = lone_descriptor(router, handle);
    *packet = (struct descriptor){.header = header_read(router->bodies[handle].bytes)};
    admit_packet(&router->state.network, LONE_NODE, source, packet);
    router->state.status.errors |= packet->flags;
    if (is_port(source))
        store_arrival(router, source, handle);
}

static void end_packet(struct lone_router *router, unsigned source, packet_handle packet)
{
    if (!is_port(source)) {
        router->state.network.injectors[LONE_NODE].held[source - PORTS] +=
            lone_descriptor(router, packet)->header.chunks;
        join_queue(router, source, 0, packet);
    }
    router->state.partly_taken &= (uint16_t)~bit(source);
    lone_let_go(router, packet);
}

static void take_beat(struct lone_router *router, unsigned source, const uint8_t *beat)
{
    struct lone_state *state = &router->state;
    struct passage *passage = &state->entering[source];
    if (!(state->partly_taken & bit(source))) {
        *passage = (struct passage){.packet = pool_take(&state->network.pool)};
        router->bodies[passage->packet].users = 1;
        state->partly_taken |= (uint16_t)bit(source);
    }
    bool had_header = passage->done >= HEADER_BYTES;
    memcpy(router->bodies[passage->packet].bytes + passage->done, beat, lone_beat_bytes(router));
    passage->done += lone_beat_bytes(router);
    if (passage->done < HEADER_BYTES)
        return;
    if (!had_header)
        end_header(router, source, passage->packet);
    if (passage->done == lone_packet_bytes(router, passage->packet))
        end_packet(router, source, passage->packet);
}

void lone_take_beats(struct lone_router *router, const struct input_pins *inputs)
{
    struct lone_state *state = &router->state;
    size_t beat_bytes = lone_beat_bytes(router);
    uint64_t all_ports = bit(PORTS) - 1;
    if (state->partly_taken & all_ports & ~(uint64_t)inputs->link_valid) /* SPEC L2 */
        state->status.errors |= FLAG_FRAMING;
    for (uint64_t ports = (state->partly_taken | inputs->link_valid) & all_ports; ports;) {
        unsigned port = take_lowest(&ports);
        take_beat(router, port, inputs->link_data + port * beat_bytes);
    }
    for (uint64_t fifos = inputs->inject_valid & state->inject_ready; fifos;) {
        unsigned fifo = take_lowest(&fifos);
        take_beat(router, PORTS + fifo, inputs->inject_data + fifo * beat_bytes);
    }
}

/* SPEC S4 */
void lone_take_guard_flags(struct lone_router *router, const struct input_pins *inputs)
{
    struct network *network = &router->state.network;
    unsigned changes = network->guard.watches[LONE_NODE].held ^ inputs->link_guard;
    for (int port = 0; changes && port < PORTS; port++)
        if (pin_pair(changes, port))
            guard_hold(network, network->now, LONE_NODE, (unsigned)port,
                       pin_pair(inputs->link_guard, port));
}

/* SPEC T6 */
static void take_refund(struct lone_router *router, unsigned port, unsigned vc, int tokens)
{
    struct network *network = &router->state.network;
    int owed = 0;
    if (vc_exists(&network->rules, vc))
        owed = router->settings.hardware.buffer_tokens -
               (int)tokens_of(&network->rules, &network->routers[LONE_NODE], port, vc);
    if (tokens <= owed)
        return_tokens(network, LONE_NODE, port, vc, tokens);
    else
        lone_violation(router,
                       "port %s: a refund of %d came for VC %u, which was owed %d (SPEC T6)\n"
                       "  Have the neighbour refund what a packet was charged, once, on its VC.",
                       port_name((int)port), tokens, vc, owed);
}

void lone_take_refunds(struct lone_router *router, const struct input_pins *inputs)
{
    for (unsigned port = 0; port < PORTS; port++) {
        uint8_t refund = inputs->link_refund[port];
        if (pin_byte_value(refund) > 0)
            take_refund(router, port, (unsigned)pin_byte_vc(refund), pin_byte_value(refund));
    }
}
