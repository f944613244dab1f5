
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "model/common/places.h"
#include "model/common/wiring.h"
#include "model/settings/given.h"
#include "model/settings/values.h"
#include "util/fail.h"
#include "util/words.h"

#define SPACES " \t"

/* As typed, so perhaps outside the shape. */
struct named_fault {
    struct place place;
    int port;
    const char *text; /* where it begins */
    int64_t cycle;
};

/* ":+x" or ":x+" */
static bool scan_port(const char **text, int *port)
{
    *text += strspn(*text, SPACES);
    if (**text != ':')
        return false;
    const char *name = *text + 1 + strspn(*text + 1, SPACES);
    if (!name[0])
        return false;
    bool sign_first = name[0] == '+' || name[0] == '-';
    char sign = name[!sign_first];
    int dimension = tolower((unsigned char)name[sign_first]) - 'x';
    if ((sign != '+' && sign != '-') || dimension < 0 || dimension >= DIMENSIONS)
        return false;
    *port = 2 * dimension + (sign == '-');
    *text = name + 2;
    return true;
}

/* "@5000" */
static bool scan_cycle(const char **text, int64_t *cycle)
{
    *text += strspn(*text, SPACES);
    if (**text != '@')
        return false;
    const char *number = *text + 1 + strspn(*text + 1, SPACES);
    int length = (int)strcspn(number, SPACES);
    *text = number + length;
    return parse_whole(phrase_of("%.*s", length, number).text, cycle) && *cycle >= 0 &&
           *cycle <= MAX_CYCLE;
}

static bool scan_fault(const struct setting *setting, const char **text, struct named_fault *fault)
{
    *fault = (struct named_fault){.text = *text};
    if (!scan_place(text, &fault->place) ||
        (setting->kind == KIND_LINKS && !scan_port(text, &fault->port)) ||
        (setting->kind == KIND_FAILURES && !scan_cycle(text, &fault->cycle)))
        return false;
    *text += strspn(*text, SPACES);
    return !**text || isspace((unsigned char)(*text)[-1]);
}

bool faults_are_well_formed(const struct setting *setting, const char *text)
{
    if (same_name(text, "none"))
        return true;
    for (const char *rest = text; *rest;) {
        const char *start = rest;
        if (!scan_fault(setting, &rest, &(struct named_fault){0}))
            return false;
        /* "1 2 3" is more likely one node than three. */
        bool in_list = start > text || *rest;
        if (in_list && setting->kind == KIND_NODES && !memchr(start, ',', (size_t)(rest - start)))
            return false;
    }
    return true;
}

static struct label fault_label(const struct setting *setting, struct named_fault fault)
{
    const char port[] = {':', "+-"[fault.port % 2], "xyz"[fault.port / 2], '\0'};
    const int *at = fault.place.at;
    struct label label =
        label_of("%d,%d,%d%s", at[0], at[1], at[2], setting->kind == KIND_LINKS ? port : "");
    if (setting->kind == KIND_FAILURES)
        APPEND(label.text, "@%" PRId64, fault.cycle);
    return label;
}

static struct label stored_label(const struct setting *setting, struct fault fault, int64_t cycle)
{
    return fault_label(setting, (struct named_fault){fault_place(fault), fault.port, "", cycle});
}

static torus_status check_exists(const struct setting *setting, const struct geometry *geometry,
                                 struct named_fault fault)
{
    if (!place_is_inside(geometry, fault.place))
        return failure(TORUS_BAD_INPUT,
                       "is outside %s\n  Name a node from (0,0,0) to %s, or set other dims.%s",
                       geometry_label(geometry).text,
                       node_label(geometry, geometry_nodes(geometry) - 1).text,
                       id_remedy(geometry, fault.text).text);
    int node = geometry_node(geometry, fault.place);
    if (setting->kind != KIND_LINKS || geometry_neighbor(geometry, node, fault.port) != NO_NODE)
        return TORUS_OK;
    return failure(TORUS_BAD_INPUT, "is not a link of %s\n  The %c axis %s.",
                   geometry_label(geometry).text, tolower(*port_name(fault.port)),
                   geometry->size[fault.port / 2] == 1
                       ? "has one node, and so no links. Name a link of another axis"
                       : "is a mesh, and ends there. Name the node's link in the other direction");
}

