/* The packets of the neighbours and the host. */
#include <string.h>
#include <sys/param.h>

#include "tb/node/bfm_parts.h"

enum { MESH_BYTE = 3, CHECKED_HEADER_BYTES = 6 };

/* Gives the header a way out of `port`, unless SPEC H4 forbids it. Some turn back anyway, or take a
 * mesh for a ring. */
static void head_for(struct bfm *bfm, int source, int port, struct header *header)
{
    int dimension = port / 2;
    int own = bfm_boot_byte(bfm, REG_PLACE, dimension);
    int size = bfm_boot_byte(bfm, REG_LIMITS, dimension) + 1;
    bool mesh = bfm_boot_byte(bfm, REG_LIMITS, MESH_BYTE) >> dimension & 1;
    int farthest = port % 2 ? own : size - 1 - own;
    if (!mesh || chance(bfm, bfm->phase.malformed))
        farthest = size - 1;
    bool turns_back = port == source && !chance(bfm, bfm->phase.malformed);
    if (turns_back || farthest == 0 || header->destination[dimension] != own)
        return;
    int hops = chance(bfm, 30) ? 1 : 1 + below(bfm, farthest);
    header->destination[dimension] = (uint8_t)((own + (port % 2 ? size - hops : hops)) % size);
    header->hints |= (uint8_t)(1 << port);
}

static void draw_route(struct bfm *bfm, int source, struct header *header)
{
    const struct phase *phase = &bfm->phase;
    for (int dimension = 0; dimension < DIMENSIONS; dimension++)
        header->destination[dimension] = (uint8_t)bfm_boot_byte(bfm, REG_PLACE, dimension);
    if (chance(bfm, phase->crowding))
        head_for(bfm, source, phase->crowded_port, header);
    for (int tries = below(bfm, 4); tries > 0 && !(header->deposit && header->hints); tries--)
        head_for(bfm, source, below(bfm, hardware_ports(&bfm->hardware)), header);
    if (!header->deposit && chance(bfm, phase->diagonals))
        for (int dimension = 0; dimension < DIMENSIONS; dimension++)
            head_for(bfm, source, 2 * dimension + below(bfm, 2), header);
    if (source >= PORTS && chance(bfm, 50))
        header->hints = 0;
}

static struct header draw_header(struct bfm *bfm, int source)
{
    const struct hardware *hardware = &bfm->hardware;
    const struct phase *phase = &bfm->phase;
    struct header header = {.chunks = (uint8_t)(1 + below(bfm, phase->most_chunks))};
    header.deposit = chance(bfm, phase->deposits);
    header.group = chance(bfm, 50);
    draw_route(bfm, source, &header);

    int index = chance(bfm, phase->crowding / 2) ? phase->crowded_vc
                                                 : below(bfm, hardware->dynamic_vcs + 1);
    header.vc = (uint8_t)(index < hardware->dynamic_vcs ? dynamic_vc_number(index) : ESCAPE_VC);
    header.dynamic = !hardware_vc_is_bubble(hardware, header.vc) || chance(bfm, 40);
    if (source < PORTS ? chance(bfm, phase->priority) && hardware->priority
                       : source == PORTS + hardware->inject_fifos) {
        header.vc = PRIORITY_VC;
        header.dynamic = false;
    }
    if (chance(bfm, phase->malformed))
        header.vc = (uint8_t)below(bfm, 16);
    return header;
}

bool bfm_begin_packet(struct bfm *bfm, int source)
{
    if (bfm->unwritten || !chance(bfm, bfm->phase.sends[source]))
        return false;
    const struct hardware *hardware = &bfm->hardware;
    struct transmission *packet = &bfm->to_router[source];
    struct header header = draw_header(bfm, source);
    bfm_randomize(bfm, packet->bytes, HEADER_BYTES);
    header_write(&header, packet->bytes);
    if (hardware_has_ages(hardware) && chance(bfm, bfm->phase.young))
        packet->bytes[0] &= 7; /* so that ages tie, and injection can be the older */
    while (chance(bfm, bfm->phase.malformed)) {
        int bit = below(bfm, 8 * CHECKED_HEADER_BYTES);
        packet->bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    header = header_read(packet->bytes);
    if (source < PORTS && hardware_has_vc(hardware, header.vc) &&
        hardware->buffer_tokens - bfm->neighbors[source].spent[header.vc] < hardware->max_chunks)
        return false;
    packet->kind = START_PACKET;
    packet->done = 0;
    packet->length = header.chunks * CHUNK_BYTES;
    bfm_randomize(bfm, packet->bytes + HEADER_BYTES, (size_t)packet->length - HEADER_BYTES);
    return true;
}

void bfm_note_packet(struct bfm *bfm, int source, const char *remark)
{
    struct header header = header_read(bfm->to_router[source].bytes);
    const uint8_t *to = header.destination;
    struct label name;
    if (source < PORTS)
        snprintf(name.text, sizeof name.text, "input %s", port_name(source));
    else
        snprintf(name.text, sizeof name.text, "FIFO %d", source - PORTS);
    bfm_note(bfm, "%s: for (%d,%d,%d), %d chunk%s, hints %s, VC %d, %s%s%s", name.text, to[0],
             to[1], to[2], header.chunks, header.chunks == 1 ? "" : "s",
             hints_label(header.hints).text, header.vc,
             header.dynamic ? "adaptive" : "deterministic", header.deposit ? ", deposit" : "",
             remark);
}

void bfm_charge(const struct bfm *bfm, const uint8_t *packet, int tokens[MAX_VCS])
{
    struct header header = header_read(packet);
    if (hardware_has_vc(&bfm->hardware, header.vc))
        tokens[header.vc] += hardware_charge(&bfm->hardware, header.vc,
                                             MIN(header.chunks, bfm->hardware.max_chunks));
}

void bfm_put_beat(const struct bfm *bfm, int source, struct input_pins *inputs)
{
    int beat_bytes = bfm->hardware.link_bytes;
    const struct transmission *sent = &bfm->to_router[source];
    memcpy(source < PORTS ? inputs->link_data + source * beat_bytes
                          : inputs->inject_data + (source - PORTS) * beat_bytes,
           sent->bytes + sent->done, (size_t)beat_bytes);
}

void bfm_take_beat(struct bfm *bfm, int port, const struct output_pins *outputs)
{
    int beat_bytes = bfm->hardware.link_bytes;
    struct transmission *coming = &bfm->neighbors[port].from_router;
    memcpy(coming->bytes + coming->done, outputs->link_data + port * beat_bytes,
           (size_t)beat_bytes);
    coming->done += beat_bytes;
}
