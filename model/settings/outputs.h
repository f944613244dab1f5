/* The settings that write files, or look inside a run. */
#ifndef TORUS_SETTINGS_OUTPUTS_H
#define TORUS_SETTINGS_OUTPUTS_H

#include "config.h"

/* Refuses one that would overwrite an input or another output. */
torus_status outputs_check(const torus_config *config, const struct settings *settings);

/* The key of one that looks inside, or NULL. It is message_csv only if there is no other. */
const char *outputs_looking_inside(const torus_config *config);

#endif
