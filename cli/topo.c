/* `torus topo`: what can be said of topologies without traffic, side by side. */
#include <string.h>
#include <sys/param.h>

#include "cli/commands.h"
#include "model/settings/given.h"
#include "model/settings/outputs.h"
#include "model/settings/values.h"
#include "model/topology/topology.h"
#include "util/json.h"

enum { TITLE_WIDTH = 13, COLUMN_GAP = 3 };

torus_status topo_add(struct request *request, const char *key, const char *value)
{
    if (request->topology_count == MAX_TOPOLOGIES)
        return failure(TORUS_BAD_INPUT, "too many topologies\n  Name %d at most.", MAX_TOPOLOGIES);
    request->topologies[request->topology_count].key = key;
    request->topologies[request->topology_count++].value = value;
    return TORUS_OK;
}

static const char *text_or_initial(const torus_config *config, const char *key)
{
    return config_text(config, key) ? config_text(config, key) : setting_find(key)->initial;
}

static torus_status read_topology(const torus_config *config, const char *key, const char *value,
                                  struct topology *topology)
{
    struct settings settings = {0};
    TRY(value_parse(setting_find(key), value, &settings));
    *topology = settings.network.topology;
    if (topology->family)
        return TORUS_OK;
    if (strcmp(key, "dims") != 0)
        TRY(value_parse(setting_find("dims"), text_or_initial(config, "dims"), &settings));
    return topology_parse(
        phrase_of("torus:%s", geometry_label(&settings.network.geometry).text).text, topology);
}

static json_t *figure_to_json(int64_t value)
{
    return value == NO_FIGURE ? json_null() : json_integer(value);
}

static torus_status describe(const struct topology *topology, const char *embed, json_t *columns)
{
    static const char *const certainties[] = {"exact", "upper-bound", "convention"};
    struct embedding embedding = {NO_FIGURE, NO_FIGURE};
    if (embed) {
        struct topology guest;
        TRY(topology_parse(embed, &guest));
        TRY(embed_by_gray_code(&guest, topology, &embedding));
    }
    struct facts facts = topology->family->facts(topology);
    json_t *column = json_pack(
        "{ss si si sI si so si so so sI ss so so}", "topology", topology_label(topology).text,
        "nodes", topology->nodes, "routers", topology->routers, "links", (json_int_t)facts.links,
        "degree", facts.degree, "radix", figure_to_json(facts.radix), "diameter", facts.diameter,
        "mean_distance", facts.mean_distance < 0 ? json_null() : json_real(facts.mean_distance),
        "connectivity", figure_to_json(facts.connectivity), "bisection",
        (json_int_t)facts.bisection, "bisection_is", certainties[facts.bisection_is], "dilation",
        figure_to_json(embedding.dilation), "congestion", figure_to_json(embedding.congestion));
    return json_array_append_new(columns, column) == 0 ? TORUS_OK : out_of_memory();
}

static struct phrase cell(const json_t *column, const char *key)
{
    const json_t *value = json_object_get(column, key);
    bool is_bisection = strcmp(key, "bisection") == 0;
    if (json_is_real(value))
        return phrase_of("%.3f", json_real_value(value));
    if (!json_is_integer(value))
        return phrase_of("%s", json_is_string(value) ? json_string_value(value) : "none");
    return phrase_of("%s%" JSON_INTEGER_FORMAT "%s",
                     is_bisection && is(column, "bisection_is", "upper-bound") ? "at most " : "",
                     json_integer_value(value),
                     is_bisection && is(column, "bisection_is", "convention") ? " by convention"
                                                                              : "");
}

static void print_table(const json_t *columns, bool has_embedding)
{
    static const char *const rows[] = {"topology",     "nodes",     "routers",  "links",
                                       "degree",       "radix",     "diameter", "mean_distance",
                                       "connectivity", "bisection", "dilation", "congestion"};
    size_t count = sizeof rows / sizeof *rows - (has_embedding ? 0 : 2);
    for (size_t row = 0; row < count; row++) {
        bool is_mean = strcmp(rows[row], "mean_distance") == 0;
        printf("%-*s", TITLE_WIDTH, row == 0 ? "" : is_mean ? "mean distance" : rows[row]);
        FOR_EACH_ELEMENT (column, columns) {
            size_t width = 0;
            for (size_t other = 0; other < count; other++)
                width = MAX(width, strlen(cell(column, rows[other]).text));
            printf("%*s", COLUMN_GAP + (int)width, cell(column, rows[row]).text);
        }
        putchar('\n');
    }
}

static torus_status print_json(json_t *columns)
{
    json_auto_t *all = json_pack("{sO}", "topologies", columns);
    if (!all)
        return out_of_memory();
    write_results(json_array_size(columns) == 1 ? json_array_get(columns, 0) : all, stdout);
    return TORUS_OK;
}

static torus_status compare(const struct request *request, json_t *columns)
{
    struct topology topologies[MAX_TOPOLOGIES];
    for (int at = 0; at < request->topology_count; at++) {
        TRY(read_topology(request->config, request->topologies[at].key,
                          request->topologies[at].value, &topologies[at]));
        TRY(describe(&topologies[at], request->embed, columns));
    }
    if (request->dot && outputs_in_use(request->config, &(struct settings){0}, request->dot))
        return failure(TORUS_BAD_INPUT,
                       "--dot would overwrite the settings file %s\n  Name another file.",
                       request->dot);
    if (request->dot)
        TRY(drawing_write(request->dot, topologies, request->topology_count));
    if (request->json)
        return print_json(columns);
    print_table(columns, request->embed);
    return TORUS_OK;
}

torus_status run_topo(struct request *request)
{
    const torus_config *config = request->config;
    const char *key =
        config_rank(config, "dims") > config_rank(config, "topology") ? "dims" : "topology";
    if (request->topology_count == 0)
        TRY(topo_add(request, key, text_or_initial(config, key)));
    json_auto_t *columns = json_array();
    return columns ? compare(request, columns) : out_of_memory();
}
