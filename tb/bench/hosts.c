#include "tb/bench/hosts.h"

#include <stdlib.h>
#include <string.h>

#include "model/common/registers.h"
#include "model/router/model.h"
#include "util/fail.h"

struct sender {
    uint64_t id;
    int sent; /* bytes */
    int length;
    uint8_t bytes[MAX_PACKET_BYTES];
};

struct host {
    unsigned partway; /* FIFOs with a packet begun */
    struct sender senders[MAX_INJECT_PORTS];
};

size_t hosts_node_bytes(void)
{
    return sizeof(struct host);
}

torus_status hosts_init(struct hosts *hosts)
{
    hosts->nodes =
        calloc((size_t)workload_boundary(hosts->workload)->own.count, sizeof *hosts->nodes);
    return hosts->nodes ? TORUS_OK : out_of_memory();
}

void hosts_release(struct hosts *hosts)
{
    free(hosts->nodes);
}

static struct host *host_at(const struct hosts *hosts, int node)
{
    return &hosts->nodes[node - workload_boundary(hosts->workload)->own.first];
}

static void begin_packet(struct host *host, int fifo, const struct packet *packet)
{
    struct sender *sender = &host->senders[fifo];
    sender->id = packet->id;
    sender->sent = 0;
    sender->length = packet->header.chunks * CHUNK_BYTES;
    packet_write_whole(packet, &packet->header, sender->bytes);
    host->partway |= 1U << fifo;
}

static torus_status begin_packets(struct hosts *hosts, int node, int64_t cycle, unsigned ready)
{
    struct host *host = host_at(hosts, node);
    struct packet packet;
    int fifo;
    while (workload_take(hosts->workload, node, cycle, ready & ~host->partway, &packet, &fifo)) {
        begin_packet(host, fifo, &packet);
        TRY(checkers_begin_injection(hosts->checkers, fifo, &packet, cycle));
    }
    return TORUS_OK;
}

static void follow_model(struct hosts *hosts, int node)
{
    struct host *host = host_at(hosts, node);
    for (int fifo = 0; fifo <= hosts->settings->network.hardware.inject_fifos; fifo++) {
        const struct packet *packet = model_injecting(hosts->model, node, fifo);
        if (packet && !(host->partway >> fifo & 1))
            begin_packet(host, fifo, packet);
    }
}

static void send_beats(struct hosts *hosts, int node, int64_t cycle, unsigned ready,
                       struct input_pins *inputs)
{
    struct host *host = host_at(hosts, node);
    int beat = hosts->settings->network.hardware.link_bytes;
    inputs->inject_valid = 0;
    for (unsigned fifos = host->partway; fifos; fifos &= fifos - 1) {
        int fifo = __builtin_ctz(fifos);
        struct sender *sender = &host->senders[fifo];
        if (sender->sent > 0 && !workload_sends(hosts->workload, node, fifo, cycle))
            continue;
        inputs->inject_valid |= (uint16_t)(1U << fifo);
        memcpy(inputs->inject_data + fifo * beat, sender->bytes + sender->sent, (size_t)beat);
        if (!(ready >> fifo & 1))
            continue;
        if (hosts->checkers)
            checkers_inject_beat(hosts->checkers, sender->id, cycle);
        sender->sent += beat;
        if (sender->sent == sender->length)
            host->partway &= ~(1U << fifo);
    }
}

torus_status hosts_drive(struct hosts *hosts, int node, int64_t cycle,
                         const struct output_pins *outputs, struct input_pins *inputs)
{
    if (hosts->model)
        follow_model(hosts, node);
    else
        TRY(begin_packets(hosts, node, cycle, outputs->inject_ready));
    send_beats(hosts, node, cycle, outputs->inject_ready, inputs);
    inputs->receive_ready = 0;
    for (int fifo = 0; fifo <= hosts->settings->network.hardware.receive_fifos; fifo++)
        if (workload_receives(hosts->workload, node, fifo, cycle))
            inputs->receive_ready |= (uint16_t)(1U << fifo);
    inputs->reg_read = 1;
    inputs->reg_address = polled_register(node, cycle);
    return TORUS_OK;
}
