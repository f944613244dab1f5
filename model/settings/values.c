#include "model/settings/values.h"
#include "model/settings/outputs.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "model/common/places.h"
#include "model/topology/topology.h"
#include "util/fail.h"
#include "util/utf8.h"
#include "util/words.h"

struct phrase value_range(const struct setting *setting)
{
    struct phrase names = {""};
    for (const char *const *name = setting->choices; name && *name; name++)
        APPEND(names.text, "%s%s", !*names.text ? "" : name[1] ? ", " : " or ", *name);
    switch (setting->kind) {
    case KIND_BYTES:
        return phrase_of("1 to %" PRId64 "GiB, as in 4096, 64KiB or 4MiB", setting->most >> 30);
    case KIND_DIMS:
        return phrase_of("one to three sizes of 1 to %d", MAX_AXIS_NODES);
    case KIND_TOPOLOGY:
        return phrase_of(
            "none, or one such as hypercube:6, fattree:k=4,n=3 or dragonfly:p=4,a=8,h=4");
    case KIND_CHUNKS:
        return phrase_of("1 to %d, a range (1-8) or a list (1,8)", MAX_CHUNKS);
    case KIND_MAP:
        return phrase_of("an order of axes such as zyx or txyz, random, gray, or a map file");
    case KIND_WAVEFORM:
        return phrase_of("a file that ends in .fst or .vcd, failure or none");
    case KIND_BOX:
        return phrase_of("X,Y,Z:X,Y,Z, one node X,Y,Z, or all");
    case KIND_LINKS:
        return phrase_of("X,Y,Z and one of :+x :-x :+y :-y :+z :-z, or none");
    case KIND_NODES:
        return phrase_of("X,Y,Z or none");
    case KIND_FAILURES:
        return phrase_of("X,Y,Z@CYCLE with a cycle from 0 to %" PRId64 ", or none", MAX_CYCLE);
    default:
        return setting->choices || !setting_is_number(setting)
                   ? names
                   : phrase_of("%" PRId64 " to %" PRId64, setting->least, setting->most);
    }
}

struct phrase id_remedy(const struct geometry *geometry, const char *text)
{
    char *end;
    long id = strtol(text, &end, 10);
    if (end == text || !strchr(":@ \t", *end) || end[strspn(end, " ")] == ',' || id < 0 ||
        id >= geometry_nodes(geometry))
        return (struct phrase){""};
    struct place place = geometry_place(geometry, (int)id);
    return phrase_of("\n  Places are coordinates, not ids: id %ld is %d,%d,%d.", id, place.at[0],
                     place.at[1], place.at[2]);
}

static torus_status refuse(const struct setting *setting, const char *text, const char *why,
                           const char *more)
{
    struct label initial = {""};
    if (setting->initial)
        snprintf(initial.text, sizeof initial.text, " (the default is %s)", setting->initial);
    return failure(TORUS_BAD_INPUT, "%s = %s %s%s\n  Use %s%s.", setting->key, text, why, more,
                   value_range(setting).text, initial.text);
}

static torus_status refuse_size(const struct setting *setting, const char *text, bool too_large)
{
    if (too_large)
        return refuse(setting, text, "is too large", "");
    return refuse(setting, text, "is too small", setting->too_small ? setting->too_small : "");
}

/* A choice such as "shift:DX,DY,DZ" goes by the name before its colon. -1 if none matches. */
static int find_choice(const struct setting *setting, const char *name)
{
    for (const char *const *choice = setting->choices; *choice; choice++)
        if (same_name(label_of("%.*s", (int)strcspn(*choice, ":"), *choice).text, name))
            return (int)(choice - setting->choices);
    return -1;
}

static torus_status parse_choice(const struct setting *setting, const char *text, int *field)
{
    *field = find_choice(setting, text);
    return *field < 0 ? refuse(setting, text, "is not one of its values", "") : TORUS_OK;
}

static torus_status parse_count(const struct setting *setting, const char *text, void *field)
{
    int64_t value;
    if (!parse_whole(text, &value))
        return refuse(setting, text, "is not a whole number",
                      strchr(text, '%')
                          ? "\n  Drop the %."
                          : "\n  Write it like 10000 or 1e4, with no unit or thousands separator.");
    if (value < setting->least || value > setting->most)
        return refuse_size(setting, text, value > setting->most);
    if (setting->kind == KIND_INT64) {
        *(int64_t *)field = value;
        return TORUS_OK;
    }
    if (setting->choices && find_choice(setting, label_of("%d", (int)value).text) < 0)
        return refuse(setting, text, "is not one of its values", "");
    *(int *)field = (int)value;
    return TORUS_OK;
}

static torus_status parse_size(const struct setting *setting, const char *text, int64_t *field)
{
    if (!parse_bytes(text, field))
        return refuse(setting, text, "is not a whole number of bytes", "");
    if (*field < setting->least || *field > setting->most)
        return refuse_size(setting, text, *field > setting->most);
    return TORUS_OK;
}

