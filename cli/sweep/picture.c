/* A sweep's picture: two figures against the load or the last varied setting, or the area front. */
#include <stdlib.h>

#include "cli/sweep/sweep_state.h"
#include "model/settings/values.h"
#include "model/topology/topology.h"
#include "sim/plot/plot.h"

enum { MOST_SERIES = 14, MOST_NAMED_POINTS = 200 };

/* Next to saturation a latency may be so long that all others would lie flat. */
static const double MOST_IDLE_LATENCIES = 8;

static void label_title(const struct sweep *sweep, struct plot *plot)
{
    const struct settings *first = &sweep->first;
    struct phrase shape = first->network.topology.family
                              ? topology_label(&first->network.topology)
                              : phrase_of("%s", geometry_label(&first->network.geometry).text);
    struct label traffic = traffic_label(&first->traffic);
    bool has_topologies = axes_find(&sweep->axes, "topology") >= 0;
    bool has_shape = axes_find(&sweep->axes, "dims") < 0 && !has_topologies;
    bool has_traffic = axes_find(&sweep->axes, "traffic") < 0 &&
                       axes_find(&sweep->axes, "trace") < 0 && axes_find(&sweep->axes, "flows") < 0;
    const char *file = input_work_file(&first->input);
    struct label load = {""};
    if (work_kind(first) & WORK_AT_LOAD && !sweep->axes.has_curves &&
        axes_find(&sweep->axes, "load") < 0 && isnan(sweep->cases->top))
        snprintf(load.text, sizeof load.text, " at load %g", first->traffic.load);
    plot_label(plot, "%s%s%s%s%s", has_shape ? shape.text : "",
               has_shape && has_traffic ? ", " : "",
               !has_traffic ? ""
               : *file      ? basename(file)
                            : traffic.text,
               load.text,
               has_topologies || first->network.topology.family ? " (topologies have no RTL)" : "");
}

/* Cases that differ only on the axis `along`, which may be -1, make a series. */
static size_t series_of(const struct axes *axes, size_t number, int along)
{
    size_t series = 0;
    for (int axis = 0; axis < axes->count; axis++)
        if (axis != along)
            series =
                series * json_array_size(axes->axes[axis].values) + axes_place(axes, number, axis);
    return series;
}

static double top_of_left(const struct sweep *sweep, int along, const char *key, bool by_load)
{
    double least[MOST_SERIES] = {0}; /* of each series, once it has a point */
    double most = 1;
    for (size_t number = 0; number < sweep->axes.cases; number++)
        FOR_EACH_ELEMENT (point, sweep->cases[number].points) {
            double *own = &least[series_of(&sweep->axes, number, along)];
            double value = is(point, "status", "ok") ? figure(point, key) : NAN;
            *own = *own > 0 ? fmin(*own, value) : fmax(0, value);
            most = fmax(most, value);
        }
    double slowest = 1;
    for (int series = 0; series < MOST_SERIES; series++)
        slowest = fmax(slowest, least[series]);
    return 1.1 * (by_load ? fmin(most, MOST_IDLE_LATENCIES * slowest) : most);
}

static void write_numbers(const double *numbers, size_t count, FILE *table)
{
    for (size_t at = 0; at < count; at++) {
        if (isnan(numbers[at]))
            fputs("NaN", table);
        else
            fprintf(table, "%.10g", numbers[at]);
        fputc(at + 1 < count ? ',' : '\n', table);
    }
}

static bool is_by_size(const struct sweep *sweep, int along)
{
    return along >= 0 && along == axes_find(&sweep->axes, "bytes");
}

/* What the right half of the picture shows. */
struct rate {
    const char *within, *key; /* in the results */
    const char *title;
};

