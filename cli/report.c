#include "cli/report.h"

#include <stdlib.h>

#include "cli/report_parts.h"
#include "model/common/hardware.h"

/* The report stays short; the JSON has every node. */
enum { COMPONENTS_LISTED = 8, NODES_LISTED = 8 };

static int count_faults(const json_t *settings, const char *key)
{
    int faults = json_object_get(settings, key) && !is(settings, key, "none");
    for (const char *at = string(settings, key); *at; at++)
        faults += *at == ' ';
    return faults;
}

static bool has_faults(const json_t *settings)
{
    return count_faults(settings, "dead_link") + count_faults(settings, "dead_node") > 0;
}

static bool has_background(const json_t *settings)
{
    return figure(settings, "hot_share") < 100;
}

static bool is_steady(const json_t *settings)
{
    return json_object_get(settings, "warmup");
}

static bool breaks_rule(const json_t *settings)
{
    return json_object_get(settings, "break_rule") && !is(settings, "break_rule", "none");
}

static bool is_complete(const json_t *results)
{
    return !json_is_false(json_object_get(results, "complete"));
}

static void print_departures(const json_t *settings, FILE *out)
{
    if (is(settings, "link", "reliable"))
        fputs(", reliable links", out);
    if (figure(settings, "bit_error_rate") > 0)
        fprintf(out, " with bit error rate %g", figure(settings, "bit_error_rate"));
    if (json_object_get(settings, "switching") && !is(settings, "switching", "cut-through"))
        fprintf(out, ", %s switching", string(settings, "switching"));
    if (is(settings, "escape", "dateline"))
        fputs(", dateline VCs", out);
    if (json_object_get(settings, "vc_policy") && !is(settings, "vc_policy", "any"))
        fprintf(out, ", VC policy %s", string(settings, "vc_policy"));
    if (is(settings, "vc_policy", "xoradap"))
        fprintf(out, " in %.0f VC class%s", figure(settings, "vc_groups"),
                figure(settings, "vc_groups") == 1 ? "" : "es");
    if (count_faults(settings, "dead_link") > 0)
        fprintf(out, ", %s", so_many(count_faults(settings, "dead_link"), "dead link").text);
    if (count_faults(settings, "dead_node") > 0)
        fprintf(out, ", %s", so_many(count_faults(settings, "dead_node"), "dead node").text);
    if (figure(settings, "send_overhead") + figure(settings, "receive_overhead") > 0)
        fprintf(out, ", host overheads of %s and %s cycles", count(settings, "send_overhead").text,
                count(settings, "receive_overhead").text);
    if (breaks_rule(settings))
        fprintf(out, ", --break-rule %s", string(settings, "break_rule"));
}

static void print_title(const json_t *results, const json_t *settings, FILE *out)
{
    const char *engine = is(settings, "engine", "cosim") ? "RTL and model in lockstep"
                         : is(settings, "engine", "rtl") ? "RTL"
                                                         : "Model";
    bool has_topology = json_object_get(settings, "topology");
    fprintf(out, "%s: %s (%s), ", has_topology ? "Packet-level model, no RTL behind it" : engine,
            string(settings, has_topology ? "topology" : "dims"),
            counted(results, "nodes", "node").text);
    if (json_object_get(settings, "trace"))
        fprintf(out, "trace %s", string(settings, "trace"));
    else if (json_object_get(settings, "flows"))
        fprintf(out, "flows %s", string(settings, "flows"));
    else if (is_steady(settings))
        fprintf(out, "%s at load %g", string(settings, "traffic"), figure(settings, "load"));
    else if (json_object_get(settings, "bytes"))
        fprintf(out, "%s of %s", string(settings, "traffic"),
                counted(settings, "bytes", "byte").text);
    else
        fprintf(out, "%s of %s%s", string(settings, "traffic"),
                counted(settings, "packets", "packet").text,
                is(settings, "traffic", "linefill")   ? " a line"
                : is(settings, "traffic", "alltoall") ? " a pair"
                                                      : "");
    if (json_object_get(settings, "algorithm"))
        fputs(is(settings, "algorithm", "bucket") ? " by buckets" : " by recursive doubling", out);
    if (figure(settings, "ranks_per_node") > 1)
        fprintf(out, ", %s ranks a node", count(settings, "ranks_per_node").text);
    if (json_object_get(settings, "map"))
        fprintf(out, ", map %s", string(settings, "map"));
    if (figure(settings, "burst_duty") < 100)
        fprintf(out, " in bursts (on %g%% of the time)", figure(settings, "burst_duty"));
    if (has_background(settings))
        fprintf(out, " over uniform at %g", figure(settings, "background_load"));
    fprintf(out, ", %s routing", string(settings, "routing"));
    print_departures(settings, out);
    fputs("\n\n", out);
}

