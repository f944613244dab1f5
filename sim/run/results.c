/* A run's results, by name and as JSON. docs/guide/results.md defines them. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "model/apps/flows.h"
#include "model/common/places.h"
#include "model/common/registers.h"
#include "model/common/wiring.h"
#include "model/faults/fault_map.h"
#include "model/settings/config.h"
#include "model/settings/timing.h"
#include "sim/run/sim.h"
#include "util/fail.h"
#include "util/json.h"
#include "util/utf8.h"

static json_t *whole(double value)
{
    return isfinite(value) ? json_integer((json_int_t)value) : json_null();
}

static json_t *why_no_assertions(const struct lanes *lanes)
{
    return lanes && *lanes->why_no_assertions ? text_to_json(lanes->why_no_assertions)
                                              : json_null();
}

static const char *status_name(const torus_sim *sim, const struct results *results)
{
    switch (sim->status) {
    case TORUS_MISMATCH:
        return "mismatch";
    case TORUS_VIOLATION:
        return "violation";
    case TORUS_DEADLOCK:
        return "deadlock";
    case TORUS_BAD_INPUT:
        return "stuck";
    default:
        return results->saturated ? "saturated" : "ok";
    }
}

static json_t *role_json(const struct role_results *role)
{
    return json_pack("{si so so so so}", "nodes", role->nodes, "offered",
                     real_to_json(role->offered), "accepted", real_to_json(role->accepted),
                     "latency_mean", real_to_json(role->latency_mean), "latency_p99",
                     whole(role->latency_p99));
}

static json_t *messages_json(const struct message_results *messages)
{
    return json_pack("{sI sI so so}", "count", (json_int_t)messages->count, "bytes",
                     (json_int_t)messages->bytes, "time_mean", real_to_json(messages->time_mean),
                     "time_max", whole(messages->time_max));
}

static json_t *pingpong_json(const struct message_results *messages)
{
    return json_pack("{so so so}", "startup", real_to_json(messages->startup), "per_hop",
                     real_to_json(messages->per_hop), "per_byte", real_to_json(messages->per_byte));
}

static json_t *collective_json(const struct collective_results *collective, double clock_mhz)
{
    double to_gb_per_s = clock_mhz > 0 ? clock_mhz / 1000 : NAN;
    return json_pack("{sI si so so so so}", "bytes", (json_int_t)collective->bytes, "ranks",
                     collective->ranks, "bound_cycles", real_to_json(collective->bound_cycles),
                     "busbw_bytes_per_cycle", real_to_json(collective->bus_bandwidth),
                     "algbw_gb_per_s", real_to_json(collective->algorithm_bandwidth * to_gb_per_s),
                     "busbw_gb_per_s", real_to_json(collective->bus_bandwidth * to_gb_per_s));
}

static json_t *flows_json(const struct workload *totals, int64_t cycles)
{
    json_auto_t *flows = json_array();
    int failed = 0;
    struct flow_results flow;
    for (uint32_t at = 0; workload_flow(totals, at, cycles, &flow); at++)
        failed |= json_array_append_new(
            flows,
            json_pack("{sI sI sI sf sb so so sI so so}", "line", (json_int_t)flow.row->line,
                      "source", (json_int_t)flow.row->source_rank, "destination",
                      (json_int_t)flow.row->destination_rank, "load", flow.row->load, "saturated",
                      flow.saturated, "offered", real_to_json(flow.offered), "accepted",
                      real_to_json(flow.accepted), "packets_measured",
                      (json_int_t)flow.packets_measured, "latency_mean",
                      real_to_json(flow.latency_mean), "latency_max", whole(flow.latency_max)));
    return failed ? NULL : json_incref(flows);
}

static json_t *link_limit_json(struct link_limit limit)
{
    return json_pack("{si sf si sf}", "round_trip", limit.round_trip, "percent_of_rate",
                     100 * limit.share, "buffer_tokens", limit.buffer_tokens, "best_percent",
                     100 * limit.best_share);
}

/* Of the longest link. */
static json_t *link_limit_if_any(const struct settings *settings)
{
    struct network_settings network = settings->network;
    if (network.topology.family || geometry_nodes(&network.geometry) == 1)
        return json_null();
    network.link_delay = wiring_longest_delay(&network);
    struct link_limit limit = link_limit_of(&network, &settings->traffic);
    return limit.share < 1 ? link_limit_json(limit) : json_null();
}

