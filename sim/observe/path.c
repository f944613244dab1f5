/* The way of the packet that is followed. */
#include "model/common/places.h"
#include "sim/observe/observation_state.h"

static json_t *place_json(const struct settings *settings, int node)
{
    return place_to_json(geometry_place(&settings->network.geometry, node));
}

/* A hop's waits add up by reason. */
void path_wait(void *observation, int64_t cycle, const char *reason)
{
    struct path *path = &((struct observation *)observation)->path;
    if (path->reason && cycle > path->since) {
        const char *key = json_string_value(path->reason);
        json_int_t before = json_integer_value(json_object_get(path->waits, key));
        path->waits = path->waits ? path->waits : json_object();
        path->lacks_memory |=
            json_object_set_new(path->waits, key, json_integer(before + cycle - path->since)) != 0;
    }
    json_decref(path->reason);
    path->reason = json_string(reason);
    path->since = cycle;
}

void path_depart(struct path *path, const struct settings *settings,
                 const struct departure *departure)
{
    bool by_link = departure->way < PORTS;
    const char *way = by_link                        ? port_name(departure->way)
                      : departure->way == TO_DISCARD ? "discard"
                                                     : "reception";
    json_t *hop = json_pack("{so sI ss so so}", "node", place_json(settings, departure->node),
                            "cycle", (json_int_t)departure->cycle, "to", way, "vc",
                            by_link ? json_integer(departure->vc) : json_null(), "waits",
                            path->waits ? path->waits : json_object());
    path->waits = NULL;
    path->hops = path->hops ? path->hops : json_array();
    path->lacks_memory |= json_array_append_new(path->hops, hop) != 0;
    path->packet = *departure->packet;
}

json_t *path_json(const struct path *path, const struct settings *settings)
{
    const struct packet *packet = &path->packet;
    if (path->lacks_memory)
        return NULL;
    if (!path->hops)
        return json_pack("{sI sn sn sn sn s[]}", "packet", (json_int_t)settings->output.follow,
                         "source", "destination", "chunks", "offered", "hops");
    return json_pack("{sI so so si sI sO}", "packet", (json_int_t)settings->output.follow, "source",
                     place_json(settings, packet->source), "destination",
                     place_json(settings, packet->destination), "chunks", packet->header.chunks,
                     "offered", (json_int_t)packet->offered, "hops", path->hops);
}
