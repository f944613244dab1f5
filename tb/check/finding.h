/* What went wrong, where and when: the `failure` of a run's results. */
#ifndef TORUS_TB_CHECK_FINDING_H
#define TORUS_TB_CHECK_FINDING_H

#include "model/common/network_settings.h"
#include "model/common/packet.h"

struct finding {
    int64_t cycle;
    int node;
    struct label signal;
    char what[512];       /* a sentence or two, which cite the rule */
    struct phrase packet; /* empty if no one packet is concerned */
    int64_t precedence;   /* of one cycle's findings in several parts, the lowest is reported */
};

/* SPEC K14 */
struct finding finding_of_failed_link(const struct network_settings *settings, int64_t cycle,
                                      int node, int port);

/* "917: (0,0,3) -> (2,1,3), 4 chunks, hints Y+, deterministic" */
struct phrase packet_text(const struct geometry *geometry, uint64_t id,
                          const struct header *header);

#endif
