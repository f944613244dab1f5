/* The latest headers that have passed a router's pins, for a failure's report. */
#ifndef TORUS_TB_MONITOR_PACKET_LOG_H
#define TORUS_TB_MONITOR_PACKET_LOG_H

#include <stdio.h>

#include "model/common/packet.h"
#include "model/common/pins.h"

enum way { WAY_INPUT, WAY_INJECTION, WAY_OUTPUT, WAY_RECEPTION, WAYS };

struct logged_packet {
    int64_t cycle; /* of its first beat */
    enum way way;
    int element; /* a port or a FIFO */
    uint8_t header[HEADER_BYTES];
};

enum { LOGGED_PACKETS = 12 };

/* Starts as zeros. */
struct packet_log {
    struct passing_packet {
        struct logged_packet packet;
        int64_t last_cycle;
        int bytes; /* so far; 0 between packets */
    } passing[WAYS][MAX_RECEIVE_PORTS];
    struct logged_packet latest[LOGGED_PACKETS]; /* a ring */
    int64_t count;
    int64_t departures; /* by a link or a reception FIFO */
};

void packet_log_watch(struct packet_log *log, const struct hardware *hardware, int64_t cycle,
                      const struct input_pins *inputs, const struct output_pins *outputs);

/* An injected packet whose sender has paused for long, or NULL. */
const struct passing_packet *packet_log_abandoned(const struct packet_log *log, int64_t cycle);

/* An indented table. */
void packet_log_write(const struct packet_log *log, FILE *text);

#endif
