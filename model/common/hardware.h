/* The router's parameters and the constants of its specification. */
#ifndef TORUS_COMMON_HARDWARE_H
#define TORUS_COMMON_HARDWARE_H

#include <stdbool.h>
#include <stdint.h>

/* The cycle of something that is not going to happen. */
#define NEVER INT64_MAX

enum {
    DIMENSIONS = 3,
    PORTS = 6,
    CHUNK_BYTES = 32,
    HEADER_BYTES = 8,
    MAX_CHUNKS = 8,
    FIFO_TOKENS = 32,
    ESCAPE_VC = 2,
    PRIORITY_VC = 3,
    MAX_LINK_BYTES = 32,
    MAX_VCS = 10,
    MAX_INJECT_PORTS = 9, /* both counts include the priority FIFO */
    MAX_RECEIVE_PORTS = 7,
    MAX_SOURCES = PORTS + MAX_INJECT_PORTS
};

struct hardware {
    int link_bytes;
    int dynamic_vcs;
    int buffer_tokens;
    int inject_fifos; /* without the priority FIFO, so also that FIFO's number */
    int receive_fifos;
    int transfers;
    int counters;
};

/* VC numbers are below this; with fewer than two dynamic VCs not all exist (SPEC P3). */
static inline int hardware_vc_numbers(const struct hardware *hardware)
{
    return hardware->dynamic_vcs < 2 ? 4 : hardware->dynamic_vcs + 2;
}

static inline bool vc_is_bubble(int vc)
{
    return vc == ESCAPE_VC || vc == PRIORITY_VC;
}

static inline bool hardware_has_vc(const struct hardware *hardware, int vc)
{
    return vc_is_bubble(vc) || (vc < ESCAPE_VC ? vc : vc - 2) < hardware->dynamic_vcs;
}

static inline int hardware_beats(const struct hardware *hardware, int chunks)
{
    return chunks * CHUNK_BYTES / hardware->link_bytes;
}

static inline int hardware_header_beats(const struct hardware *hardware)
{
    return hardware->link_bytes < HEADER_BYTES ? HEADER_BYTES / hardware->link_bytes : 1;
}

/* The room of all of a router's buffers and FIFOs. */
static inline int hardware_tokens(const struct hardware *hardware)
{
    return PORTS * (hardware->dynamic_vcs + 2) * hardware->buffer_tokens +
           (hardware->inject_fifos + hardware->receive_fifos + 2) * FIFO_TOKENS;
}

/* SPEC Z1 */
static inline int hardware_hop_cycles(const struct hardware *hardware, int link_delay)
{
    return 3 + hardware_header_beats(hardware) + link_delay;
}

#endif
