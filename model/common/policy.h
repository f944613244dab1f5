/* Which VCs a policy gives a packet (SPEC V1 to V3). Hosts sort their source queues by it too. */
#ifndef TORUS_COMMON_POLICY_H
#define TORUS_COMMON_POLICY_H

#include "model/common/packet.h"
#include "model/common/settings.h"

/* The classes into which the policy sorts packets: its VCs, or its groups. 1 for any and oodet. */
int policy_classes(const struct settings *settings);

/* The class of a packet at `here`, for its next hop. Without hints, iodet and voqsw give 0. */
int policy_class(const struct settings *settings, struct place here, const struct header *header);

/* The dynamic VCs that it may take on that hop, VC v in bit v. Not for voqnet. */
unsigned policy_vcs(const struct settings *settings, struct place here,
                    const struct header *header);

/* A dimension's byte of the register VC_POLICY. */
int policy_byte(const struct settings *settings, int dimension);

#endif
