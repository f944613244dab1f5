/* Random neighbours, hosts and boot software around one router, which keep to SPEC N3 and use all
 * the freedom that it leaves. They know the router by its pins alone. */
#ifndef TORUS_TESTS_SURROUNDINGS_H
#define TORUS_TESTS_SURROUNDINGS_H

#include <stddef.h>

#include "packet.h"
#include "pins.h"
#include "registers.h"

/* How busy and how awkward everyone is, for some hundred cycles. Chances are in %. */
struct weather {
    int sends[MAX_SOURCES]; /* the chance of a packet in a cycle without one */
    int refunds[PORTS];
    int receives[MAX_RECEIVE_PORTS];
    int pauses, spoils, breaks_off, deposits, priority, flag_changes;
    int crowded_port, crowding;
    int diagonals; /* packets with a way to go in every dimension */
    int most_chunks;
    int guard_period;
    bool quiet; /* no new packets, so that the registers may change */
};

struct outgoing {
    uint8_t bytes[MAX_PACKET_BYTES];
    int sent, length; /* bytes */
};

struct incoming {
    uint8_t header[HEADER_BYTES];
    int seen; /* bytes */
};

struct surroundings {
    struct hardware hardware;
    unsigned seed;
    struct weather weather;
    int weather_cycles, reset_cycles;
    unsigned guard_flags;

    struct boot_registers boot;
    unsigned unwritten; /* the registers of `boot` that the router has yet to get */

    struct outgoing outgoing[MAX_SOURCES];
    struct incoming incoming[PORTS];
    int spent[PORTS][MAX_VCS]; /* the neighbours' tokens that are not back */
    int owed[PORTS][MAX_VCS];  /* the router's */
    int ungranted;             /* packets */
};

/* For a router that has just been reset. */
struct surroundings surroundings_new(const struct hardware *hardware, unsigned seed);

/* The inputs of the cycle that has these outputs. */
struct input_pins surroundings_answer(struct surroundings *world, const struct output_pins *pins);

void fill_randomly(void *bytes, size_t count, unsigned *seed);

#endif
