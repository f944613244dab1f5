/* Counts the packets that have arrived against the cuts and nodes that they had to pass. In
 * overload they are another mix than the pattern offers, and so have another bound. */
#ifndef TORUS_BOUNDS_LOAD_METER_H
#define TORUS_BOUNDS_LOAD_METER_H

#include "model/bounds/demand.h"
#include "model/common/packet.h"

struct load_meter;

/* NULL without memory. `plan` must outlive it. */
struct load_meter *load_meter_new(const struct plan *plan, struct span own);
void load_meter_free(struct load_meter *meter);

/* A packet has reached `node`, its destination or a relay. */
void load_meter_count_arrival(struct load_meter *meter, const struct packet *packet, int node);

/* A packet from `source` has been delivered, perhaps in another part. */
void load_meter_count_source(struct load_meter *meter, int source, int chunks);

/* Its amounts are whole numbers, so those of parts add up to the same in any order. */
struct load_reading {
    struct cuts cuts; /* of a torus */
    double cycles;    /* that the busiest of all else needs */
};

void load_meter_read(const struct load_meter *meter, struct load_reading *reading);
void load_reading_add(struct load_reading *sum, const struct load_reading *more);

/* The least cycles in which any router could have carried those packets. */
double load_reading_cycles(const struct plan *plan, const struct load_reading *reading);

#endif
