/* Which VCs a policy gives a packet (SPEC V1 to V3). Hosts sort their source queues by it too. */
#ifndef TORUS_COMMON_POLICY_H
#define TORUS_COMMON_POLICY_H

#include "model/common/network_settings.h"
#include "model/common/packet.h"

/* How many VC classes the policy has. Only xoradap's have several VCs. 1 for any and oodet. */
int policy_classes(const struct network_settings *settings);

/* The class of a packet at `here`, for its next hop. Without hints, iodet and voqsw give 0. */
int policy_class(const struct network_settings *settings, struct place here,
                 const struct header *header);

/* The dynamic VCs that it may take on that hop, VC v in bit v. Not for voqnet. */
unsigned policy_vcs(const struct network_settings *settings, struct place here,
                    const struct header *header);

/* A dimension's byte of the register VC_POLICY. */
int policy_byte(const struct network_settings *settings, int dimension);

#endif
