#include <inttypes.h>
#include <stdlib.h>

#include "fail.h"
#include "links.h"
#include "state.h"

static void see_departure(void *user, const struct departure *departure)
{
    struct inside *inside = user;
    throughput_add(&inside->throughput, departure);
    timeline_add_departure(&inside->timeline, departure);
    if (departure->packet->id == (uint64_t)inside->settings->follow)
        path_depart(&inside->path, inside->settings, departure);
}

static void see_wait(void *user, int64_t cycle, const char *reason)
{
    path_wait(&((struct inside *)user)->path, cycle, reason);
}

static void see_message(void *user, const struct delivery *delivery)
{
    struct inside *inside = user;
    FILE *csv = inside->messages.file;
    timeline_add_message(&inside->timeline, delivery);
    if (!csv)
        return;
    fprintf(csv, "%" PRId64 ",%d,%d,%" PRId64 ",%d,%" PRId64 ",", delivery->offered,
            delivery->source, delivery->destination, delivery->bytes, delivery->hops,
            delivery->time);
    if (delivery->line > 0)
        fprintf(csv, "%" PRIu32, delivery->line);
    fputc('\n', csv);
}

static void see_calc(void *user, int node, const struct step *step, int64_t cycle)
{
    timeline_add_calc(&((struct inside *)user)->timeline, node, step, cycle);
}

static torus_status open_files(struct inside *inside)
{
    const struct settings *settings = inside->settings;
    if (settings->link_csv[0])
        TRY(new_file_open(&inside->links, settings->link_csv));
    if (settings->message_csv[0]) {
        TRY(new_file_open(&inside->messages, settings->message_csv));
        fputs("cycle,source,destination,bytes,hops,time,line\n", inside->messages.file);
    }
    if (settings->timeline[0])
        TRY(timeline_open(&inside->timeline, settings));
    return settings->plot[0] ? picture_prepare(inside) : TORUS_OK;
}

torus_status inside_new(const struct settings *settings, struct model *model,
                        struct workload *workload, struct inside **inside)
{
    struct inside *made = *inside = malloc(sizeof *made);
    if (!made)
        return out_of_memory();
    *made = (struct inside){settings, model, workload, .onlooker = {made, see_departure, see_wait},
                            .witness = {made, see_message, see_calc}};
    if (model)
        model_admit_onlooker(model, &made->onlooker);
    workload_set_witness(workload, &made->witness);
    return open_files(made);
}

void inside_free(struct inside *inside)
{
    if (!inside)
        return;
    path_release(&inside->path);
    timeline_release(&inside->timeline);
    new_file_abandon(&inside->links);
    new_file_abandon(&inside->messages);
    new_file_abandon(&inside->plotted_links);
    free(inside);
}

json_t *inside_path(const struct inside *inside)
{
    bool follows = inside && inside->settings->follow != FOLLOW_NONE;
    return follows ? path_json(&inside->path, inside->settings) : json_null();
}

torus_status inside_finish(struct inside *inside, int64_t cycles)
{
    if (inside->links.file) {
        links_write(inside->settings, inside->model, cycles, inside->links.file);
        TRY(new_file_commit(&inside->links));
    }
    if (inside->messages.file)
        TRY(new_file_commit(&inside->messages));
    TRY(timeline_finish(&inside->timeline));
    return inside->settings->plot[0] ? picture_draw(inside, cycles) : TORUS_OK;
}
