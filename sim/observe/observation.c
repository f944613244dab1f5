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

static void write_message(FILE *csv, const struct delivery *delivery)
{
    fprintf(csv, "%" PRId64 ",%d,%d,%" PRId64 ",%d,%" PRId64 ",", delivery->offered,
            delivery->source, delivery->destination, delivery->bytes, delivery->hops,
            delivery->time);
    if (delivery->line > 0)
        fprintf(csv, "%" PRIu32, delivery->line);
    fputc('\n', csv);
}

static void see_message(void *user, const struct delivery *delivery)
{
    struct observation *observation = user;
    timeline_add_message(&observation->timeline, delivery);
    if (observation->settings->job.failures.count > 0)
        bytes_add(&observation->unsaved_messages, delivery, sizeof *delivery);
    else if (observation->messages.file)
        write_message(observation->messages.file, delivery);
}

static void see_checkpoint(void *user)
{
    struct observation *observation = user;
    FOR_EACH (const struct delivery, delivery, observation->unsaved_messages)
        write_message(observation->messages.file, delivery);
    observation->unsaved_messages.size = 0;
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

torus_status observation_new(const struct settings *settings, struct observation **observation)
{
    ALLOCATE(*observation, 1);
    struct observation *made = *observation;
    *made = (struct observation){
        settings, .observer = {made, see_departure, path_wait},
        .host_observer = {made, see_message, timeline_add_calc, see_checkpoint}};
    return open_files(made);
}

void observation_attach(struct observation *observation, struct model *model,
                        struct workload *workload)
{
    observation->model = model;
    observation->workload = workload;
    observation->unsaved_messages.size = 0;
    if (model)
        model_set_observer(model, &observation->observer);
    workload_set_observer(workload, &observation->host_observer);
}

void observation_free(struct observation *observation)
{
    if (!observation)
        return;
    json_decref(observation->path.hops);
    json_decref(observation->path.waits);
    json_decref(observation->path.reason);
    free(observation->timeline.is_named);
    bytes_release(&observation->unsaved_messages);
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
    if (observation->unsaved_messages.incomplete)
        return out_of_memory();
    see_checkpoint(observation);
    if (observation->messages.file)
        TRY(new_file_commit(&observation->messages));
    TRY(timeline_finish(&observation->timeline));
    return picture[0] ? plot_draw(picture, "run.gp", picture_fill, observation) : TORUS_OK;
}
