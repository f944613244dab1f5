#include <inttypes.h>
#include <stdlib.h>

#include "sim/observe/observation_state.h"
#include "util/fail.h"

static void see_departure(void *user, const struct departure *departure)
{
    struct observation *observation = user;
    throughput_add(&observation->throughput, departure);
    timeline_add_departure(&observation->timeline, departure);
    if (departure->packet->id == (uint64_t)observation->settings->output.follow)
        path_depart(&observation->path, observation->settings, departure);
}

static void see_message(void *user, const struct delivery *delivery)
{
    struct observation *observation = user;
    FILE *csv = observation->messages.file;
    timeline_add_message(&observation->timeline, delivery);
    if (!csv)
        return;
    fprintf(csv, "%" PRId64 ",%d,%d,%" PRId64 ",%d,%" PRId64 ",", delivery->offered,
            delivery->source, delivery->destination, delivery->bytes, delivery->hops,
            delivery->time);
    if (delivery->line > 0)
        fprintf(csv, "%" PRIu32, delivery->line);
    fputc('\n', csv);
}

static torus_status open_files(struct observation *observation)
{
    const struct settings *settings = observation->settings;
    if (settings->output.link_csv[0])
        TRY(new_file_open(&observation->links, settings->output.link_csv));
    if (settings->output.message_csv[0]) {
        TRY(new_file_open(&observation->messages, settings->output.message_csv));
        fputs("cycle,source,destination,bytes,hops,time,line\n", observation->messages.file);
    }
    if (settings->output.timeline[0])
        TRY(timeline_open(&observation->timeline, settings));
    return settings->output.plot[0] ? picture_prepare(observation) : TORUS_OK;
}

torus_status observation_new(const struct settings *settings, struct model *model,
                             struct workload *workload, struct observation **observation)
{
    ALLOCATE(*observation, 1);
    struct observation *made = *observation;
    *made = (struct observation){settings, model, workload,
                                 .observer = {made, see_departure, path_wait},
                                 .host_observer = {made, see_message, timeline_add_calc}};
    if (model)
        model_set_observer(model, &made->observer);
    workload_set_observer(workload, &made->host_observer);
    return open_files(made);
}

void observation_free(struct observation *observation)
{
    if (!observation)
        return;
    json_decref(observation->path.hops);
    json_decref(observation->path.waits);
    json_decref(observation->path.reason);
    free(observation->timeline.is_named);
    new_file_abandon(&observation->timeline.out);
    new_file_abandon(&observation->links);
    new_file_abandon(&observation->messages);
    new_file_abandon(&observation->plotted_links);
    free(observation);
}

json_t *observation_path(const struct observation *observation)
{
    bool follows = observation && observation->settings->output.follow != FOLLOW_NONE;
    return follows ? path_json(&observation->path, observation->settings) : json_null();
}

torus_status observation_finish(struct observation *observation, int64_t cycles)
{
    const char *picture = observation->settings->output.plot;
    observation->cycles = cycles;
    if (observation->links.file) {
        observation_write_links(observation, observation->links.file);
        TRY(new_file_commit(&observation->links));
    }
    if (observation->messages.file)
        TRY(new_file_commit(&observation->messages));
    TRY(timeline_finish(&observation->timeline));
    return picture[0] ? plot_draw(picture, "run.gp", picture_fill, observation) : TORUS_OK;
}
