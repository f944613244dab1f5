/* Observes a run of the model: its links, its messages, one packet's path, and their pictures.
 */
#ifndef TORUS_SIM_OBSERVE_OBSERVATION_H
#define TORUS_SIM_OBSERVE_OBSERVATION_H

#include <jansson.h>

#include "model/router/model.h"

struct observation;

/* Free it also after a failure. */
torus_status observation_new(const struct settings *settings, struct observation **observation);
void observation_free(struct observation *observation);

/* After each boot. `model` is the whole network's, or NULL for message_csv alone. */
void observation_attach(struct observation *observation, struct model *model,
                        struct workload *workload);

/* The result `path`, or NULL without memory. `observation` may be NULL. */
json_t *observation_path(const struct observation *observation);

/* Completes the files, for a run of `cycles`. */
torus_status observation_finish(struct observation *observation, int64_t cycles);

#endif
