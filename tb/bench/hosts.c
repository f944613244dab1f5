#include "tb/bench/hosts.h"

#include <stdlib.h>
#include <string.h>

#include "model/common/registers.h"
#include "model/router/model.h"
#include "util/arena.h"
#include "util/bits.h"
#include "util/fail.h"

struct sender {
    struct packet_contents packet;
    size_t sent; /* bytes */
};

size_t hosts_node_bytes(void)
{
    return sizeof(uint16_t) + MAX_INJECT_PORTS * sizeof(struct sender);
}

torus_status hosts_init(struct hosts *hosts)
{
    hosts->own = workload_boundary(hosts->workload)->own;
    ALLOCATE(hosts->partway, hosts->own.count);
    ALLOCATE(hosts->senders, MAX_INJECT_PORTS * hosts->own.count);
    return TORUS_OK;
}

void hosts_release(struct hosts *hosts)
{
    free(hosts->senders);
    free(hosts->partway);
}

static uint16_t *partway_at(const struct hosts *hosts, int node)
{
    return &hosts->partway[node - hosts->own.first];
}

static struct sender *sender_at(const struct hosts *hosts, int node, int fifo)
{
    return &hosts->senders[fifo * hosts->own.count + node - hosts->own.first];
}

void hosts_prefetch(const struct hosts *hosts, int node, const struct output_pins *outputs)
{
    for (uint64_t fifos = *partway_at(hosts, node); fifos;)
        prefetch(sender_at(hosts, node, (int)take_lowest(&fifos)), sizeof(struct sender));
    if (hosts->checkers)
        checkers_prefetch(hosts->checkers, node, outputs);
}

static void begin_packet(struct hosts *hosts, int node, int fifo, const struct packet *packet)
{
    *sender_at(hosts, node, fifo) =
        (struct sender){packet_contents(packet, packet->header), .sent = 0};
    *partway_at(hosts, node) |= (uint16_t)(1U << fifo);
}

static torus_status begin_packets(struct hosts *hosts, int node, int64_t cycle, unsigned ready)
{
    uint16_t *partway = partway_at(hosts, node);
    struct packet packet;
    int fifo;
    while (
        workload_take(hosts->workload, node, cycle, ready & ~(unsigned)*partway, &packet, &fifo)) {
        begin_packet(hosts, node, fifo, &packet);
        TRY(checkers_begin_injection(hosts->checkers, fifo, &packet, cycle));
    }
    return TORUS_OK;
}

static void follow_model(struct hosts *hosts, int node)
{
    uint16_t *partway = partway_at(hosts, node);
    for (int fifo = 0; fifo <= hosts->settings->network.hardware.inject_fifos; fifo++) {
        const struct packet *packet = model_injecting(hosts->model, node, fifo);
        if (packet && !(*partway >> fifo & 1))
            begin_packet(hosts, node, fifo, packet);
    }
}

static void send_beats(struct hosts *hosts, int node, int64_t cycle, unsigned ready,
                       struct input_pins *inputs)
{
    uint16_t *partway = partway_at(hosts, node);
    size_t beat = (size_t)hosts->settings->network.hardware.link_bytes;
    inputs->inject_valid = 0;
    for (unsigned fifos = *partway; fifos; fifos &= fifos - 1) {
        int fifo = __builtin_ctz(fifos);
        struct sender *sender = sender_at(hosts, node, fifo);
        if (sender->sent > 0 && !workload_sends(hosts->workload, node, fifo, cycle))
            continue;
        inputs->inject_valid |= (uint16_t)(1U << fifo);
        packet_write_beats(&sender->packet, sender->sent, beat,
                           inputs->inject_data + (size_t)fifo * beat);
        if (!(ready >> fifo & 1))
            continue;
        if (hosts->checkers)
            checkers_inject_beat(hosts->checkers, sender->packet.id, cycle);
        sender->sent += beat;
        if (sender->sent == (size_t)sender->packet.header.chunks * CHUNK_BYTES)
            *partway &= (uint16_t) ~(1U << fifo);
    }
}

static bool receives(struct hosts *hosts, int node, int fifo, int64_t cycle,
                     const struct output_pins *outputs)
{
    bool is_on_duty = workload_receives(hosts->workload, node, fifo, cycle);
    if (hosts->settings->traffic.receive_overhead == 0 ||
        !((outputs->receive_valid & outputs->receive_last) >> fifo & 1))
        return is_on_duty;
    return cycle == (is_on_duty ? workload_book_last_beat(hosts->workload, node, fifo, cycle)
                                : workload_booked_last_beat(hosts->workload, node, fifo));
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
        if (receives(hosts, node, fifo, cycle, outputs))
            inputs->receive_ready |= (uint16_t)(1U << fifo);
    inputs->reg_read = 1;
    inputs->reg_address = polled_register(node, cycle);
    return TORUS_OK;
}
