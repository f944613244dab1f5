/* A neighbour on a direct link. */
#include <sys/param.h>

#include "tb/node/bfm_parts.h"

enum { MOST_REFUNDED = 15 };

/* The neighbour owes a packet's tokens as soon as it has seen the header. */
static void receive(struct bfm *bfm, int port, const struct output_pins *outputs)
{
    struct neighbor *neighbor = &bfm->neighbors[port];
    struct transmission *packet = &neighbor->from_router;
    uint8_t refund = outputs->link_refund[port];
    neighbor->spent[pin_byte_vc(refund)] -= pin_byte_value(refund);
    if (!(outputs->link_valid >> port & 1))
        return;
    bool was_in_header = packet->done < HEADER_BYTES;
    bfm_take_beat(bfm, port, outputs);
    if (packet->done < HEADER_BYTES)
        return;
    if (was_in_header)
        bfm_charge(bfm, packet->bytes, neighbor->owed);
    if (packet->done == header_read(packet->bytes).chunks * CHUNK_BYTES)
        packet->done = 0;
}

/* A refund of no tokens may name any VC. */
static uint8_t draw_refund(struct bfm *bfm, int port)
{
    int *owed = bfm->neighbors[port].owed;
    int vc = below(bfm, hardware_vc_numbers(&bfm->hardware));
    int most = MIN(owed[vc], MOST_REFUNDED);
    if (most == 0 || !chance(bfm, bfm->phase.refunds[port]))
        return pin_byte(below(bfm, 16), 0);
    int tokens = draw_refunded(bfm, most);
    owed[vc] -= tokens;
    return pin_byte(vc, tokens);
}

static void send(struct bfm *bfm, int port, struct input_pins *inputs)
{
    struct transmission *packet = &bfm->to_router[port];
    if (!is_under_way(packet)) {
        if (!bfm_begin_packet(bfm, port))
            return;
        bfm_charge(bfm, packet->bytes, bfm->neighbors[port].spent);
        bfm_note_packet(bfm, port, "");
    }
    bfm_put_beat(bfm, port, inputs);
    if (packet->done == 0 || !chance(bfm, bfm->phase.missing_beats))
        inputs->link_valid |= (uint8_t)(1 << port);
    packet->done += bfm->hardware.link_bytes;
}

void bfm_drive_direct_link(struct bfm *bfm, int port, const struct output_pins *outputs,
                           struct input_pins *inputs)
{
    receive(bfm, port, outputs);
    send(bfm, port, inputs);
    inputs->link_refund[port] = draw_refund(bfm, port);
    inputs->link_guard |= (uint16_t)(pin_pair(bfm->guard_flags, port) << 2 * port);
    inputs->link_start |= (uint16_t)(below(bfm, 4) << 2 * port); /* ignored (SPEC N1) */
}
