/* Headers that are wrong on purpose. */
#ifndef TORUS_WORK_SPOIL_H
#define TORUS_WORK_SPOIL_H

#include "packet.h"
#include "settings.h"

/* Makes a good packet's header fail one of the checks of SPEC H4 at its source. Successive values
 * of `turn` go through the checks that can fail on this shape. */
void spoil_header(const struct settings *settings, unsigned turn, struct packet *packet);

#endif
