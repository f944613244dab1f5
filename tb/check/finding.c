#include "tb/check/finding.h"

#include <inttypes.h>
#include <stdio.h>

#include "model/common/registers.h"

struct finding finding_of_failed_link(const struct network_settings *settings, int64_t cycle,
                                      int node, int port)
{
    const struct geometry *geometry = &settings->geometry;
    struct finding finding = {.cycle = cycle, .node = node};
    finding.signal = label_of("LINK_FAILED[%s]", port_name(port));
    snprintf(finding.what, sizeof finding.what,
             "the link %s from %s to %s keeps failing: %d tries in a row were not\n"
             "            acknowledged (SPEC K14). Use a lower bit_error_rate than %g.",
             port_name(port), node_label(geometry, node).text,
             node_label(geometry, geometry_neighbor(geometry, node, port)).text, LINK_TRIES,
             settings->bit_error_rate);
    return finding;
}

struct phrase packet_text(const struct geometry *geometry, uint64_t id, const struct header *header)
{
    int source = (int)(id % (uint64_t)geometry_nodes(geometry));
    const char *routing = header->dynamic ? "adaptive" : "deterministic";
    return phrase_of(
        "%" PRIu64 ": %s -> %s, %d chunk%s, hints %s, %s", id, node_label(geometry, source).text,
        place_label(header_place(header)).text, header->chunks, header->chunks == 1 ? "" : "s",
        hints_label(header->hints).text, header->vc == PRIORITY_VC ? "priority" : routing);
}
