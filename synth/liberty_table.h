/* A Liberty file's units and look-up tables. All times here are in ns, and all loads in pF. */
#ifndef TORUS_SYNTH_LIBERTY_TABLE_H
#define TORUS_SYNTH_LIBERTY_TABLE_H

#include "synth/liberty_syntax.h"

double liberty_time_unit(const struct liberty *liberty);
double liberty_load_unit(const struct liberty *liberty);

/* The capacitance of an input pin; of a bus, that of its heaviest pin. */
double liberty_pin_load(const struct liberty *liberty, const struct statement *pin);

struct table_point {
    double related_slew;     /* at the pin where the arc starts */
    double constrained_slew; /* at the pin that has a set-up time */
    double load;
};

/* Interpolates the table `key` of a timing group, such as "cell_rise", and extrapolates beyond its
 * ends as a timing analyzer does. NAN if the table is missing or malformed. */
double liberty_look_up(const struct liberty *liberty, const struct statement *timing,
                       const char *key, struct table_point point);

#endif
