/* Dead links and nodes as text: "none", or one or more with spaces between them. */
#ifndef TORUS_SETTINGS_FAULTS_H
#define TORUS_SETTINGS_FAULTS_H

#include <jansson.h>

#include "model/settings/table.h"
#include "torus/torus.h"

bool faults_are_well_formed(const struct setting *setting, const char *text);

/* Fills both lists from all flags and lines, and refuses a fault that the shape does not have.
 * A "none" drops those of lower rank. */
torus_status faults_gather(const torus_config *config, struct settings *settings);

/* One string; NULL without memory. */
json_t *faults_to_json(const struct setting *setting, const struct faults *faults);

#endif
