/* What the setting `map` says. */
#ifndef TORUS_SETTINGS_MAP_NAME_H
#define TORUS_SETTINGS_MAP_NAME_H

#include "model/common/geometry.h"

struct map_name {
    enum { MAP_AXES, MAP_RANDOM, MAP_GRAY, MAP_FILE } kind;
    int axes[DIMENSIONS]; /* the first changes fastest */
};

struct map_name map_name_parse(const char *text);

#endif
