/* Settings that are each in range, and do not go together. */
#ifndef TORUS_SETTINGS_CONFLICTS_H
#define TORUS_SETTINGS_CONFLICTS_H

#include "model/common/settings.h"
#include "torus/torus.h"

/* `settings` are what `config` came to. */
torus_status conflicts_refuse(const torus_config *config, const struct settings *settings);

/* For hardware that does not come from settings: refuses any that they could not give. */
torus_status hardware_check(struct hardware hardware);

#endif
