#include "crossing.h"

/* The lower kinds are notices, by their lines. */
enum { NOTE_PACKET = LINE_PACKET_ENDS + MAX_CHUNKS, NOTE_ACK };

struct packet_note {
    struct descriptor descriptor;
    struct cargo cargo;
    uint16_t vc;
    uint8_t input;
    struct wreck wreck; /* left off unless it has one */
};

struct ack_note {
    struct ack ack;
    uint16_t slot;
    uint8_t port;
};

static void send_note(struct network *network, uint32_t neighbor, unsigned kind, const void *body,
                      size_t size)
{
    border_send(network->border, (int)(neighbor - FAR_NEIGHBOR), TO_MODEL, (int)kind, body, size);
}

void notify_far(struct network *network, unsigned line, struct notice notice)
{
    send_note(network, notice.node, line, &notice, sizeof notice);
}

void enqueue_far(struct network *network, uint32_t neighbor, unsigned input, unsigned vc,
                 packet_handle packet)
{
    struct pool *pool = &network->pool;
    struct packet_note note;
    note.descriptor = pool->descriptors[packet];
    note.cargo = pool->cargo[packet];
    note.vc = (uint16_t)vc;
    note.input = (uint8_t)input;
    if (pool_has_wreck(pool, packet)) {
        note.wreck = pool->wrecks[packet];
        send_note(network, neighbor, NOTE_PACKET, &note, sizeof note);
    } else {
        send_note(network, neighbor, NOTE_PACKET, &note, offsetof(struct packet_note, wreck));
    }
    pool_retire(pool, packet);
}

static void take_packet(struct network *network, uint32_t node, const struct packet_note *note)
{
    struct pool *pool = &network->pool;
    packet_handle packet = pool_take(pool);
    pool->descriptors[packet] = note->descriptor;
    pool->cargo[packet] = note->cargo;
    if (pool_has_wreck(pool, packet))
        pool->wrecks[packet] = note->wreck;
    append_packet(network, node, note->input, note->vc, packet);
}

void pass_ack(struct network *network, uint32_t neighbor, unsigned port, uint16_t slot,
              const struct ack *ack)
{
    if (is_far(neighbor))
        send_note(network, neighbor, NOTE_ACK, &(struct ack_note){*ack, slot, (uint8_t)port},
                  sizeof(struct ack_note));
    else
        *ack_in_slot(&network->links, neighbor, port, slot) = *ack;
}

/* Notes come after all of their cycle's own notices, so every line stays in order. */
void network_take_note(struct network *network, const struct note *note)
{
    uint32_t node = node_of(network, note->node);
    if (note->kind == NOTE_PACKET) {
        take_packet(network, node, note_body(note));
    } else if (note->kind == NOTE_ACK) {
        const struct ack_note *body = note_body(note);
        pass_ack(network, node, body->port, body->slot, &body->ack);
    } else {
        struct notice notice = *(const struct notice *)note_body(note);
        notice.node = node;
        delay_line_send(line_of(network, note->kind), notice);
    }
}
