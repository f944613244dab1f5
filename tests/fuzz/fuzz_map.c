/* A map file for the default network. */
#include "harness.h"
#include "placement.h"

enum { NODES = 64, CORES = 64 };

void fuzz(char *text, size_t size)
{
    struct settings settings = default_settings();
    snprintf(settings.map, sizeof settings.map, "ranks.map");
    CLAIM_OK(file_write(settings.map, text, size));
    struct placement placement;
    if (accepted(placement_make(&settings, &placement), TORUS_BAD_INPUT, settings.map)) {
        int ranks_at[NODES] = {0};
        CLAIM(placement.ranks > 0);
        for (uint32_t rank = 0; rank < placement.ranks; rank++) {
            int node = placement.nodes[rank];
            CLAIM(node >= 0 && node < NODES && ++ranks_at[node] <= CORES);
        }
    }
    placement_release(&placement);
}
