/* Headers that are wrong on purpose. */
#ifndef TORUS_TRAFFIC_CORRUPT_H
#define TORUS_TRAFFIC_CORRUPT_H

#include "model/common/network_settings.h"
#include "model/common/packet.h"

/* Makes a good packet's header fail one of the checks of SPEC H4 at its source. Successive values
 * of `turn` go through the checks that can fail on this shape. */
void corrupt_header(const struct network_settings *network, unsigned turn, struct packet *packet);

#endif
