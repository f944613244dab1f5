/* The router's parameters and the constants of its specification. */
#ifndef TORUS_COMMON_HARDWARE_H
#define TORUS_COMMON_HARDWARE_H

#include <stdbool.h>
#include <stdint.h>

#include "torus/port_table.h"

/* The cycle of something that is not going to happen. */
#define NEVER INT64_MAX

enum {
    DIMENSIONS = 3,
    PORTS = 6,
    CHUNK_BYTES = 32,
    HEADER_BYTES = 8,
    PACKET_OVERHEAD = 16, /* the header, and as much again for software */
    MAX_CHUNKS = 8,       /* that a header can name */
    MAX_BUFFER_TOKENS = 128,
    REPLAY_TOKENS = 32,
    ESCAPE_VC = 2,
    PRIORITY_VC = 3,
    MAX_LINK_BYTES = 32,
    MAX_VCS = 10,
    MAX_INJECT_PORTS = 9, /* both counts include the priority FIFO */
    MAX_RECEIVE_PORTS = 13,
    MAX_SOURCES = PORTS + MAX_INJECT_PORTS
};

/* The bytes of a message that fit into a packet of that size. */
static inline int payload_bytes(int chunks)
{
    return chunks * CHUNK_BYTES - PACKET_OVERHEAD;
}

/* SPEC V1 to V5. The values are those of the parameter VcPolicy. */
enum vc_policy {
    POLICY_ANY,
    POLICY_OODET,
    POLICY_DBBM,
    POLICY_IODET,
    POLICY_XORDET,
    POLICY_XORADAP,
    POLICY_VOQSW,
    POLICY_VOQNET
};

enum pipeline { PIPELINE_DEEP, PIPELINE_SHORT };
enum arbitration { ARBITRATION_BACKLOG, ARBITRATION_OLDEST };

/* SPEC E1, E2 */
enum { AGE_STEP_PACKETS = 8, AGE_CLOCK_STEPS = 256, MAX_AGE = 63 };

struct hardware {
    int link_bytes;
    int dynamic_vcs;
    int buffer_tokens;
    int inject_fifos; /* without the priority FIFO, so also that FIFO's number */
    int receive_fifos;
    int transfers;
    int counters;
    int reliable;
    int deposit;
    int zones;
    int guard;
    int vc_policy;
    int vc_groups; /* 1 but for xoradap */
    int dimensions;
    int max_chunks; /* M: a full packet */
    int fifo_tokens;
    int priority;
    int pipeline;
    int arbitration;
};

/* The ports below this have logic (SPEC U1). */
static inline int hardware_ports(const struct hardware *hardware)
{
    return 2 * hardware->dimensions;
}

static inline bool hardware_is_short(const struct hardware *hardware)
{
    return hardware->pipeline == PIPELINE_SHORT;
}

static inline bool hardware_has_ages(const struct hardware *hardware)
{
    return hardware->arbitration == ARBITRATION_OLDEST;
}

/* SPEC V3 */
static inline bool hardware_routes_in_order(const struct hardware *hardware)
{
    return hardware->vc_policy != POLICY_ANY && hardware->vc_policy != POLICY_XORADAP;
}

/* VC numbers are below this; with fewer than two dynamic VCs not all exist (SPEC P3). */
static inline int hardware_vc_numbers(const struct hardware *hardware)
{
    return TORUS_VC_NUMBERS(hardware->dynamic_vcs);
}

/* One of the D VCs of SPEC P3, which a policy may make bubble VCs. */
static inline bool vc_is_dynamic(int vc)
{
    return vc != ESCAPE_VC && vc != PRIORITY_VC;
}

/* The number of the dynamic VC that is `index` in their order, and back. */
static inline int dynamic_vc_number(int index)
{
    return index < ESCAPE_VC ? index : index + 2;
}

static inline int dynamic_vc_index(int vc)
{
    return vc < ESCAPE_VC ? vc : vc - 2;
}

static inline bool hardware_has_vc(const struct hardware *hardware, int vc)
{
    if (vc == PRIORITY_VC)
        return hardware->priority;
    return vc == ESCAPE_VC || dynamic_vc_index(vc) < hardware->dynamic_vcs;
}

static inline bool hardware_vc_is_bubble(const struct hardware *hardware, int vc)
{
    return !vc_is_dynamic(vc) || hardware_routes_in_order(hardware);
}

/* SPEC T3, T4 */
static inline int hardware_charge(const struct hardware *hardware, int vc, int chunks)
{
    return hardware_vc_is_bubble(hardware, vc) ? hardware->max_chunks : chunks;
}

static inline int hardware_beats(const struct hardware *hardware, int chunks)
{
    return chunks * CHUNK_BYTES / hardware->link_bytes;
}

static inline int hardware_full_beats(const struct hardware *hardware)
{
    return hardware_beats(hardware, hardware->max_chunks);
}

/* In cycles (SPEC E1). */
static inline int hardware_age_step(const struct hardware *hardware)
{
    return AGE_STEP_PACKETS * hardware_full_beats(hardware);
}

static inline int hardware_header_beats(const struct hardware *hardware)
{
    return hardware->link_bytes < HEADER_BYTES ? HEADER_BYTES / hardware->link_bytes : 1;
}

/* E, G and A of the reliable link. A direct link has none of them. */
static inline int hardware_trailer_beats(const struct hardware *hardware)
{
    return hardware->reliable ? (hardware->link_bytes + 3) / hardware->link_bytes : 0;
}

static inline int hardware_gap_beats(const struct hardware *hardware)
{
    return hardware->reliable ? 2 / hardware->link_bytes : 0;
}

static inline int hardware_ack_beats(const struct hardware *hardware)
{
    int bytes = hardware_vc_numbers(hardware) + 4;
    return hardware->reliable ? (bytes + hardware->link_bytes - 1) / hardware->link_bytes : 0;
}

/* P: what a full packet costs a link that is busy both ways. */
static inline int hardware_full_packet_cycles(const struct hardware *hardware)
{
    return hardware_full_beats(hardware) + hardware_trailer_beats(hardware) +
           hardware_gap_beats(hardware) + hardware_ack_beats(hardware);
}

/* The room of all of a router's buffers and FIFOs. */
static inline int hardware_tokens(const struct hardware *hardware)
{
    return PORTS * (hardware->dynamic_vcs + 2) * hardware->buffer_tokens +
           (hardware->inject_fifos + hardware->receive_fifos + 2) * hardware->fifo_tokens;
}

/* From a header's last beat until its packet is present (SPEC L3, Q1). */
static inline int hardware_present_delay(const struct hardware *hardware)
{
    return hardware_is_short(hardware) ? 1 : 2;
}

/* From the choose stage to the start (SPEC A1, Q2). */
static inline int hardware_start_delay(const struct hardware *hardware)
{
    return hardware_is_short(hardware) ? 0 : 2;
}

/* The fewest cycles from the start of a packet to the next start from its queue (SPEC A3, Q3). */
static inline int hardware_start_spacing(const struct hardware *hardware, int chunks)
{
    int beats = hardware_beats(hardware, chunks);
    return beats > hardware_start_delay(hardware) ? beats : hardware_start_delay(hardware) + 1;
}

/* SPEC Z1, K16, Q6 */
static inline int hardware_hop_cycles(const struct hardware *hardware, int link_delay)
{
    int in_router = hardware->reliable ? 6 : hardware_is_short(hardware) ? 0 : 3;
    return in_router + hardware_header_beats(hardware) + link_delay;
}

#endif
