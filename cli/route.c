/* `torus route` */

#include "cli/commands.h"
#include "model/common/places.h"
#include "model/common/policy.h"
#include "model/common/wiring.h"
#include "model/faults/detour.h"
#include "model/settings/config.h"
#include "model/settings/timing.h"
#include "model/settings/values.h"
#include "util/json.h"

/* A deterministic packet's way from one node to another, hop by hop and through its relays. */
struct walk {
    const struct network_settings *settings;
    const struct fault_map *fault_map;
    int node, goal;
    struct header header; /* as it would leave `node` */
    int stop;             /* the node that the header names */
};

struct hop {
    int port;
    struct place from, to;
    struct header header; /* at `from` */
    bool ends_at_relay;
};

static void begin_leg(struct walk *walk)
{
    const struct geometry *geometry = &walk->settings->geometry;
    struct leg leg = {walk->goal,
                      geometry_hints(geometry, geometry_place(geometry, walk->node),
                                     geometry_place(geometry, walk->goal), walk->settings->hints)};
    if (walk->fault_map)
        leg = detour_leg(walk->fault_map, walk->node, walk->goal);
    const struct place stop = geometry_place(geometry, leg.stop);
    walk->stop = leg.stop;
    walk->header = (struct header){
        .destination = {(uint8_t)stop.at[0], (uint8_t)stop.at[1], (uint8_t)stop.at[2]},
        .hints = (uint8_t)leg.hints};
}

/* `fault_map` is NULL without faults. The two nodes are in one of its components. */
static struct walk walk_start(const struct network_settings *settings,
                              const struct fault_map *fault_map, int from, int to)
{
    struct walk walk = {.settings = settings, .fault_map = fault_map, .node = from, .goal = to};
    begin_leg(&walk);
    return walk;
}

/* Gives false at the goal. */
static bool walk_next(struct walk *walk, struct hop *hop)
{
    const struct geometry *geometry = &walk->settings->geometry;
    if (!walk->header.hints)
        return false;
    int port = geometry_escape_port(geometry, walk->header.hints);
    int next = geometry_neighbor(geometry, walk->node, port);
    *hop = (struct hop){port, geometry_place(geometry, walk->node), geometry_place(geometry, next),
                        walk->header, next == walk->stop && next != walk->goal};
    walk->node = next;
    if (hop->to.at[port / 2] == walk->header.destination[port / 2])
        walk->header.hints &= (uint8_t) ~(1U << port);
    if (hop->ends_at_relay)
        begin_leg(walk);
    return true;
}

struct route {
    struct place from, to;
    const struct traffic_settings *traffic;
    struct walk start;
    int hops, relays;
};

static torus_status read_end(const struct network_settings *settings, const char *flag,
                             const char *text, struct place *place)
{
    const struct geometry *geometry = &settings->geometry;
    if (!text)
        return failure(TORUS_BAD_INPUT,
                       "route needs %s\n  For example: torus route --from 0,0,0 --to 1,2,3", flag);
    if (!parse_place(text, place) || !place_is_inside(geometry, *place))
        return failure(TORUS_BAD_INPUT,
                       "%s %s is not a node of %s\n"
                       "  Write X,Y,Z from (0,0,0) to %s, or give another --dims.%s",
                       flag, text, geometry_label(geometry).text,
                       node_label(geometry, geometry_nodes(geometry) - 1).text,
                       id_remedy(geometry, text).text);
    if (wiring_node_is_dead(settings, geometry_node(geometry, *place)))
        return failure(TORUS_BAD_INPUT,
                       "%s %s is a dead node\n"
                       "  A dead node neither sends nor is sent to. Name a live one.",
                       flag, text);
    return TORUS_OK;
}