static json_t *hottest_json(const struct settings *settings, const struct hottest *hottest,
                            int64_t cycles)
{
    json_auto_t *links = json_array();
    int failed = 0;
    for (const struct hot_link *link = hottest->links;
         link < hottest->links + HOTTEST_LINKS && link->chunks > 0; link++) {
        struct place place = geometry_place(&settings->network.geometry, link->node);
        failed |= json_array_append_new(
            links,
            json_pack("{so ss sI sf}", "node", place_to_json(place), "port", port_name(link->port),
                      "bytes", (json_int_t)link->chunks * CHUNK_BYTES, "use_percent",
                      percent_of_window(&settings->traffic, cycles, link->beats)));
    }
    return failed ? NULL : json_incref(links);
}

/* The places of the live nodes in each component but the largest. */
static json_t *cut_off_json(const struct fault_map *fault_map)
{
    if (!fault_map)
        return json_array();
    json_auto_t *components = json_array();
    int failed = 0;
    for (int component = 0; component < fault_map->component_count; component++)
        failed |= json_array_append_new(components, json_array());
    for (int index = 0; index < fault_map->live_count; index++) {
        int node = fault_map->live[index];
        int component = fault_map->sites[node].component;
        struct place place = geometry_place(&fault_map->settings->geometry, node);
        if (component != fault_map->largest_component)
            failed |= json_array_append_new(json_array_get(components, (size_t)component),
                                            place_to_json(place));
    }
    failed |= json_array_remove(components, (size_t)fault_map->largest_component);
    return failed ? NULL : json_incref(components);
}

static bool has_rtl_behind_it(const struct settings *settings)
{
    return !settings->network.topology.family &&
           settings->network.hardware.vc_policy != POLICY_VOQNET &&
           settings->network.break_rule == BREAK_NONE;
}

struct member {
    const char *name;
    json_t *value;
};

/* Takes the values over. Gives nonzero without memory. */
static int add_members(json_t *object, const struct member *members, size_t count)
{
    int failed = 0;
    for (size_t at = 0; at < count; at++)
        failed |= json_object_set_new(object, members[at].name, members[at].value);
    return failed;
}

/* Those that only some kinds of work have. */
static int add_figures_of_work(json_t *object, const torus_sim *sim, const struct results *results)
{
    const struct traffic_settings *traffic = &sim->given.traffic;
    bool has_roles = traffic->pattern == PATTERN_HOTSPOT;
    bool has_messages = traffic_has_messages(traffic);
    bool is_job = job_is_interrupted(&sim->given.job);
    struct job_results job = sim_job(sim);
    const struct member members[] = {
        {"hot", has_roles ? role_json(&results->hot) : json_null()},
        {"background", has_roles ? role_json(&results->background) : json_null()},
        {"flows", traffic->pattern == PATTERN_FLOWS ? flows_json(sim->setup.totals, results->cycles)
                                                    : json_null()},
        {"messages", has_messages ? messages_json(&results->messages) : json_null()},
        {"hop_bytes", has_messages ? json_integer(results->messages.hop_bytes) : json_null()},
        {"pingpong",
         traffic->pattern == PATTERN_PINGPONG ? pingpong_json(&results->messages) : json_null()},
        {"collective", traffic_is_collective(traffic)
                           ? collective_json(&results->collective, sim->given.network.clock_mhz)
                           : json_null()},
        {"restarts", is_job ? json_integer(job.restarts) : json_null()},
        {"checkpoints", is_job ? json_integer(job.checkpoints) : json_null()},
        {"cycles_lost", is_job ? json_integer(job.cycles_lost) : json_null()},
        {"final_dead_nodes",
         is_job ? json_integer(sim->settings.network.dead_nodes.count) : json_null()},
        {"final_dims",
         is_job ? json_string(geometry_label(&sim->settings.network.geometry).text) : json_null()},
    };
    return add_members(object, members, sizeof members / sizeof *members);
}

