/* One run's picture, and the three tables that it shows. */
#include <inttypes.h>

#include "model/common/wiring.h"
#include "model/settings/values.h"
#include "sim/observe/links.h"
#include "sim/observe/observation_state.h"
#include "sim/plot/plot.h"
#include "util/fail.h"
#include "util/histogram.h"

enum { LATENCY_BARS = 80 };

static torus_status open_beside(const struct observation *observation, const char *name,
                                struct new_file *file)
{
    char path[PATH_MAX];
    TRY(path_format(path, "%s.%s", observation->settings->output.plot, name));
    return new_file_open(file, path);
}

torus_status picture_prepare(struct observation *observation)
{
    return open_beside(observation, "links.csv", &observation->plotted_links);
}

static void write_latencies(struct observation *observation, FILE *csv)
{
    const struct histogram *latencies = workload_latencies(observation->workload);
    int64_t width = latencies->largest / LATENCY_BARS + 1;
    fputs("from,to,packets\n", csv);
    for (int64_t from = 0; from <= latencies->largest; from += width)
        fprintf(csv, "%" PRId64 ",%" PRId64 ",%" PRId64 "\n", from, from + width - 1,
                histogram_count(latencies, from, from + width));
}

static void write_throughput(struct observation *observation, FILE *csv)
{
    throughput_write(&observation->throughput, &observation->settings->network, observation->cycles,
                     csv);
}

void observation_write_links(struct observation *observation, FILE *csv)
{
    links_write(&observation->settings->network, &observation->settings->traffic,
                observation->model, observation->cycles, csv);
}

static torus_status write_tables(struct observation *observation, struct plot *plot)
{
    static const struct {
        const char *name;
        void (*write)(struct observation *observation, FILE *csv);
    } tables[] = {{"links.csv", observation_write_links},
                  {"latency.csv", write_latencies},
                  {"throughput.csv", write_throughput}};
    new_file_abandon(&observation->plotted_links);
    for (size_t at = 0; at < sizeof tables / sizeof *tables; at++) {
        struct new_file kept;
        TRY(open_beside(observation, tables[at].name, &kept));
        tables[at].write(observation, kept.file);
        TRY(new_file_commit(&kept));
        TRY(plot_open_table(plot, tables[at].name));
        tables[at].write(observation, plot->table.file);
    }
    return TORUS_OK;
}

static void write_title(const struct settings *settings, struct plot *plot)
{
    struct label shape = geometry_label(&settings->network.geometry);
    struct label traffic = traffic_label(&settings->traffic);
    const char *faults =
        network_has_faults(&settings->network) ? " with faults (dead links are not drawn)" : "";
    const char *file = input_work_file(&settings->input);
    if (work_kind(settings) & WORK_AT_LOAD)
        plot_label(plot, "%s%s, %s at load %g", shape.text, faults, traffic.text,
                   settings->traffic.load);
    else if (work_kind(settings) & WORK_OF_RANKS)
        plot_label(plot, "%s%s, %s, map %s", shape.text, faults,
                   *file ? basename(file) : traffic.text, basename(settings->input.map));
    else
        plot_label(plot, "%s%s, %s", shape.text, faults, traffic.text);
}

static int count_links(const struct settings *settings)
{
    int links = 0;
    for (int node = 0; node < geometry_nodes(&settings->network.geometry); node++)
        for (int port = 0; port < PORTS; port++)
            links += wiring_neighbor(&settings->network, node, port) != NO_NODE;
    return links;
}

torus_status picture_fill(void *user, struct plot *plot)
{
    struct observation *observation = user;
    const struct settings *settings = observation->settings;
    write_title(settings, plot);
    plot_label(plot, "%" PRId64, settings->traffic.warmup);
    plot_label(plot, "%" PRId64, settings->traffic.warmup + settings->traffic.cycles);
    for (int dimension = 0; dimension < DIMENSIONS; dimension++)
        plot_label(plot, "%d", settings->network.geometry.size[dimension]);
    plot_label(plot, "%d", count_links(settings));
    return write_tables(observation, plot);
}