static torus_status find_route(const struct network_settings *settings,
                               const struct fault_map *fault_map, struct route *route)
{
    int from = geometry_node(&settings->geometry, route->from);
    int to = geometry_node(&settings->geometry, route->to);
    if (fault_map_separates(fault_map, from, to))
        return failure(TORUS_BAD_INPUT,
                       "there is no route from %s to %s\n"
                       "  The faults leave them in separate components, of %d and %d nodes.\n"
                       "  torus sim with the same faults lists the nodes that are cut off.",
                       place_label(route->from).text, place_label(route->to).text,
                       fault_map->component_sizes[fault_map->sites[from].component],
                       fault_map->component_sizes[fault_map->sites[to].component]);
    route->start = walk_start(settings, fault_map, from, to);
    struct hop hop;
    for (struct walk walk = route->start; walk_next(&walk, &hop); route->hops++)
        route->relays += hop.ends_at_relay;
    return TORUS_OK;
}

/* A relay injects the packet again in the cycle after its last beat. */
static int64_t route_latency(const struct route *route, int chunks)
{
    const struct network_settings *settings = route->start.settings;
    return idle_latency(settings, chunks, route->hops) +
           route->relays * (idle_latency(settings, chunks, 0) + 1);
}

struct vc_list {
    int count; /* 0 without a policy */
    int vcs[MAX_VCS];
};

static struct vc_list vcs_of(const struct network_settings *settings, const struct hop *hop)
{
    struct vc_list list = {0};
    if (settings->hardware.vc_policy == POLICY_VOQNET)
        return (struct vc_list){1, {policy_class(settings, hop->from, &hop->header)}};
    for (int vc = 0; vc < MAX_VCS && settings->hardware.vc_policy != POLICY_ANY; vc++)
        if (policy_vcs(settings, hop->from, &hop->header) >> vc & 1)
            list.vcs[list.count++] = vc;
    return list;
}

/* In the header's order, X+ first. */
static struct label hint_bits(unsigned hints)
{
    struct label label = {""};
    for (int port = 0; port < PORTS; port++)
        label.text[port] = hints >> port & 1 ? '1' : '0';
    return label;
}

/* These two give 0, or -1 without memory. */
static int add_place(json_t *places, struct place place)
{
    return json_array_append_new(places, place_to_json(place));
}

static int add_vcs(json_t *hops, struct vc_list list)
{
    if (list.count == 0)
        return 0;
    json_t *vcs = json_array();
    int failed = 0;
    for (int index = 0; index < list.count; index++)
        failed |= json_array_append_new(vcs, json_integer(list.vcs[index]));
    return failed | json_array_append_new(hops, vcs);
}

static torus_status print_json(const struct route *route)
{
    const struct network_settings *settings = route->start.settings;
    int64_t latency = route_latency(route, largest_chunks(route->traffic));
    json_auto_t *object = json_pack(
        "{ss s[] s[] so sI so}", "hints", hint_bits(route->start.header.hints).text, "path",
        "relays", "vcs", settings->hardware.vc_policy == POLICY_ANY ? json_null() : json_array(),
        "latency", (json_int_t)latency, "latency_ns",
        real_to_json(nanoseconds(settings, (double)latency)));
    int failed = add_place(json_object_get(object, "path"), route->from);
    struct hop hop;
    for (struct walk walk = route->start; walk_next(&walk, &hop);) {
        failed |= add_place(json_object_get(object, "path"), hop.to);
        failed |= add_vcs(json_object_get(object, "vcs"), vcs_of(settings, &hop));
        if (hop.ends_at_relay)
            failed |= add_place(json_object_get(object, "relays"), hop.to);
    }
    if (!failed) {
        json_dumpf(object, stdout, JSON_REAL_PRECISION(15));
        putchar('\n');
    }
    return failed ? out_of_memory() : TORUS_OK;
}

static void print_hints(const char *title, unsigned hints)
{
    printf("  %-8s %s (%s)\n", title, hint_bits(hints).text, hints_label(hints).text);
}

static void print_hop(const struct network_settings *settings, const struct hop *hop)
{
    printf("       %s  %s", port_name(hop->port), place_label(hop->to).text);
    if (settings->hardware.vc_policy == POLICY_XORADAP)
        printf("  class %d:", policy_class(settings, hop->from, &hop->header));
    struct vc_list list = vcs_of(settings, hop);
    for (int index = 0; index < list.count; index++)
        printf("%s %d", index == 0 ? "  VC" : " or", list.vcs[index]);
    putchar('\n');
}