static json_t *to_json(const torus_sim *sim, const struct results *results,
                       const struct hottest *hottest)
{
    const struct settings *settings = &sim->given;
    bool has_links = has_link_counts(settings) && sim_job(sim).restarts == 0;
    int64_t wait_bound = guard_wait_bound(&sim->settings.network, &settings->traffic);
    const struct member members[] = {
        {"status", json_string(status_name(sim, results))},
        {"complete", json_boolean(sim->done)},
        {"has_rtl", json_boolean(has_rtl_behind_it(settings))},
        {"rtl_engine", sim->setup.engine ? json_string(sim->setup.engine->name) : json_null()},
        {"why_no_assertions", why_no_assertions(sim->setup.lanes)},
        {"nodes", json_integer(geometry_nodes(&settings->network.geometry))},
        {"cycles", json_integer(results->cycles)},
        {"packets_injected", json_integer(results->packets_injected)},
        {"packets_delivered", json_integer(results->packets_delivered)},
        {"packets_discarded", json_integer(results->packets_discarded)},
        {"packets_unsent", json_integer(results->packets_unsent)},
        {"packets_deposited", json_integer(results->packets_deposited)},
        {"packets_relayed", json_integer(results->packets_relayed)},
        {"packets_unreachable", json_integer(results->packets_unreachable)},
        {"packets_measured", json_integer(results->packets_measured)},
        {"cut_off", cut_off_json(workload_fault_map(sim->setup.totals))},
        {"token_hops", json_integer(results->token_hops)},
        {"retries", json_integer(results->retries)},
        {"offered", real_to_json(results->offered)},
        {"accepted", real_to_json(results->accepted)},
        {"accepted_min", real_to_json(results->accepted_min)},
        {"load_bound", real_to_json(results->load_bound)},
        {"bound", real_to_json(results->bound)},
        {"percent_of_peak", real_to_json(results->percent_of_peak)},
        {"latency_mean", real_to_json(results->latency_mean)},
        {"latency_p50", whole(results->latency_p50)},
        {"latency_p99", whole(results->latency_p99)},
        {"latency_max", whole(results->latency_max)},
        {"slowest_packet", results->slowest_packet == FOLLOW_NONE
                               ? json_null()
                               : json_integer(results->slowest_packet)},
        {"hops_mean", real_to_json(results->hops_mean)},
        {"inject_wait_max", whole(results->inject_wait_max)},
        {"wait_bound", wait_bound == NEVER ? json_null() : json_integer(wait_bound)},
        {"link_limit", link_limit_if_any(&sim->settings)},
        {"peak_link_bytes",
         has_links ? json_integer(hottest->links->chunks * CHUNK_BYTES) : json_null()},
        {"hottest_links",
         has_links ? hottest_json(settings, hottest, results->cycles) : json_null()},
        {"path", observation_path(sim->observation)},
        {"time_ns", real_to_json(nanoseconds(&settings->network, (double)results->cycles))},
        {"latency_mean_ns", real_to_json(nanoseconds(&settings->network, results->latency_mean))},
        {"accepted_mb_per_s",
         real_to_json(megabytes_a_second(&settings->network, results->accepted))},
        {"digest", json_sprintf("%016" PRIx64, results->digest)},
    };
    const struct member last[] = {
        {"failure", sim_failure_to_json(sim)},
        {"qualification", sim_qualification_to_json(sim)},
        {"settings", settings_to_json(settings, FOR_RUNS)},
        {"version", json_string(torus_version())},
    };
    json_auto_t *object = json_object();
    int failed = add_members(object, members, sizeof members / sizeof *members);
    failed |= add_figures_of_work(object, sim, results);
    failed |= add_members(object, last, sizeof last / sizeof *last);
    return failed ? NULL : json_incref(object);
}