static struct rate choose_rate(const struct sweep *sweep, int along)
{
    bool are_collectives = true;
    bool any_restarts = false;
    for (size_t number = 0; number < sweep->axes.cases; number++)
        FOR_EACH_ELEMENT (point, sweep->cases[number].points) {
            are_collectives &= json_is_object(json_object_get(point, "collective"));
            any_restarts |= figure(point, "restarts") > 0;
        }
    if (traffic_is_steady(&sweep->first.traffic))
        return (struct rate){NULL, "accepted", "Accepted, beats per node per cycle"};
    if (any_restarts)
        return (struct rate){NULL, "cycles_lost", "Work lost, cycles"};
    if (!are_collectives || !is_by_size(sweep, along))
        return (struct rate){NULL, "percent_of_peak", "Rate, % of peak"};
    if (sweep->first.network.clock_mhz > 0)
        return (struct rate){"collective", "busbw_gb_per_s", "Bus bandwidth, GB/s"};
    return (struct rate){"collective", "busbw_bytes_per_cycle", "Bus bandwidth, bytes per cycle"};
}

static void write_points(const struct sweep *sweep, int along, bool by_load, FILE *table)
{
    bool is_steady = traffic_is_steady(&sweep->first.traffic);
    const char *left = is_steady ? "latency_mean" : "cycles";
    double top = top_of_left(sweep, along, left, by_load);
    struct rate rate = choose_rate(sweep, along);
    bool has_peak = strcmp(rate.key, "cycles_lost") != 0;
    fputs("series,x,left,left_ci,right,right_ci,bound,saturation,top\n", table);
    for (size_t number = 0; number < sweep->axes.cases; number++)
        for (size_t at = 0; at < json_array_size(sweep->cases[number].points); at++) {
            const json_t *point = json_array_get(sweep->cases[number].points, at);
            double right =
                figure(rate.within ? json_object_get(point, rate.within) : point, rate.key);
            const double row[] = {(double)series_of(&sweep->axes, number, along) + 1,
                                  by_load ? point_setting(point, "load")
                                          : (double)axes_place(&sweep->axes, number, along),
                                  is(point, "status", "ok") ? figure(point, left) : NAN,
                                  figure(point, "latency_ci"),
                                  right,
                                  figure(point, "accepted_ci"),
                                  is_steady  ? figure(point, "bound")
                                  : has_peak ? 100 * right / figure(point, "percent_of_peak")
                                             : NAN,
                                  at == 0 ? figure(point, "saturation") : NAN,
                                  top};
            write_numbers(row, sizeof row / sizeof *row, table);
        }
}

/* The axis along x, or -1 if the sweep chooses the loads. */
static int axis_along(const struct axes *axes)
{
    return axes->has_curves               ? -1
           : axes_find(axes, "load") >= 0 ? axes_find(axes, "load")
                                          : axes->count - 1;
}

static size_t count_series(const struct axes *axes)
{
    return series_of(axes, axes->cases - 1, axis_along(axes)) + 1;
}

static torus_status prepare_curves(void *user, struct plot *plot)
{
    const struct sweep *sweep = user;
    label_title(sweep, plot);
    const struct axes *axes = &sweep->axes;
    int along = axis_along(axes);
    bool by_load = along == axes_find(axes, "load");
    bool is_steady = traffic_is_steady(&sweep->first.traffic);
    size_t places = by_load ? 0 : json_array_size(axes->axes[along].values);
    plot_label(plot, "%s",
               by_load ? "Offered load, beats per node per cycle" : axes->axes[along].setting->key);
    plot_label(plot, is_steady ? "Mean latency, cycles" : "Time to finish, cycles");
    plot_label(plot, "%s", choose_rate(sweep, along).title);
    plot_label(plot, "%zu", count_series(axes));
    plot_label(plot, "%zu", places);
    plot_label(plot, "%d",
               is_by_size(sweep, along) ? 2
                                        : by_load || setting_is_number(axes->axes[along].setting));
    for (size_t number = 0; number < axes->cases; number++)
        if (along < 0 || axes_place(axes, number, along) == 0)
            plot_label(plot, "%s", axes_name(axes, number, along).text);
    for (size_t place = 0; place < places; place++)
        plot_label(plot, "%s",
                   basename(json_string_value(json_array_get(axes->axes[along].values, place))));
    TRY(plot_open_table(plot, "points.csv"));
    write_points(sweep, along, by_load, plot->table.file);
    return TORUS_OK;
}