static void print_latencies(const struct route *route)
{
    const struct network_settings *settings = route->start.settings;
    for (int chunks = 1; chunks <= MAX_CHUNKS; chunks++) {
        if (!(route->traffic->chunk_sizes >> (chunks - 1) & 1))
            continue;
        double latency = (double)route_latency(route, chunks);
        printf("  latency  %.0f cycles", latency);
        if (settings->clock_mhz > 0)
            printf(" (%.1f ns)", nanoseconds(settings, latency));
        printf(" for %d bytes on an idle network (SPEC %s)\n", chunks * CHUNK_BYTES,
               settings->hardware.reliable              ? "K16"
               : hardware_is_short(&settings->hardware) ? "Q6"
                                                        : "Z2");
    }
    if (settings->clock_mhz > 0)
        printf(
            "  clock    %g MHz: a hop takes %.1f ns, and a link moves %g MB/s each way\n",
            settings->clock_mhz,
            nanoseconds(settings, hardware_hop_cycles(&settings->hardware, settings->link_delay)),
            megabytes_a_second(settings, 1));
}

/* What else a packet may do than follow the path, or why it may not; NULL if there is no more. */
static const char *remark_on(const struct route *route)
{
    const struct walk *start = &route->start;
    const struct network_settings *settings = start->settings;
    unsigned hints = start->header.hints;
    if (route->relays > 0)
        return "Faults block the dimension-ordered path both ways round. A relay takes the whole "
               "packet\ninto memory and sends it on. Every leg is deterministic.";
    if (hints != geometry_hints(&settings->geometry, route->from, route->to, settings->hints))
        return "A fault blocks the usual path, so software sets hints for the other way round.";
    if (__builtin_popcount(hints) < 2 || settings->hardware.dynamic_vcs == 0 ||
        hardware_routes_in_order(&settings->hardware))
        return NULL;
    if (start->fault_map && !fault_map_spares_box(start->fault_map, route->from, route->to, hints))
        return "Packets between these two nodes are sent deterministically: an adaptive one could "
               "meet a fault.";
    return "This is the deterministic path. An adaptive packet may take these hops in any order.";
}

/* Under voqnet a VC's number is a node's id, and none is left out. */
static bool skips_vc_numbers(const struct network_settings *settings, const struct hop *hop)
{
    struct vc_list list = vcs_of(settings, hop);
    return settings->hardware.vc_policy != POLICY_VOQNET && list.count > 0 &&
           list.vcs[list.count - 1] > PRIORITY_VC;
}

static void print_text(const struct route *route)
{
    const struct network_settings *settings = route->start.settings;
    printf("%s to %s on %s: %d hop%s", place_label(route->from).text, place_label(route->to).text,
           geometry_label(&settings->geometry).text, route->hops, route->hops == 1 ? "" : "s");
    if (route->relays > 0)
        printf(" and %d relay%s", route->relays, route->relays == 1 ? "" : "s");
    puts("\n");
    print_hints("hints", route->start.header.hints);
    printf("  path     %s\n", place_label(route->from).text);
    struct hop hop;
    bool skips = false;
    for (struct walk walk = route->start; walk_next(&walk, &hop);) {
        print_hop(settings, &hop);
        skips |= skips_vc_numbers(settings, &hop);
        if (hop.ends_at_relay)
            print_hints("relay", walk.header.hints);
    }
    print_latencies(route);
    if (skips)
        puts("\nThe dynamic VCs' numbers skip 2 and 3, the escape and priority VCs (SPEC P3).");
    if (remark_on(route))
        printf("\n%s\n", remark_on(route));
}

torus_status run_route(struct request *request)
{
    struct settings settings;
    struct route route = {.traffic = &settings.traffic};
    struct fault_map *fault_map;
    TRY(config_resolve(request->config, &settings));
    TRY(read_end(&settings.network, "--from", request->from, &route.from));
    TRY(read_end(&settings.network, "--to", request->to, &route.to));
    torus_status status = fault_map_new(&settings.network, &fault_map);
    if (status == TORUS_OK)
        status = find_route(&settings.network, fault_map, &route);
    if (status == TORUS_OK && request->json)
        status = print_json(&route);
    else if (status == TORUS_OK)
        print_text(&route);
    fault_map_free(fault_map);
    return status;
}