torus_status sim_gather_results(const torus_sim *sim, struct results *results)
{
    if (!sim->graph && !sim->pool) /* a restart could not build it */
        return out_of_memory();
    if (!sim->graph)
        return parts_results(sim->pool, REQUEST_ACCOUNT, sim->cycle, results);
    *results = workload_results(sim->setup.totals, sim->cycle);
    return TORUS_OK;
}

torus_status sim_gather_hottest(const torus_sim *sim, struct hottest *hottest)
{
    struct summary summary = {.hottest = sim->hottest};
    if (!sim->finished && sim->pool && has_link_counts(&sim->settings))
        TRY(parts_ask(sim->pool, REQUEST_HOTTEST, sim->cycle, &summary));
    *hottest = summary.hottest;
    return TORUS_OK;
}

static json_t *results_json(const torus_sim *sim)
{
    bool is_over = sim->done || sim->status != TORUS_OK;
    struct results results = sim->results;
    struct hottest hottest;
    if ((!is_over && sim_gather_results(sim, &results) != TORUS_OK) || results.out_of_memory ||
        sim_gather_hottest(sim, &hottest) != TORUS_OK)
        return NULL;
    return to_json(sim, &results, &hottest);
}

torus_status torus_sim_json(const torus_sim *sim, char **json)
{
    REQUIRE(sim);
    REQUIRE(json);
    json_auto_t *object = results_json(sim);
    *json = json_dumps(object, RESULT_FORMAT);
    return *json ? TORUS_OK : out_of_memory();
}

/* "cycles", or "hot.accepted". */
static const json_t *find_member(const json_t *object, const char *name)
{
    const char *dot = strchr(name, '.');
    if (!dot)
        return json_object_get(object, name);
    return json_object_get(json_object_getn(object, name, (size_t)(dot - name)), dot + 1);
}

/* Such a figure has a name in any run, and a value only with some traffic. */
static bool is_of_some_traffic(const char *name)
{
    json_auto_t *all = json_pack("{so so so so so so}", "hot", role_json(&(struct role_results){0}),
                                 "background", role_json(&(struct role_results){0}), "messages",
                                 messages_json(&(struct message_results){0}), "pingpong",
                                 pingpong_json(&(struct message_results){0}), "collective",
                                 collective_json(&(struct collective_results){0}, 1), "link_limit",
                                 link_limit_json((struct link_limit){0}));
    return json_is_number(find_member(all, name));
}

static bool names_an_object(const char *name)
{
    static const char *const objects[] = {
        "failure", "hot",           "background", "messages", "pingpong",   "hottest_links",
        "path",    "qualification", "collective", "flows",    "link_limit", "final_dims"};
    for (size_t at = 0; at < sizeof objects / sizeof *objects; at++)
        if (strcmp(name, objects[at]) == 0)
            return true;
    return false;
}

torus_status torus_sim_stat(const torus_sim *sim, const char *name, double *value)
{
    REQUIRE(sim);
    REQUIRE(name);
    REQUIRE(value);
    if (strcmp(name, "progress") == 0) {
        *value = sim->done ? 1 : workload_progress(sim->setup.totals, sim->cycle);
        return TORUS_OK;
    }
    json_auto_t *object = results_json(sim);
    if (!object)
        return out_of_memory();
    const json_t *member = find_member(object, name);
    bool is_figure = json_is_number(member) || (json_is_null(member) && !names_an_object(name));
    *value = json_is_number(member) ? json_number_value(member) : NAN;
    if (!is_figure && !is_of_some_traffic(name))
        return failure(TORUS_BAD_INPUT,
                       "there is no figure named \"%s\"\n"
                       "  The names are \"progress\" and the numeric keys of torus_sim_json().",
                       name);
    return TORUS_OK;
}
