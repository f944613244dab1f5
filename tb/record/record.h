/* Recordings: every output pin of every node on every cycle, compressed. */
#ifndef TORUS_TB_RECORD_RECORD_H
#define TORUS_TB_RECORD_RECORD_H

#include "model/common/pins.h"
#include "model/common/settings.h"
#include "torus/torus.h"

struct recorder;

/* Nothing appears at settings->output.record until recorder_finish. */
torus_status recorder_new(const struct settings *settings, struct recorder **recorder);

/* Adds the next cycle; `pins` has an element for each node. */
torus_status recorder_add(struct recorder *recorder, const struct output_pins *pins);
torus_status recorder_finish(struct recorder *recorder);

/* An unfinished recording is thrown away. */
void recorder_free(struct recorder *recorder);

#endif
