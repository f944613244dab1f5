/* A run's events in Chrome's trace format. A node is a process, and its links are threads. */
#include <inttypes.h>
#include <stdlib.h>

#include "model/apps/schedule.h"
#include "model/common/settings.h"
#include "sim/observe/observation_state.h"
#include "util/fail.h"

/* The ids of threads are shared by all processes. Calcs have those after the links'. */
static int64_t link_thread(int node, int port)
{
    return (int64_t)node * PORTS + port + 1;
}

static int64_t calc_thread(const struct timeline *timeline, const struct step *step)
{
    return link_thread(geometry_nodes(&timeline->settings->network.geometry), 0) + step->processor;
}

/* The format counts microseconds. Without a clock, a cycle is shown as a nanosecond. */
static int64_t nanoseconds_at(const struct timeline *timeline, int64_t cycle)
{
    double mhz = timeline->settings->network.clock_mhz;
    return mhz > 0 ? (int64_t)((double)cycle * 1000 / mhz) : cycle;
}

static void write_time(const struct timeline *timeline, const char *key, int64_t nanoseconds)
{
    fprintf(timeline->out.file, ",\"%s\":%" PRId64 ".%03d", key, nanoseconds / 1000,
            (int)(nanoseconds % 1000));
}

static void name_thread(const struct timeline *timeline, int node, int64_t thread, const char *name)
{
    fprintf(timeline->out.file,
            ",\n{\"ph\":\"M\",\"pid\":%d,\"tid\":%" PRId64
            ",\"name\":\"thread_name\",\"args\":{\"name\":\"%s\"}}",
            node + 1, thread, name);
}

static void name_node(struct timeline *timeline, int node)
{
    const struct geometry *geometry = &timeline->settings->network.geometry;
    timeline->is_named[node] = true;
    fprintf(
        timeline->out.file,
        ",\n{\"ph\":\"M\",\"pid\":%d,\"name\":\"process_name\",\"args\":{\"name\":\"node %s\"}}",
        node + 1, node_label(geometry, node).text);
    for (int port = 0; port < PORTS; port++)
        if (geometry_neighbor(geometry, node, port) != NO_NODE)
            name_thread(timeline, node, link_thread(node, port), port_name(port));
}

/* False if no timeline is written. */
static bool begin_event(struct timeline *timeline, int node)
{
    if (!timeline->out.file)
        return false;
    timeline->events++;
    if (!timeline->is_named[node])
        name_node(timeline, node);
    return true;
}

/* The caller adds the name and the arguments. */
static void open_slice(const struct timeline *timeline, int node, int64_t thread, int64_t cycle,
                       int64_t cycles)
{
    fprintf(timeline->out.file, ",\n{\"ph\":\"X\",\"pid\":%d,\"tid\":%" PRId64, node + 1, thread);
    int64_t start = nanoseconds_at(timeline, cycle);
    write_time(timeline, "ts", start);
    write_time(timeline, "dur", nanoseconds_at(timeline, cycle + cycles) - start);
}

torus_status timeline_open(struct timeline *timeline, const struct settings *settings)
{
    timeline->settings = settings;
    ALLOCATE(timeline->is_named, geometry_nodes(&settings->network.geometry));
    TRY(new_file_open(&timeline->out, settings->output.timeline));
    fputs("{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n"
          "{\"ph\":\"M\",\"pid\":0,\"name\":\"process_name\",\"args\":{\"name\":\"torus\"}}",
          timeline->out.file);
    return TORUS_OK;
}

void timeline_add_departure(struct timeline *timeline, const struct departure *departure)
{
    const struct settings *settings = timeline->settings;
    const struct packet *packet = departure->packet;
    if (!timeline->out.file || departure->way >= PORTS ||
        departure->cycle < settings->traffic.warmup || !begin_event(timeline, departure->node))
        return;
    open_slice(timeline, departure->node, link_thread(departure->node, departure->way),
               departure->cycle,
               hardware_beats(&settings->network.hardware, packet->header.chunks));
    fprintf(timeline->out.file,
            ",\"name\":\"%d to %d\",\"args\":{\"packet\":%" PRIu64 ",\"vc\":%d}}", packet->source,
            packet->destination, packet->id, departure->vc);
}

/* A node's messages overlap, so each is a pair of asynchronous events. */
void timeline_add_message(struct timeline *timeline, const struct delivery *delivery)
{
    if (!begin_event(timeline, delivery->source))
        return;
    for (int is_end = 0; is_end < 2; is_end++) {
        fprintf(timeline->out.file,
                ",\n{\"ph\":\"%c\",\"pid\":%d,\"cat\":\"message\",\"id\":%" PRId64
                ",\"name\":\"message\",\"args\":{\"to\":%d,\"bytes\":%" PRId64 "}",
                "be"[is_end], delivery -> source + 1, timeline -> events, delivery -> destination,
                delivery -> bytes);
        write_time(timeline, "ts",
                   nanoseconds_at(timeline, delivery->offered + is_end * delivery->time));
        fputc('}', timeline->out.file);
    }
}

void timeline_add_calc(void *observation, int node, const struct step *step, int64_t cycle)
{
    struct timeline *timeline = &((struct observation *)observation)->timeline;
    if (step->size == 0 || !begin_event(timeline, node))
        return;
    struct label name = label_of("rank %" PRIu32 ", cpu %d", step->rank, step->cpu);
    name_thread(timeline, node, calc_thread(timeline, step), name.text);
    open_slice(timeline, node, calc_thread(timeline, step), cycle, step->size);
    fprintf(timeline->out.file, ",\"name\":\"calc\",\"args\":{\"line\":%" PRIu32 "}}", step->line);
}

torus_status timeline_finish(struct timeline *timeline)
{
    if (!timeline->out.file)
        return TORUS_OK;
    fputs("\n]}\n", timeline->out.file);
    return new_file_commit(&timeline->out);
}
