/* `torus route` */
#include "commands.h"
#include "config.h"
#include "fail.h"
#include "timing.h"
#include "words.h"

/* At most one leg for each dimension, in the order of the escape VC. */
struct route {
    struct place from, to;
    unsigned hints;
    int hops, leg_count;
    struct leg {
        int port, hops;
    } legs[DIMENSIONS];
};

static torus_status read_end(const struct geometry *geometry, const char *flag, const char *text,
                             struct place *place)
{
    if (!text)
        return failure(TORUS_BAD_INPUT,
                       "route needs %s\n  For example: torus route --from 0,0,0 --to 1,2,3", flag);
    if (!parse_place(text, place) || !place_is_inside(geometry, *place))
        return failure(TORUS_BAD_INPUT,
                       "%s %s is not a node of %s\n"
                       "  Write X,Y,Z from (0,0,0) to %s, or give another --dims.",
                       flag, text, geometry_label(geometry).text,
                       node_label(geometry, geometry_nodes(geometry) - 1).text);
    return TORUS_OK;
}

static void plan_legs(const struct settings *settings, struct route *route)
{
    const struct geometry *geometry = &settings->geometry;
    route->hints = geometry_hints(geometry, route->from, route->to, settings->hints);
    for (unsigned left = route->hints; left != 0;) {
        int port = geometry_escape_port(geometry, left);
        int hops = geometry_hops(geometry, route->from, route->to, port);
        route->legs[route->leg_count++] = (struct leg){port, hops};
        route->hops += hops;
        left &= ~(1U << port);
    }
}

/* In the header's order, X+ first. */
static struct label hint_bits(unsigned hints)
{
    struct label label = {""};
    for (int port = 0; port < PORTS; port++)
        label.text[port] = hints >> port & 1 ? '1' : '0';
    return label;
}

static torus_status add_place(json_t *path, struct place place)
{
    json_t *coordinates = json_pack("[iii]", place.at[0], place.at[1], place.at[2]);
    return json_array_append_new(path, coordinates) == 0 ? TORUS_OK : out_of_memory();
}

static torus_status print_json(const struct geometry *geometry, const struct route *route)
{
    json_t *object = json_pack("{sss[]}", "hints", hint_bits(route->hints).text, "path");
    json_t *path = json_object_get(object, "path");
    int node = geometry_node(geometry, route->from);
    torus_status status = add_place(path, route->from);
    for (const struct leg *leg = route->legs; leg < route->legs + route->leg_count; leg++) {
        for (int hop = 0; hop < leg->hops && status == TORUS_OK; hop++) {
            node = geometry_neighbor(geometry, node, leg->port);
            status = add_place(path, geometry_place(geometry, node));
        }
    }
    if (status == TORUS_OK) {
        json_dumpf(object, stdout, 0);
        putchar('\n');
    }
    json_decref(object);
    return status;
}

static void print_text(const struct settings *settings, const struct route *route)
{
    const struct geometry *geometry = &settings->geometry;
    printf("%s to %s on %s: %d hop%s\n\n", place_label(route->from).text,
           place_label(route->to).text, geometry_label(geometry).text, route->hops,
           route->hops == 1 ? "" : "s");
    printf("  hints    %s (%s)\n", hint_bits(route->hints).text, hints_label(route->hints).text);
    printf("  path     %s\n", place_label(route->from).text);
    int node = geometry_node(geometry, route->from);
    for (const struct leg *leg = route->legs; leg < route->legs + route->leg_count; leg++) {
        for (int hop = 0; hop < leg->hops; hop++) {
            node = geometry_neighbor(geometry, node, leg->port);
            printf("       %s  %s\n", port_name(leg->port), node_label(geometry, node).text);
        }
    }
    for (int chunks = 1; chunks <= MAX_CHUNKS; chunks++)
        if (settings->chunk_sizes >> (chunks - 1) & 1)
            printf("  latency  %lld cycles for %d bytes on an idle network (SPEC Z2)\n",
                   (long long)idle_latency(settings, chunks, route->hops), chunks * CHUNK_BYTES);
    if (route->leg_count > 1)
        puts("\nThis is the deterministic path. An adaptive packet may take these hops in any "
             "order.");
}

torus_status run_route(struct request *request)
{
    struct settings settings;
    struct route route = {0};
    TRY(config_resolve(request->config, &settings));
    TRY(read_end(&settings.geometry, "--from", request->from, &route.from));
    TRY(read_end(&settings.geometry, "--to", request->to, &route.to));
    plan_legs(&settings, &route);
    if (request->json)
        return print_json(&settings.geometry, &route);
    print_text(&settings, &route);
    return TORUS_OK;
}