struct dot {
    double area, throughput, on_front;
    size_t number;
};

static int compare_dots(const void *left, const void *right)
{
    const struct dot *one = left;
    const struct dot *other = right;
    if (one->area != other->area)
        return one->area < other->area ? -1 : 1;
    return one->number < other->number ? -1 : 1;
}

/* A point is labelled with its values alone, as their keys would crowd out its neighbors. */
static void label_front(const struct axes *axes, const struct dot *dots, struct plot *plot)
{
    struct phrase keys = {""};
    for (int axis = 0; axis < axes->count; axis++)
        APPEND(keys.text, "%s%s", axis > 0 ? ", " : "", axes->axes[axis].setting->key);
    plot_label(plot, "%s", keys.text);
    for (const struct dot *dot = dots; dot < dots + axes->cases; dot++) {
        struct phrase values = {""};
        for (int axis = 0; axis < axes->count; axis++)
            APPEND(values.text, "%s%s", axis > 0 ? ", " : "", axes_value(axes, dot->number, axis));
        plot_label(plot, "%s", values.text);
    }
}

/* Each case shows its best point. */
static torus_status prepare_front(void *user, struct plot *plot)
{
    const struct sweep *sweep = user;
    label_title(sweep, plot);
    bool is_asic = sweep->first.synth.target == TARGET_ASIC;
    struct dot dots[MOST_NAMED_POINTS] = {0};
    for (size_t number = 0; number < sweep->axes.cases; number++)
        for (size_t at = 0; at < json_array_size(sweep->cases[number].points); at++) {
            const json_t *point = json_array_get(sweep->cases[number].points, at);
            if (at == 0 || figure(point, "throughput") > dots[number].throughput)
                dots[number] = (struct dot){
                    is_asic ? figure(point, "total_area") / 1e6 : figure(point, "area"),
                    figure(point, "throughput"), json_is_true(json_object_get(point, "on_front")),
                    number};
        }
    qsort(dots, sweep->axes.cases, sizeof *dots, compare_dots);
    if (is_asic)
        plot_label(plot, "Area of a router with its %s, mm²",
                   sweep->first.synth.ram_liberty.count > 0 ? "RAM macros" : "RAMs (estimated)");
    else
        plot_label(plot, "Logic of a router, without its RAMs, %s",
                   synth_targets_fpga(&sweep->first.synth) ? "LUTs" : "gates");
    label_front(&sweep->axes, dots, plot);
    TRY(plot_open_table(plot, "points.csv"));
    fputs("area,throughput,on_front\n", plot->table.file);
    for (const struct dot *dot = dots; dot < dots + sweep->axes.cases; dot++)
        write_numbers((double[]){dot->area, dot->throughput, dot->on_front}, 3, plot->table.file);
    return TORUS_OK;
}

static torus_status open_data(const struct sweep *sweep, struct new_file *data)
{
    char path[PATH_MAX];
    TRY(path_format(path, "%s.csv", sweep->first.output.plot));
    return new_file_open(data, path);
}

torus_status sweep_check_picture(const struct sweep *sweep)
{
    if (sweep->request->area ? sweep->axes.cases > MOST_NAMED_POINTS
                             : count_series(&sweep->axes) > MOST_SERIES)
        return config_refuse(
            sweep->config, "plot",
            "cannot show so many cases\n  It takes %d lines, or with --area %d points. "
            "Vary less, or leave out plot.",
            MOST_SERIES, MOST_NAMED_POINTS);
    struct new_file data;
    TRY(open_data(sweep, &data));
    new_file_abandon(&data);
    return TORUS_OK;
}

torus_status sweep_draw(struct sweep *sweep)
{
    struct new_file data;
    TRY(open_data(sweep, &data));
    table_write_csv(sweep, data.file);
    TRY(new_file_commit(&data));
    const char *path = sweep->first.output.plot;
    return sweep->request->area ? plot_draw(path, "front.gp", prepare_front, sweep)
                                : plot_draw(path, "curves.gp", prepare_curves, sweep);
}
