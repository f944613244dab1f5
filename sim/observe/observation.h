/* Observes a run of the model: its links, its messages, one packet's path, and their pictures.
 */
#ifndef TORUS_SIM_OBSERVE_OBSERVATION_H
#define TORUS_SIM_OBSERVE_OBSERVATION_H

#include <jansson.h>

#include "model/router/model.h"

struct observation;

/* `model` is the whole network's, before its first cycle, or NULL for message_csv alone. Free it
 * also after a failure. */
torus_status observation_new(const struct settings *settings, struct model *model,
                             struct workload *workload, struct observation **observation);
void observation_free(struct observation *observation);

/* The result `path`, or NULL without memory. `observation` may be NULL. */
json_t *observation_path(const struct observation *observation);

/* Completes the files, for a run of `cycles`. */
torus_status observation_finish(struct observation *observation, int64_t cycles);

#endif