static void print_counts(const json_t *results, const json_t *settings, FILE *out)
{
    fprintf(out, "  cycles    %s", count(results, "cycles").text);
    double drain =
        figure(results, "cycles") - figure(settings, "warmup") - figure(settings, "cycles");
    if (drain >= 0)
        fprintf(out, ": %s of warm-up, %s measured, %s to drain", count(settings, "warmup").text,
                count(settings, "cycles").text, grouped(drain).text);
    fprintf(out, "\n  packets   %s injected, %s delivered", count(results, "packets_injected").text,
            count(results, "packets_delivered").text);
    double discarded = figure(results, "packets_discarded");
    double in_flight =
        figure(results, "packets_injected") - figure(results, "packets_delivered") - discarded;
    if (discarded > 0)
        fprintf(out, ", %s discarded as malformed", grouped(discarded).text);
    if (in_flight > 0)
        fprintf(out, ", %s in flight", grouped(in_flight).text);
    fprintf(out, ", %s unsent\n", count(results, "packets_unsent").text);
    if (figure(results, "packets_deposited") > 0)
        fprintf(out, "  copies    %s deposited on the way\n",
                count(results, "packets_deposited").text);
    if (has_faults(settings) || figure(results, "packets_relayed") > 0)
        fprintf(out, "  faults    %s relayed, %s unreachable\n",
                counted(results, "packets_relayed", "packet").text,
                count(results, "packets_unreachable").text);
    if (is(settings, "link", "reliable"))
        fprintf(out, "  retries   %s retransmitted on links\n",
                counted(results, "retries", "packet").text);
}

static void print_job(const json_t *results, FILE *out)
{
    if (isnan(figure(results, "restarts")))
        return;
    fprintf(out, "  job       %s, %s", counted(results, "checkpoints", "checkpoint").text,
            counted(results, "restarts", "restart").text);
    if (figure(results, "restarts") > 0)
        fprintf(out, ", %s of work lost; it ended on %s",
                counted(results, "cycles_lost", "cycle").text, string(results, "final_dims"));
    if (figure(results, "restarts") > 0 && figure(results, "final_dead_nodes") > 0)
        fprintf(out, " with %s", counted(results, "final_dead_nodes", "dead node").text);
    fputc('\n', out);
}

/* The load at which percent_of_peak would be 100. */
static double peak_load(const json_t *results)
{
    return 100 * figure(results, "accepted") / figure(results, "percent_of_peak");
}

/* Where only some nodes send, a mean over all of them can lie below the worst-served source. */
static const char *rate_unit(const json_t *results, const json_t *settings)
{
    bool uneven = is(settings, "traffic", "linefill") || has_background(settings) ||
                  json_object_get(settings, "flows") ||
                  figure(results, "accepted_min") > figure(results, "accepted") * (1 + 1e-6);
    return uneven ? "beats a cycle averaged over all nodes" : "beats per node per cycle";
}

