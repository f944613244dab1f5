/* Looks inside a run of the model: its links, its messages, one packet's path, and their pictures.
 */
#ifndef TORUS_INSIDE_INSIDE_H
#define TORUS_INSIDE_INSIDE_H

#include <jansson.h>

#include "model.h"

struct inside;

/* `model` is the whole network's, before its first cycle, or NULL for message_csv alone. Free it
 * also after a failure. */
torus_status inside_new(const struct settings *settings, struct model *model,
                        struct workload *workload, struct inside **inside);
void inside_free(struct inside *inside);

/* The result `path`, or NULL without memory. `inside` may be NULL. */
json_t *inside_path(const struct inside *inside);

/* Completes the files, for a run of `cycles`. */
torus_status inside_finish(struct inside *inside, int64_t cycles);

#endif