static torus_status parse_rate(const struct setting *setting, const char *text, double *field)
{
    double value;
    if (!parse_real(text, &value))
        return refuse(setting, text, "is not a number",
                      !strchr(text, ',')  ? ""
                      : strchr(text, '.') ? "\n  For several values, use torus sweep --vary."
                                          : "\n  Write it with a decimal point, not a comma.");
    if (value < (double)setting->least || value > (double)setting->most)
        return refuse_size(setting, text, value > (double)setting->most);
    /* Only the 15 digits that are written are kept, so that it reads back the same. */
    *field = strtod(label_of("%.15g", fabs(value)).text, NULL);
    return TORUS_OK;
}

/* Steps over a number of 1 to `most` and the spaces around it. Gives 0 if there is none. */
static int scan_size(const char **text, int most)
{
    *text += strspn(*text, " ");
    if (!isdigit((unsigned char)**text))
        return 0;
    char *end;
    long size = strtol(*text, &end, 10);
    *text = end + strspn(end, " ");
    return size <= most ? (int)size : 0;
}

static bool scan_letter(const char **text, char letter)
{
    if (tolower((unsigned char)**text) != letter)
        return false;
    *text += 1 + strspn(*text + 1, " ");
    return true;
}

static bool parse_dims(const char *text, struct geometry *geometry)
{
    *geometry = (struct geometry){.size = {1, 1, 1}};
    for (int dimension = 0; dimension < DIMENSIONS; dimension++) {
        geometry->size[dimension] = scan_size(&text, MAX_AXIS_NODES);
        if (geometry->size[dimension] == 0)
            return false;
        geometry->mesh[dimension] = scan_letter(&text, 'm');
        if (!scan_letter(&text, 'x'))
            return !*text;
    }
    return false;
}

static bool parse_chunks(const char *text, unsigned *sizes)
{
    *sizes = 0;
    do {
        int first = scan_size(&text, MAX_CHUNKS);
        int last = scan_letter(&text, '-') ? scan_size(&text, MAX_CHUNKS) : first;
        if (first == 0 || last < first)
            return false;
        *sizes |= (1U << last) - (1U << (first - 1));
    } while (scan_letter(&text, ','));
    return !*text;
}

static torus_status parse_traffic(const struct setting *setting, const char *text,
                                  struct traffic_settings *traffic)
{
    const char *colon = strchrnul(text, ':');
    struct label name = label_of("%.*s", (int)(colon - text), text);
    int pattern = find_choice(setting, trim(name.text));
    if (pattern < 0)
        return refuse(setting, text, "is not a pattern", "");
    traffic->pattern = (enum pattern)pattern;
    traffic->argument = (struct place){{0}};
    const char *form = setting->choices[pattern];
    if (strchr(form, ':') ? *colon && parse_place(colon + 1, &traffic->argument) : !*colon)
        return TORUS_OK;
    return failure(TORUS_BAD_INPUT, "traffic = %s is not written as it should be\n  Write %s.",
                   text, form);
}

/* The corners may come in any order. */
static bool parse_box(const char *text, struct box *box)
{
    *box = (struct box){.is_given = !same_name(text, "all")};
    if (!box->is_given)
        return true;
    struct place one;
    if (!scan_place(&text, &one))
        return false;
    struct place other = one;
    text += strspn(text, " ");
    if (*text && (*text != ':' || !parse_place(text + 1 + strspn(text + 1, " "), &other)))
        return false;
    for (int dimension = 0; dimension < DIMENSIONS; dimension++) {
        box->low.at[dimension] = MIN(one.at[dimension], other.at[dimension]);
        box->high.at[dimension] = MAX(one.at[dimension], other.at[dimension]);
    }
    return true;
}

static torus_status parse_faults(const struct setting *setting, const char *text)
{
    if (faults_are_well_formed(setting, text))
        return TORUS_OK;
    if (setting->kind == KIND_LINKS)
        return refuse(setting, text, "is not a link such as 1,2,3:+x",
                      "\n  For several, separate them with spaces alone: 0,0,0:+x 1,1,1:+y.");
    if (setting->kind == KIND_FAILURES)
        return refuse(setting, text, "is not a node and a cycle such as 1,2,3@5000",
                      "\n  For several, separate them with spaces: 1,0,0@5000 5,0,0@9000.");
    return refuse(
        setting, text, "is not a node such as 1,2,3",
        "\n  For several, write each as X,Y,Z and separate them with spaces: 1,0,0 5,0,0.");
}

static torus_status parse_path(const struct setting *setting, const char *text,
                               char path[static PATH_MAX])
{
    bool fits = strlen(text) < PATH_MAX;
    if (fits && is_file_uri(text))
        file_uri_decode(text, path);
    else if (fits)
        memcpy(path, text, strlen(text) + 1);
    if (!fits || strpbrk(path, "\r\n"))
        return failure(TORUS_BAD_INPUT, "%s is not a path of one line and under %d bytes",
                       setting->key, PATH_MAX);
    return TORUS_OK;
}

static torus_status parse_waveform(const struct setting *setting, const char *text,
                                   char path[static PATH_MAX])
{
    if (same_name(text, "none") || same_name(text, "failure"))
        return parse_path(setting, same_name(text, "none") ? "none" : "failure", path);
    if (!names_waveform(text))
        return refuse(setting, text, "names no kind of waveform", "");
    return parse_path(setting, text, path);
}