static void print_rates(const json_t *results, const json_t *settings, FILE *out)
{
    if (isnan(figure(results, "accepted")))
        return;
    const char *unit = rate_unit(results, settings);
    if (is_steady(settings))
        fprintf(out, "  offered   %#.3g %s\n", figure(results, "offered"), unit);
    fprintf(out, "  accepted  %#.3g %s", figure(results, "accepted"), unit);
    if (!isnan(figure(results, "accepted_min")))
        fprintf(out, "; %#.3g from the worst-served source", figure(results, "accepted_min"));
    fputc('\n', out);

    double percent = figure(results, "percent_of_peak");
    if (!(percent > 0))
        return;
    bool is_collective = json_is_object(json_object_get(results, "collective"));
    if (is_steady(settings) || !is_complete(results) || (has_faults(settings) && !is_collective))
        fprintf(out, "  bound     %#.3g %s", peak_load(results), unit);
    else
        fprintf(out, "  bound     %s cycles",
                grouped(figure(results, "cycles") * percent / 100).text);
    bool is_of_delivered = figure(results, "bound") > figure(results, "load_bound");
    fprintf(out, " for %s%s; the run made %.1f%% of peak\n",
            is_collective     ? "any algorithm"
            : is_of_delivered ? "the traffic that arrived"
                              : "this traffic",
            has_faults(settings) ? " without the faults" : "", percent);
}

static void print_part(const json_t *results, const char *key, const char *title, FILE *out)
{
    const json_t *part = json_object_get(results, key);
    if (isnan(figure(part, "accepted")))
        return;
    fprintf(out, "  %-9s %s: %#.3g offered and %#.3g accepted each", title,
            counted(part, "nodes", "node").text, figure(part, "offered"), figure(part, "accepted"));
    if (!isnan(figure(part, "latency_mean")))
        fprintf(out, "; latency mean %.1f, p99 %s", figure(part, "latency_mean"),
                count(part, "latency_p99").text);
    fputc('\n', out);
}

static void print_clocked(const json_t *results, const json_t *settings, FILE *out)
{
    if (isnan(figure(results, "time_ns")))
        return;
    fprintf(out, "  clock     %g MHz: the run took %s ns", figure(settings, "clock_mhz"),
            count(results, "time_ns").text);
    if (!isnan(figure(results, "accepted_mb_per_s")))
        fprintf(out, "; %.1f MB/s a node accepted", figure(results, "accepted_mb_per_s"));
    if (!isnan(figure(results, "latency_mean_ns")))
        fprintf(out, "; latency mean %s ns", count(results, "latency_mean_ns").text);
    fputc('\n', out);
}

static void print_latencies(const json_t *results, FILE *out)
{
    if (isnan(figure(results, "latency_mean"))) {
        fputs("  latency   none: no measured packet was delivered\n", out);
        return;
    }
    fprintf(out,
            "  latency   mean %.1f, median %s, p99 %s, max %s cycles from offer to last beat\n",
            figure(results, "latency_mean"), count(results, "latency_p50").text,
            count(results, "latency_p99").text, count(results, "latency_max").text);
    if (!isnan(figure(results, "slowest_packet")) &&
        !json_object_get(json_object_get(results, "settings"), "topology"))
        fprintf(out, "  slowest   packet %.0f, whose path --follow shows\n",
                figure(results, "slowest_packet"));
    fprintf(out, "  hops      mean %.2f links\n", figure(results, "hops_mean"));
    fprintf(out, "  waiting   max %s cycles at the head of an injection FIFO",
            count(results, "inject_wait_max").text);
    if (!isnan(figure(results, "wait_bound")))
        fprintf(out, "; the guard's bound is %s", count(results, "wait_bound").text);
    fputc('\n', out);
}

static void print_component(const json_t *component, FILE *out)
{
    size_t nodes = json_array_size(component);
    fprintf(out, "  %s:", so_many((double)nodes, "node").text);
    for (size_t index = 0; index < nodes && index < NODES_LISTED; index++)
        fprintf(out, " %s", place(json_array_get(component, index)).text);
    fputs(nodes > NODES_LISTED ? " and more, which --json lists\n" : "\n", out);
}

static void print_cut_off(const json_t *results, FILE *out)
{
    const json_t *components = json_object_get(results, "cut_off");
    size_t total = json_array_size(components);
    if (total == 0)
        return;
    fputs("\nCUT OFF: no route leads into or out of these sets of live nodes.\n", out);
    for (size_t index = 0; index < total && index < COMPONENTS_LISTED; index++)
        print_component(json_array_get(components, index), out);
    if (total > COMPONENTS_LISTED)
        fprintf(out, "  and %s, which --json lists\n",
                so_many((double)(total - COMPONENTS_LISTED), "more component").text);
}

