/* The timing of a RAM or a macro at its pins, under an ideal clock. Times are in ns. */
#ifndef TORUS_SYNTH_RAM_TIMING_H
#define TORUS_SYNTH_RAM_TIMING_H

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

enum clock_edge { RISING_EDGE, FALLING_EDGE, CLOCK_EDGES };
enum ram_input { RAM_ADDRESS, RAM_DATA, RAM_ENABLE, RAM_INPUTS };

/* Every table is sampled at the same loads or slews, so that those of different macros compare.
 * A report quotes TYPICAL_POINT: 4 fF, or a slew of 64 ps. */
enum { TABLE_POINTS = 13, TYPICAL_POINT = 5 };

static inline double point_load_pf(int point)
{
    return point == 0 ? 0 : 0.000125 * (1 << point);
}

static inline double point_slew_ns(int point)
{
    return point == 0 ? 0 : 0.002 * (1 << point);
}

struct ram_timing {
    bool reads_on[CLOCK_EDGES];
    double access[CLOCK_EDGES][TABLE_POINTS]; /* by load */
    double output_slew[TABLE_POINTS];         /* by load */
    double setup[RAM_INPUTS][TABLE_POINTS];   /* by the input's slew; it may be negative */
    double input_load_pf[RAM_INPUTS];
    double min_period;
};

void table_fill(double table[TABLE_POINTS], double time);

/* Read data come this long after the rising edge, whatever their load. */
void ram_timing_set_access(struct ram_timing *timing, double access);

/* Makes `timing` the worse of the two in every respect. */
void ram_timing_merge(struct ram_timing *timing, const struct ram_timing *other);

/* A Liberty library with a cell for each of `rams`, which are as rams_gather gives them. `timings`
 * are in their order; with NULL the RAMs take no time and are no load. */
void ram_timing_write_liberty(json_t *rams, const struct ram_timing *timings, FILE *file);

#endif
