/* Threads meet in every cycle. If the machine is busy or a cycle is short, they spend longer
 * waiting for each other than one would take for all the work. This finds that out, and then rests
 * them. */
#ifndef TORUS_SIM_PARTS_PACE_H
#define TORUS_SIM_PARTS_PACE_H

#include <stdbool.h>

/* In seconds. Starts as zeros. */
struct pace {
    double elapsed, work; /* of the present trial */
    double resting_until;
};

/* From `began` until `now`, threads did what took `work` of CPU time. */
static inline void pace_observe(struct pace *pace, double began, double now, double work)
{
    const double trial = 0.05;
    const double rest = 0.5;
    pace->elapsed += now - began;
    pace->work += work;
    if (pace->elapsed >= trial)
        *pace = (struct pace){.resting_until = pace->elapsed > pace->work ? now + rest : 0};
}

#endif
