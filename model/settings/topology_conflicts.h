/* What a topology cannot be simulated with. */
#ifndef TORUS_SETTINGS_TOPOLOGY_CONFLICTS_H
#define TORUS_SETTINGS_TOPOLOGY_CONFLICTS_H

#include "model/settings/config.h"

int topology_least_vcs(const struct settings *settings);

/* Also refuses a topology's routing or traffic on the RTL's torus. */
torus_status topology_conflicts_refuse(const torus_config *config, const struct settings *settings);

#endif