static void print_saturation(const json_t *results, const json_t *settings, FILE *out)
{
    double good_load = figure(settings, "load") * (1 - figure(settings, "malformed_share") / 100);
    bool load_has_bound = !has_faults(settings) && !has_background(settings);
    if (load_has_bound && good_load > figure(results, "load_bound") * (1 + 1e-6))
        fprintf(out, "SATURATED: no router could carry this traffic at a load above %#.3g.\n",
                figure(results, "load_bound"));
    else
        fputs("SATURATED: the network accepts less than it is offered.\n", out);
    fputs("This is overload, not a deadlock. Packets pile up at their sources, so latency grows\n"
          "with the length of the run. For a latency that means something, lower ",
          out);
    fputs(json_object_get(settings, "flows")        ? "the loads.\n"
          : figure(settings, "background_load") > 0 ? "--load or\n--background-load.\n"
                                                    : "--load.\n",
          out);
    if (figure(results, "retries") > 0)
        fputs("Retransmissions take up link time too; a lower --bit-error-rate makes fewer of "
              "them.\n",
              out);
}

static void print_link_limit(const json_t *limit, FILE *out)
{
    if (!json_is_object(limit))
        return;
    double tokens = figure(limit, "buffer_tokens");
    fprintf(
        out,
        "\nLIMITED BY BUFFERS: they cannot cover a link's round trip of %s cycles, so a stream\n"
        "between neighbours gets %.1f%% of the link's rate.",
        count(limit, "round_trip").text, figure(limit, "percent_of_rate"));
    double best = figure(limit, "best_percent");
    struct label gain = best < 100 ? label_of("raise that to %.1f%%", best) : label_of("fill it");
    if (tokens > MAX_BUFFER_TOKENS)
        fprintf(out,
                " It would take %s tokens to %s.\n--buffer-tokens goes up to %d, and adaptive "
                "routing over more --dynamic-vcs needs fewer.\n",
                grouped(tokens).text, gain.text, MAX_BUFFER_TOKENS);
    else
        fputs(best > figure(limit, "percent_of_rate")
                  ? phrase_of(" --buffer-tokens %.0f would %s.\n", tokens, gain.text).text
                  : "\n",
              out);
    if (best < 100)
        fprintf(out,
                "The replay buffer's %d tokens allow no more. Use direct links, or a lower "
                "--link-delay.\n",
                REPLAY_TOKENS);
}

static void print_verdict(const json_t *results, const json_t *settings, FILE *out)
{
    bool saturated = is(results, "status", "saturated");
    if (!is_complete(results))
        fputs("\nINTERRUPTED: these results are partial.\n", out);
    if (saturated) {
        fputc('\n', out);
        print_saturation(results, settings, out);
    }
    if (breaks_rule(settings) && is_complete(results))
        fputs("\nNO DEADLOCK in this run, despite the broken rule; docs/guide/cosim.md has runs "
              "that do "
              "deadlock.\n",
              out);
    report_checks(results, out);
}

json_t *results_of(const torus_sim *sim)
{
    char *text = NULL;
    json_t *results = torus_sim_json(sim, &text) == TORUS_OK ? json_loads(text, 0, NULL) : NULL;
    free(text);
    return results;
}

void report_print(const json_t *results, FILE *out)
{
    const json_t *settings = json_object_get(results, "settings");
    print_title(results, settings, out);
    print_counts(results, settings, out);
    print_job(results, out);
    print_rates(results, settings, out);
    print_latencies(results, out);
    if (has_background(settings)) {
        print_part(results, "hot", "hot", out);
        print_part(results, "background", "background", out);
    }
    report_messages(results, out);
    print_clocked(results, settings, out);
    fprintf(out, "  digest    %s\n", string(results, "digest"));
    report_path(json_object_get(results, "path"), out);
    report_flows(json_object_get(results, "flows"), out);
    print_cut_off(results, out);
    print_link_limit(json_object_get(results, "link_limit"), out);
    print_verdict(results, settings, out);
}
