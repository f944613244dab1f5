/* A flow table for the default network. */
#include "model/apps/flows.h"
#include "tests/fuzz/harness.h"

enum { NODES = 64 };

void fuzz(char *text, size_t size)
{
    struct settings settings = default_settings();
    snprintf(settings.input.flows, sizeof settings.input.flows, "flows.csv");
    CLAIM_OK(file_write("flows.csv", text, size));
    struct flow_table table;
    if (accepted(flow_table_load(&settings, NULL, &table), TORUS_BAD_INPUT, "flows.csv")) {
        CLAIM(table.count > 0);
        for (const struct steady_flow *flow = table.flows; flow < table.flows + table.count;
             flow++) {
            CLAIM(flow->source >= 0 && flow->source < NODES);
            CLAIM(flow->destination >= 0 && flow->destination < NODES);
            CLAIM(flow->load >= 0 && flow->load <= PORTS);
        }
    }
    free(table.flows);
}
