/* Topologies by name: "dragonfly:p=4,a=8,h=4" to a struct, and back. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>

#include "model/topology/topology.h"
#include "util/words.h"

static const struct family *const families[] = {
    &ring_family,      &array_family,     &mesh_family,  &torus_family,
    &hypercube_family, &complete_family,  &star_family,  &tree_family,
    &bus_family,       &crossbar_family,  &omega_family, &butterfly_family,
    &benes_family,     &fattree_family,   &oft_family,   &flatfly_family,
    &kns_family,       &dragonfly_family, NULL};

static int *field(struct topology *topology, char name)
{
    int *const fields[] = {&topology->k, &topology->n, &topology->p, &topology->a, &topology->h};
    static const char names[] = "knpah";
    return fields[strchr(names, name) - names];
}

struct phrase topology_label(const struct topology *topology)
{
    const struct family *family = topology->family;
    struct phrase label = phrase_of("%s", family ? family->name : "none");
    struct topology copy = *topology;
    if (!family)
        return label;
    if (family->takes_sizes) {
        for (int at = 0; at < topology->axes; at++)
            APPEND(label.text, "%c%d%s", at ? 'x' : ':', topology->axis[at].size,
                   family == &torus_family && !topology->axis[at].is_ring ? "m" : "");
        return label;
    }
    const struct parameter *list = family->parameters;
    if (!list[1].name)
        APPEND(label.text, ":%d", *field(&copy, list->name));
    for (int at = 0; list[1].name && list[at].name; at++)
        APPEND(label.text, "%c%c=%d", at ? ',' : ':', list[at].name, *field(&copy, list[at].name));
    return label;
}

torus_status topology_refuse(const struct topology *topology, const char *why, int nearest)
{
    return failure(TORUS_BAD_INPUT, "makes no such network\n  %s The nearest is %s:%d.", why,
                   topology->family->name, nearest);
}

static torus_status refuse_form(const struct family *family)
{
    return failure(TORUS_BAD_INPUT, "is not written as it should be\n  Write it like %s:%s.",
                   family->name, family->example);
}

static torus_status find_family(const char *name, const struct family **found)
{
    struct suggestion nearest = {.typed = name};
    char names[256] = "";
    for (const struct family *const *family = families; *family; family++) {
        *found = *family;
        if (same_name((*family)->name, name))
            return TORUS_OK;
        suggestion_offer(&nearest, (*family)->name);
        APPEND(names, "%s, ", (*family)->name);
    }
    for (const struct family *const *family = families; *family; family++)
        if ((*family)->name == nearest.name)
            return failure(TORUS_BAD_INPUT, "is not a topology\n  Did you mean %s:%s?",
                           nearest.name, (*family)->example);
    if (isdigit((unsigned char)*name))
        return failure(TORUS_BAD_INPUT, "lacks a name\n  Did you mean torus:%s?", name);
    return failure(TORUS_BAD_INPUT, "is not a topology\n  Use %sor none.", names);
}

static bool parse_number(char *text, int *number)
{
    int64_t value;
    if (!parse_whole(trim(text), &value))
        return false;
    *number = (int)MAX(-1, MIN(value, MAX_TOPOLOGY_NODES + 1));
    return true;
}

static torus_status parse_sizes(char *text, struct topology *topology)
{
    while (text) {
        char *size = trim(strsep(&text, "xX"));
        size_t length = strlen(size);
        bool is_mesh = length > 0 && tolower((unsigned char)size[length - 1]) == 'm';
        size[length - is_mesh] = '\0';
        if (topology->axes == MAX_TOPOLOGY_AXES)
            return failure(TORUS_BAD_INPUT, "has too many axes\n  Use %d at most.",
                           MAX_TOPOLOGY_AXES);
        struct topology_axis *axis = &topology->axis[topology->axes++];
        axis->is_ring = !is_mesh;
        if (!parse_number(size, &axis->size) || axis->size < 1)
            return refuse_form(topology->family);
    }
    return TORUS_OK;
}

/* "k=4,n=3", or the number alone if there is one parameter. */
static torus_status parse_parameters(char *text, struct topology *topology)
{
    const struct parameter *list = topology->family->parameters;
    unsigned given = 0;
    while (text) {
        char *value = strsep(&text, ",");
        const char *name = strchr(value, '=') ? trim(strsep(&value, "=")) : NULL;
        int at = 0;
        while (name && list[at].name && !same_name(name, (char[]){list[at].name, '\0'}))
            at++;
        if (!list[at].name || (!name && list[1].name) || given >> at & 1 ||
            !parse_number(value, field(topology, list[at].name)))
            return refuse_form(topology->family);
        given |= 1U << at;
    }
    bool is_too_small = false;
    for (int at = 0; list[at].name; at++) {
        int *value = field(topology, list[at].name);
        if (!(given >> at & 1) && list[at].initial == 0)
            return refuse_form(topology->family);
        if (!(given >> at & 1))
            *value = list[at].initial;
        is_too_small |= *value < list[at].least;
        *value = MAX(*value, list[at].least);
    }
    if (!is_too_small)
        return TORUS_OK;
    if (topology->family->takes_sizes)
        TRY(topology->family->shape(topology));
    return failure(TORUS_BAD_INPUT, "is too small\n  The nearest is %s.",
                   topology_label(topology).text);
}

static torus_status parse_words(char *text, struct topology *topology)
{
    const char *name = trim(strsep(&text, ":"));
    if (text && !*trim(text))
        text = NULL;
    if (same_name(name, "none") && !text)
        return TORUS_OK;
    TRY(find_family(name, &topology->family));
    const struct family *family = topology->family;
    bool has_sizes = family->takes_sizes && text && !strchr(text, '=');
    TRY(has_sizes ? parse_sizes(text, topology) : parse_parameters(text, topology));
    topology->router_nodes = 1;
    if (family->shape)
        TRY(family->shape(topology));
    else
        topology->nodes = topology->routers = topology->n;
    if (topology->nodes > MAX_TOPOLOGY_NODES)
        return failure(TORUS_BAD_INPUT, "is too large\n  Use one of %d nodes at most.",
                       MAX_TOPOLOGY_NODES);
    return TORUS_OK;
}

torus_status topology_parse(const char *text, struct topology *topology)
{
    *topology = (struct topology){0};
    char copy[128];
    if (snprintf(copy, sizeof copy, "%s", text) >= (int)sizeof copy)
        return failure(TORUS_BAD_INPUT,
                       "topology = %.40s... is too long\n  Write it like fattree:k=4,n=3.", text);
    if (parse_words(copy, topology) == TORUS_OK)
        return TORUS_OK;
    return failure(TORUS_BAD_INPUT, "topology = %s %s", text, torus_last_error());
}
