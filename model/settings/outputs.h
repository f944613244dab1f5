/* The settings that write files, or observe a run. */
#ifndef TORUS_SETTINGS_OUTPUTS_H
#define TORUS_SETTINGS_OUTPUTS_H

#include "model/settings/config.h"

/* Refuses one that would overwrite an input or another output. */
torus_status outputs_check(const torus_config *config, const struct settings *settings);

/* Whether writing this file would overwrite an input or an output of the run. */
bool outputs_in_use(const torus_config *config, const struct settings *settings, const char *path);

/* The key of one that observes, or NULL. It is message_csv only if there is no other. */
const char *outputs_observing(const torus_config *config);

/* By its ending. */
bool names_waveform(const char *path);

#endif
