/* The workload at the pins: what each node's host drives into the FIFOs and the register bus. */
#ifndef TORUS_TB_BENCH_HOSTS_H
#define TORUS_TB_BENCH_HOSTS_H

#include "model/common/settings.h"
#include "tb/check/checkers.h"

struct model;

struct hosts {
    const struct settings *settings;
    struct workload *workload;
    struct checkers *checkers; /* told of every packet sent */
    const struct model *model; /* in place of checkers: the hosts send what the model's do */

    struct span own;
    uint16_t *partway;      /* by node: the FIFOs with a packet begun */
    struct sender *senders; /* by FIFO first, so that those that do not exist take no pages */
};

size_t hosts_node_bytes(void);

/* Fill in the first four fields first. */
torus_status hosts_init(struct hosts *hosts);
void hosts_release(struct hosts *hosts);

/* Only saves time, if it is called a few nodes ahead of hosts_drive and checkers_watch. */
void hosts_prefetch(const struct hosts *hosts, int node, const struct output_pins *outputs);

/* Answers a router's outputs with the host's half of its inputs in the same cycle. Data without
 * `valid` keeps whatever it held, so a router that looks at it is found out. */
torus_status hosts_drive(struct hosts *hosts, int node, int64_t cycle,
                         const struct output_pins *outputs, struct input_pins *inputs);

#endif
