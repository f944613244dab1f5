/* Why Yosys failed, in terms of the user's own files. */
#ifndef TORUS_SYNTH_COMPLAINT_H
#define TORUS_SYNTH_COMPLAINT_H

#include "synth/flow.h"

/* Gives the failure: bad input with Yosys's first warning or error, or a failure of the system if
 * Yosys died without one. */
torus_status yosys_complaint(const struct flow *flow, int exit_status);

#endif
