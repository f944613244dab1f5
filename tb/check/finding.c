#include "finding.h"

#include <inttypes.h>
#include <stdio.h>

struct packet_text packet_text(const struct geometry *geometry, uint64_t id,
                               const struct header *header)
{
    int source = (int)(id % (uint64_t)geometry_nodes(geometry));
    const char *routing = header->dynamic ? "adaptive" : "deterministic";
    struct packet_text text;
    snprintf(text.text, sizeof text.text,
             "%" PRIu64 ": %.13s -> %.13s, %d chunk%s, hints %.17s, %s", id,
             node_label(geometry, source).text, place_label(header_place(header)).text,
             header->chunks, header->chunks == 1 ? "" : "s", hints_label(header->hints).text,
             header->vc == PRIORITY_VC ? "priority" : routing);
    return text;
}