/* The same for a link from either of its ends. */
static int64_t fault_identity(const struct geometry *geometry, struct fault fault)
{
    int node = fault_node(geometry, fault);
    int lower_end = fault.port % 2 == 0 ? node : geometry_neighbor(geometry, node, fault.port);
    return (int64_t)lower_end * DIMENSIONS + fault.port / 2;
}

static torus_status refuse_count(void)
{
    return failure(TORUS_BAD_INPUT, "is one too many\n  Name at most %d of them.", MAX_FAULTS);
}

static torus_status add_failure(struct node_failures *failures, struct fault node, int64_t cycle)
{
    if (failures->count == MAX_FAULTS)
        return refuse_count();
    int at = failures->count++;
    for (; at > 0 && failures->list[at - 1].cycle > cycle; at--)
        failures->list[at] = failures->list[at - 1];
    failures->list[at].cycle = cycle;
    failures->list[at].node = node;
    return TORUS_OK;
}

static torus_status add_fault(const struct setting *setting, struct named_fault named,
                              struct settings *settings)
{
    const struct geometry *geometry = &settings->network.geometry;
    struct faults *faults =
        setting->kind == KIND_LINKS ? &settings->network.dead_links : &settings->network.dead_nodes;
    TRY(check_exists(setting, geometry, named));
    const int *at = named.place.at;
    struct fault fault = {{(uint8_t)at[0], (uint8_t)at[1], (uint8_t)at[2]}, (uint8_t)named.port};
    if (setting->kind == KIND_FAILURES)
        return add_failure(&settings->job.failures, fault, named.cycle);
    for (int index = 0; index < faults->count; index++)
        if (fault_identity(geometry, faults->list[index]) == fault_identity(geometry, fault))
            return TORUS_OK;
    if (faults->count == MAX_FAULTS)
        return refuse_count();
    faults->list[faults->count++] = fault;
    if (settings->network.dead_nodes.count == geometry_nodes(geometry))
        return failure(TORUS_BAD_INPUT, "is the last live node of %s\n  Leave at least one alive.",
                       geometry_label(geometry).text);
    return TORUS_OK;
}

static torus_status add_faults(const struct given *given, struct settings *settings)
{
    const struct setting *setting = given->setting;
    struct named_fault fault;
    for (const char *text = given->text; *text && scan_fault(setting, &text, &fault);)
        if (add_fault(setting, fault, settings) != TORUS_OK)
            return blame_value(given->origin, setting->key, fault_label(setting, fault).text);
    return TORUS_OK;
}

torus_status faults_gather(const torus_config *config, struct settings *settings)
{
    int lowest_rank[SETTING_COUNT] = {0};
    for (size_t index = 0; index < config->given_count; index++) {
        const struct given *given = &config->given[index];
        int *lowest = &lowest_rank[given->setting - setting_table];
        if (same_name(given->text, "none") && given->rank > *lowest)
            *lowest = given->rank;
    }
    for (size_t index = 0; index < config->given_count; index++) {
        const struct given *given = &config->given[index];
        if (setting_is_faults(given->setting) &&
            given->rank >= lowest_rank[given->setting - setting_table])
            TRY(add_faults(given, settings));
    }
    return TORUS_OK;
}

json_t *faults_to_json(const struct setting *setting, const struct faults *faults)
{
    char text[MAX_FAULTS * sizeof "255,255,255:+x"] = "";
    for (int index = 0; index < faults->count; index++)
        APPEND(text, "%s%s", index > 0 ? " " : "",
               stored_label(setting, faults->list[index], 0).text);
    return json_string(*text ? text : "none");
}

json_t *failures_to_json(const struct setting *setting, const struct node_failures *failures)
{
    char text[MAX_FAULTS * sizeof(struct label)] = "";
    for (const struct node_failure *at = failures->list; at < failures->list + failures->count;
         at++)
        APPEND(text, "%s%s", *text ? " " : "", stored_label(setting, at->node, at->cycle).text);
    return json_string(*text ? text : "none");
}
