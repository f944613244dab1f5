#include "tb/monitor/packet_log.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>

#include "util/bits.h"

/* The pins of one way in one cycle. */
struct beats {
    unsigned taken;         /* by element */
    const uint16_t *starts; /* NULL but on reliable links, where not every frame is a packet */
    const uint8_t *data;
};

static void take_beat(struct packet_log *log, struct logged_packet here, int width,
                      struct beats beats)
{
    struct passing_packet *passing = &log->passing[here.way][here.element];
    unsigned start = beats.starts ? pin_pair(*beats.starts, here.element) : START_NONE;
    if (start != START_NONE)
        passing->bytes = 0;
    if (passing->bytes == 0 && beats.starts && start != START_PACKET)
        return;
    if (passing->bytes == 0)
        passing->packet = here;
    if (passing->bytes < HEADER_BYTES)
        memcpy(passing->packet.header + passing->bytes, beats.data + here.element * width,
               (size_t)MIN(width, HEADER_BYTES));
    passing->last_cycle = here.cycle;
    passing->bytes += width;
    if (passing->bytes == MAX(width, HEADER_BYTES)) {
        log->latest[log->count++ % LOGGED_PACKETS] = passing->packet;
        log->departures += here.way >= WAY_OUTPUT;
    }
    if (passing->bytes == header_read(passing->packet.header).chunks * CHUNK_BYTES)
        passing->bytes = 0;
}

void packet_log_watch(struct packet_log *log, const struct hardware *hardware, int64_t cycle,
                      const struct input_pins *inputs, const struct output_pins *outputs)
{
    struct beats ways[WAYS] = {
        {inputs->link_valid, hardware->reliable ? &inputs->link_start : NULL, inputs->link_data},
        {inputs->inject_valid & outputs->inject_ready, NULL, inputs->inject_data},
        {outputs->link_valid, hardware->reliable ? &outputs->link_start : NULL, outputs->link_data},
        {outputs->receive_valid & inputs->receive_ready, NULL, outputs->receive_data}};
    for (int port = 0; port < PORTS; port++) /* SPEC L2: a missing beat is taken all the same */
        ways[WAY_INPUT].taken |= (unsigned)(log->passing[WAY_INPUT][port].bytes > 0) << port;
    for (enum way way = 0; way < WAYS; way++)
        for (uint64_t taken = ways[way].taken; taken;)
            take_beat(log, (struct logged_packet){cycle, way, .element = (int)take_lowest(&taken)},
                      hardware->link_bytes, ways[way]);
}

const struct passing_packet *packet_log_abandoned(const struct packet_log *log, int64_t cycle)
{
    enum { LONG_PAUSE = 20 };
    for (int fifo = 0; fifo < MAX_INJECT_PORTS; fifo++) {
        const struct passing_packet *passing = &log->passing[WAY_INJECTION][fifo];
        if (passing->bytes > 0 && cycle - passing->last_cycle > LONG_PAUSE)
            return passing;
    }
    return NULL;
}

static struct label passage_label(const struct logged_packet *packet)
{
    switch (packet->way) {
    case WAY_INPUT:
        return label_of("arrives at input %s", port_name(packet->element));
    case WAY_INJECTION:
        return label_of("goes into injection FIFO %d", packet->element);
    case WAY_OUTPUT:
        return label_of("leaves by %s", port_name(packet->element));
    default:
        return label_of("comes out of reception FIFO %d", packet->element);
    }
}

static int by_cycle(const void *left, const void *right)
{
    const struct logged_packet *a = left;
    const struct logged_packet *b = right;
    if (a->cycle != b->cycle)
        return a->cycle < b->cycle ? -1 : 1;
    return a->way != b->way ? (int)a->way - (int)b->way : a->element - b->element;
}

void packet_log_write(const struct packet_log *log, FILE *text)
{
    struct logged_packet packets[LOGGED_PACKETS];
    size_t count = (size_t)MIN(log->count, LOGGED_PACKETS);
    memcpy(packets, log->latest, sizeof packets);
    qsort(packets, count, sizeof *packets, by_cycle);
    fputs(count > 0 ? "  cycle     first beats of the latest packets\n"
                    : "  No packet has passed since the reset.\n",
          text);
    for (const struct logged_packet *packet = packets; packet < packets + count; packet++) {
        struct header header = header_read(packet->header);
        fprintf(text, "  %-9" PRId64 " %s: for %s, %d chunk%s, VC %d, hints %s, %s\n",
                packet->cycle, passage_label(packet).text, place_label(header_place(&header)).text,
                header.chunks, header.chunks == 1 ? "" : "s", header.vc,
                hints_label(header.hints).text, header.dynamic ? "adaptive" : "deterministic");
    }
}
