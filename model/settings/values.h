/* A setting's value: from text into its field, and out of it again. */
#ifndef TORUS_SETTINGS_VALUES_H
#define TORUS_SETTINGS_VALUES_H

#include <jansson.h>

#include "model/settings/table.h"
#include "torus/torus.h"

/* Faults are only checked for their form: faults_gather fills their fields. */
torus_status value_parse(const struct setting *setting, const char *text,
                         struct settings *settings);

/* To the default, or else to zeros. */
torus_status value_reset(const struct setting *setting, struct settings *settings);

/* A number or a string that value_parse reads back; NULL without memory. Not for a preset or a
 * path. */
json_t *value_to_json(const struct setting *setting, const struct settings *settings);

/* The values that a setting takes, such as "16 to 128"; empty for a path. */
struct phrase value_range(const struct setting *setting);

/* A further line for the refusal of the place at `text`, if that is a node's id; else empty. */
struct phrase id_remedy(const struct geometry *geometry, const char *text);

struct label
traffic_label(const struct traffic_settings *traffic); /* "hotspot:1,2,3", or "trace" */

/* faults.c. Dead links, dead nodes and failures as text: "none", or one or more with spaces between
 * them. */
bool faults_are_well_formed(const struct setting *setting, const char *text);

/* Fills their lists from all flags and lines, and refuses a fault that the shape does not have.
 * A "none" drops those of lower rank. */
torus_status faults_gather(const torus_config *config, struct settings *settings);

/* One string; NULL without memory. */
json_t *faults_to_json(const struct setting *setting, const struct faults *faults);
json_t *failures_to_json(const struct setting *setting, const struct node_failures *failures);

#endif
