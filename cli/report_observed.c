/* The report's lines on messages, flows, links and the packet that is followed. */
#include "cli/report_parts.h"

static void print_pingpong(const json_t *fit, FILE *out)
{
    if (isnan(figure(fit, "startup")))
        return;
    fprintf(out, "  one way   %.4g cycles", figure(fit, "startup"));
    if (!isnan(figure(fit, "per_hop")))
        fprintf(out, " + %.4g a hop", figure(fit, "per_hop"));
    if (!isnan(figure(fit, "per_byte")))
        fprintf(out, " + %.4g a byte", figure(fit, "per_byte"));
    fputs(", by least squares\n", out);
}

static void print_bandwidth(const json_t *collective, FILE *out)
{
    if (!isnan(figure(collective, "busbw_gb_per_s")))
        fprintf(out, "  bandwidth %#.4g GB/s of the algorithm, %#.4g GB/s of the bus\n",
                figure(collective, "algbw_gb_per_s"), figure(collective, "busbw_gb_per_s"));
    else if (!isnan(figure(collective, "busbw_bytes_per_cycle")))
        fprintf(out, "  bandwidth %#.4g bytes a cycle of the bus; --clock-mhz gives GB/s\n",
                figure(collective, "busbw_bytes_per_cycle"));
}

static void print_hottest(const json_t *links, FILE *out)
{
    for (size_t at = 0; at < json_array_size(links); at++) {
        const json_t *link = json_array_get(links, at);
        fprintf(out, "  %-9s %s %s carried %s bytes, in %.1f%% of the cycles\n",
                at == 0 ? "hottest" : "", place(json_object_get(link, "node")).text,
                string(link, "port"), count(link, "bytes").text, figure(link, "use_percent"));
    }
}

void report_messages(const json_t *results, FILE *out)
{
    const json_t *messages = json_object_get(results, "messages");
    if (figure(messages, "count") > 0)
        fprintf(out, "  messages  %s with %s bytes; each took mean %.1f, max %s cycles\n",
                count(messages, "count").text, count(messages, "bytes").text,
                figure(messages, "time_mean"), count(messages, "time_max").text);
    if (figure(messages, "bytes") > 0)
        fprintf(out, "  hop-bytes %s: a byte crossed %.2f links\n",
                count(results, "hop_bytes").text,
                figure(results, "hop_bytes") / figure(messages, "bytes"));
    print_pingpong(json_object_get(results, "pingpong"), out);
    print_bandwidth(json_object_get(results, "collective"), out);
    print_hottest(json_object_get(results, "hottest_links"), out);
}

static struct label cell(const char *format, double value)
{
    return isnan(value) ? label_of("-") : label_of(format, value);
}

/* Of a long table, the first flows and then the saturated ones. */
void report_flows(const json_t *flows, FILE *out)
{
    enum { FLOWS_LISTED = 40 };
    size_t total = json_array_size(flows);
    if (total > 0)
        fputs("\n  line  source  destination     load  offered  accepted    packets  latency mean  "
              "    max\n",
              out);
    size_t listed = 0;
    FOR_EACH_ELEMENT (flow, flows) {
        bool is_saturated = json_is_true(json_object_get(flow, "saturated"));
        if (listed >= (is_saturated ? 2 * FLOWS_LISTED : FLOWS_LISTED))
            continue;
        listed++;
        fprintf(out, "  %4.0f  %6.0f  %11.0f %8.4f %8s  %8s %10s  %12s %8s%s\n",
                figure(flow, "line"), figure(flow, "source"), figure(flow, "destination"),
                figure(flow, "load"), cell("%.4f", figure(flow, "offered")).text,
                cell("%.4f", figure(flow, "accepted")).text, count(flow, "packets_measured").text,
                cell("%.1f", figure(flow, "latency_mean")).text,
                cell("%.0f", figure(flow, "latency_max")).text, is_saturated ? "  saturated" : "");
    }
    if (total > listed)
        fprintf(out, "  and %s, which --json lists\n",
                so_many((double)(total - listed), "more flow").text);
}

static void print_hop(const json_t *hop, FILE *out)
{
    struct label way = label_of("%s", string(hop, "to"));
    if (!isnan(figure(hop, "vc")))
        APPEND(way.text, ", VC %.0f", figure(hop, "vc"));
    json_t *waits = json_object_get(hop, "waits");
    int width = fprintf(out, "  %-13s %9s  %-*s", place(json_object_get(hop, "node")).text,
                        count(hop, "cycle").text, json_object_size(waits) > 0 ? 10 : 0, way.text);
    int indent = 0;
    FOR_EACH_PAIR (reason, cycles, waits) {
        fprintf(out, "%*s %6s  %s\n", indent, "", grouped(json_number_value(cycles)).text, reason);
        indent = width;
    }
    if (indent == 0)
        fputc('\n', out);
}

void report_path(const json_t *path, FILE *out)
{
    const json_t *hops = json_object_get(path, "hops");
    if (!hops)
        return;
    if (json_array_size(hops) == 0) {
        fprintf(
            out,
            "\nPacket %.0f never left its source. Packet n of node s has the id s + n x nodes.\n",
            figure(path, "packet"));
        return;
    }
    fprintf(out, "\nPacket %.0f: %s from %s to %s, offered in cycle %s\n\n", figure(path, "packet"),
            counted(path, "chunks", "chunk").text, place(json_object_get(path, "source")).text,
            place(json_object_get(path, "destination")).text, count(path, "offered").text);
    fprintf(out, "  %-13s %9s  %-10s %6s  %s\n", "node", "left in", "to", "waited", "why");
    FOR_EACH_ELEMENT (hop, hops)
        print_hop(hop, out);
}
