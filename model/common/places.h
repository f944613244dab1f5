/* Places and node numbers as people type them. */
#ifndef TORUS_COMMON_PLACES_H
#define TORUS_COMMON_PLACES_H

#include <jansson.h>

#include "model/common/geometry.h"
#include "torus/torus.h"

/* "X,Y,Z", with or without brackets. Coordinates left out at the end are 0. */
bool parse_place(const char *text, struct place *place);
bool scan_place(const char **text, struct place *place); /* steps over one, and text may follow */
bool place_is_inside(const struct geometry *geometry, struct place place);
torus_status node_check_number(const struct geometry *geometry, uint32_t node);

/* [x, y, z], as results have it. */
json_t *place_to_json(struct place place);

#endif
