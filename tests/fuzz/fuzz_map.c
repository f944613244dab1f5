/* A map file for the default network. */
#include "model/apps/placement.h"
#include "tests/fuzz/harness.h"

void fuzz(char *text, size_t size)
{
    struct settings settings = default_settings();
    snprintf(settings.input.map, sizeof settings.input.map, "ranks.map");
    CLAIM_OK(file_write("ranks.map", text, size));
    struct placement placement;
    bool is_read = accepted(placement_make(&settings, &placement), TORUS_BAD_INPUT, "ranks.map");
    for (uint32_t rank = 0; is_read && rank < placement.ranks; rank++)
        CLAIM(placement.nodes[rank] >= 0 &&
              placement.nodes[rank] < geometry_nodes(&settings.network.geometry));
    placement_release(&placement);
}
