#include "model/apps/flows.h"

#include <inttypes.h>

#include "model/apps/csv_table.h"
#include "model/common/settings.h"
#include "util/bytes.h"
#include "util/fail.h"
#include "util/words.h"

enum { SOURCE, DESTINATION, LOAD, COLUMNS };

struct reader {
    struct placement placement;
    const struct fault_map *fault_map;
    struct bytes flows;
};

/* No load is in the thousands, so a comma in one can only be a decimal comma. */
static torus_status read_load(const char *text, double *load)
{
    char number[FIELD_BYTES];
    snprintf(number, sizeof number, "%s", text);
    char *comma = strchr(number, ',');
    if (comma)
        *comma = '.';
    if (parse_real(number, load) && *load >= 0 && *load <= PORTS)
        return TORUS_OK;
    return failure(
        TORUS_BAD_INPUT,
        "load = %s is not a number from 0 to %d\n"
        "  Give it in beats per cycle, with no unit: 0.25 is a quarter of a link's rate.",
        text, PORTS);
}

static torus_status take_flow(void *user, const struct csv_row *row)
{
    struct reader *reader = user;
    struct steady_flow flow = {.line = row->line};
    TRY(csv_read_rank(&reader->placement, "source", row->text[SOURCE], &flow.source_rank));
    TRY(csv_read_rank(&reader->placement, "destination", row->text[DESTINATION],
                      &flow.destination_rank));
    TRY(read_load(row->text[LOAD], &flow.load));
    flow.source = reader->placement.nodes[flow.source_rank];
    flow.destination = reader->placement.nodes[flow.destination_rank];
    if (fault_map_separates(reader->fault_map, flow.source, flow.destination))
        return failure(TORUS_BAD_INPUT,
                       "faults cut %" PRIu32 " off from %" PRIu32 "\n"
                       "  Leave out this flow, or move its ranks with a map file.",
                       flow.destination_rank, flow.source_rank);
    if (ITEM_COUNT(struct steady_flow, reader->flows) == MAX_FLOWS)
        return failure(TORUS_BAD_INPUT,
                       "a table holds at most %d flows\n  Join those that are alike.", MAX_FLOWS);
    bytes_add(&reader->flows, &flow, sizeof flow);
    return reader->flows.incomplete ? out_of_memory() : TORUS_OK;
}

torus_status flow_table_load(const struct settings *settings, const struct fault_map *fault_map,
                             struct flow_table *table)
{
    static const struct csv_table form = {
        "flow table", "flow", "three numbers", COLUMNS, {"source", "destination", "load"},
        take_flow};
    struct reader reader = {.fault_map = fault_map};
    torus_status status = placement_make(settings, &reader.placement);
    if (status == TORUS_OK)
        status = csv_table_read(settings->input.flows, &form, &reader);
    placement_release(&reader.placement);
    *table = (struct flow_table){ITEMS(struct steady_flow, reader.flows),
                                 ITEM_COUNT(struct steady_flow, reader.flows)};
    return status;
}