static torus_status parse_one_more_path(const struct setting *setting, const char *text,
                                        struct paths *paths)
{
    char path[PATH_MAX];
    TRY(parse_path(setting, text, path));
    if (!paths_add(paths, path))
        return failure(TORUS_BAD_INPUT,
                       "the paths of %s are longer than %d bytes in all\n"
                       "  Name fewer files, or link them into a folder with a short name.",
                       setting->key, MAX_PATHS_BYTES);
    return TORUS_OK;
}

torus_status value_parse(const struct setting *setting, const char *text, struct settings *settings)
{
    void *field = (char *)settings + setting->offset;
    if (!*text)
        return failure(TORUS_BAD_INPUT, "%s has no value\n  Give it one, or leave it out.",
                       setting->key);
    switch (setting->kind) {
    case KIND_INT:
    case KIND_INT64:
        return parse_count(setting, text, field);
    case KIND_BYTES:
        return parse_size(setting, text, field);
    case KIND_REAL:
        return parse_rate(setting, text, field);
    case KIND_CHOICE:
        return parse_choice(setting, text, field);
    case KIND_PRESET:
        return parse_choice(setting, text, &(int){0});
    case KIND_DIMS:
        if (parse_dims(text, field))
            return TORUS_OK;
        return refuse(setting, text, "is not a shape such as 8x8 or 8x8x4m", "");
    case KIND_TOPOLOGY:
        return topology_parse(text, field);
    case KIND_CHUNKS:
        if (parse_chunks(text, field))
            return TORUS_OK;
        return refuse(setting, text, "is not a packet size", "");
    case KIND_TRAFFIC:
        return parse_traffic(setting, text, field);
    case KIND_BOX:
        if (parse_box(text, field))
            return TORUS_OK;
        return refuse(setting, text, "is not a box such as 0,0,0:1,1,1", "");
    case KIND_LINKS:
    case KIND_NODES:
    case KIND_FAILURES:
        return parse_faults(setting, text);
    case KIND_WAVEFORM:
        return parse_waveform(setting, text, field);
    case KIND_PATHS:
        return parse_one_more_path(setting, text, field);
    case KIND_MAP:
    case KIND_PATH:
        break;
    }
    return parse_path(setting, text, field);
}

torus_status value_reset(const struct setting *setting, struct settings *settings)
{
    if (setting->initial && !setting_is_faults(setting))
        return value_parse(setting, setting->initial, settings);
    memset((char *)settings + setting->offset, 0, setting->size);
    return TORUS_OK;
}

static struct label chunks_label(unsigned sizes)
{
    struct label label = {""};
    for (int chunks = 1; chunks <= MAX_CHUNKS; chunks++) {
        bool has_smaller = sizes << 2 >> chunks & 1;
        bool has_larger = sizes >> chunks & 1;
        if (!(sizes >> (chunks - 1) & 1) || (has_smaller && has_larger))
            continue;
        const char *joint = has_smaller ? "-" : *label.text ? "," : "";
        APPEND(label.text, "%s%d", joint, chunks);
    }
    return label;
}

struct label traffic_label(const struct traffic_settings *traffic)
{
    if (traffic->pattern >= PATTERN_TRACE)
        return label_of(traffic->pattern == PATTERN_FLOWS ? "flow" : "trace");
    const char *form = setting_find("traffic")->choices[traffic->pattern];
    const char *colon = strchr(form, ':');
    const int *at = traffic->argument.at;
    return colon ? label_of("%.*s:%d,%d,%d", (int)(colon - form), form, at[0], at[1], at[2])
                 : label_of("%s", form);
}

static json_t *box_to_json(const struct box *box)
{
    const int *low = box->low.at;
    const int *high = box->high.at;
    return json_sprintf("%d,%d,%d:%d,%d,%d", low[0], low[1], low[2], high[0], high[1], high[2]);
}

json_t *value_to_json(const struct setting *setting, const struct settings *settings)
{
    const void *field = (const char *)settings + setting->offset;
    switch (setting->kind) {
    case KIND_INT:
        return json_integer(*(const int *)field);
    case KIND_INT64:
    case KIND_BYTES:
        return json_integer(*(const int64_t *)field);
    case KIND_REAL:
        return json_real(*(const double *)field);
    case KIND_CHOICE:
        return json_string(setting->choices[*(const int *)field]);
    case KIND_DIMS:
        return json_string(geometry_label(field).text);
    case KIND_TOPOLOGY:
        return json_string(topology_label(field).text);
    case KIND_CHUNKS:
        return json_string(chunks_label(*(const unsigned *)field).text);
    case KIND_TRAFFIC:
        return json_string(traffic_label(field).text);
    case KIND_MAP:
    case KIND_WAVEFORM:
        return json_string(field);
    case KIND_BOX:
        return box_to_json(field);
    case KIND_LINKS:
    case KIND_NODES:
        return faults_to_json(setting, field);
    case KIND_FAILURES:
        return failures_to_json(setting, field);
    default:
        return NULL;
    }
}
