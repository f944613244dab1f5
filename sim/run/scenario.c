#include "sim/run/scenario.h"

#include <assert.h>
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "model/settings/config.h"
#include "model/settings/table.h"
#include "util/tools.h"

#define ROW(key, ...)                                                                              \
    {                                                                                              \
        key, (const char *const[]){__VA_ARGS__},                                                   \
            sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *)                                 \
    }

/* The simplest values come first. A value that stands twice is drawn twice as often. The shape
 * comes first, since whether a fault or a pattern fits depends on it. Faults lie near the origin,
 * where every shape has nodes. */
static const struct row {
    const char *key;
    const char *const *values;
    size_t count;
} rows[] = {
    ROW("dims", "2", "3", "2x2", "1x1x4m", "5", "3x2", "1x7", "2mx3m", "8", "2x2x2", "3x3",
        "3x1x3m", "1x3x4", "2x3x2", "4x4", "2x5mx2", "6x2x2", "3x3x3"),
    ROW("traffic", "uniform", "uniform", "uniform", "uniform", "neighbor", "tornado", "bitcomp",
        "randperm", "hotspot:0,0,0", "alltoall", "linefill"),
    ROW("warmup", "0"),
    ROW("cycles", "30", "300", "1000", "1000", "1000", "3000"),
    ROW("load", "0.3", "1", "2", "3", "6"),
    ROW("packets", "1", "3", "10"),
    ROW("chunks", "1", "8", "1,2", "1,8", "1-8", "1-8", "1-8"),
    ROW("hot_share", "100", "30"),
    ROW("background_load", "0", "0.8"),
    ROW("dead_link", "none", "none", "none", "none", "0,0,0:+x", "0,0,0:-y", "1,0,0:+x 0,1,0:+y"),
    ROW("dead_node", "none", "none", "none", "none", "none", "1,0,0", "1,1,0"),
    ROW("bit_error_rate", "0", "1e-5", "1e-4", "3e-4"),
    ROW("routing", "adaptive", "adaptive", "deterministic", "mixed"),
    ROW("hints", "auto", "auto", "plus", "minus"),
    ROW("link_delay", "1", "1", "1", "2", "17"),
    ROW("inject_share", "0", "0", "37", "100"),
    ROW("priority_share", "0", "10", "50"),
    ROW("deposit_share", "0", "0", "20", "70"),
    ROW("malformed_share", "0", "0", "10"),
    ROW("sender_duty", "100", "100", "60"),
    ROW("receiver_duty", "100", "100", "50", "20"),
};

static_assert(sizeof rows / sizeof *rows == DRAWN_SETTINGS, "count the rows");

/* By the key's name, so that a new row changes no other's draws. */
struct scenario scenario_of_seed(uint64_t seed)
{
    struct scenario scenario = {.seed = seed};
    for (int at = 0; at < DRAWN_SETTINGS; at++) {
        const struct row *row = &rows[at];
        const char *value = row->values[hash_bytes(row->key, strlen(row->key), seed) % row->count];
        scenario.value[at] = label_of("%s", value);
    }
    return scenario;
}

static int row_of(const char *key, size_t length)
{
    int at = 0;
    while (strlen(rows[at].key) != length || strncmp(rows[at].key, key, length) != 0) {
        at++;
        assert(at < DRAWN_SETTINGS);
    }
    return at;
}

struct scenario scenario_of_words(uint64_t seed, const char *words)
{
    struct scenario scenario = {.seed = seed};
    for (int at = 0; at < DRAWN_SETTINGS; at++)
        scenario.value[at] = label_of("%s", rows[at].values[0]);
    while (*words) {
        const char *value = strchr(words, '=') + 1;
        size_t length = strcspn(value, " ");
        scenario.value[row_of(words, (size_t)(value - 1 - words))] =
            label_of("%.*s", (int)length, value);
        words = value + length + strspn(value + length, " ");
    }
    return scenario;
}

void scenario_stretch(struct scenario *scenario, int factor)
{
    struct label *cycles = &scenario->value[row_of("cycles", strlen("cycles"))];
    *cycles = label_of("%ld", factor * strtol(cycles->text, NULL, 10));
}

/* A directed run's own value counts as harder than any of the row's. */
const char *scenario_simpler(const struct scenario *scenario, int setting, int index)
{
    const struct row *row = &rows[setting];
    for (size_t at = 0;
         at < row->count && strcmp(row->values[at], scenario->value[setting].text) != 0; at++)
        if ((at == 0 || strcmp(row->values[at], row->values[at - 1]) != 0) && index-- == 0)
            return row->values[at];
    return NULL;
}

static void write_flag(const char *key, const char *value, FILE *flags)
{
    const char *initial = setting_find(key)->initial;
    if (!flags || (initial && strcmp(value, initial) == 0))
        return;
    fputs(" --", flags);
    for (; *key; key++)
        fputc(*key == '_' ? '-' : *key, flags);
    fputc(' ', flags);
    write_shell_word(value, flags);
}

/* Leaves `config` as it is if the value contradicts it, as a bit error rate does direct links. */
static torus_status set_if_it_fits(torus_config *config, const char *key, const char *value,
                                   FILE *flags)
{
    struct settings settings;
    config_auto_t *tried = NULL;
    TRY(config_copy(config, &tried));
    torus_status status = torus_config_set(tried, key, value);
    if (status == TORUS_OK)
        status = config_resolve(tried, &settings);
    if (status == TORUS_OK) {
        write_flag(key, value, flags);
        return torus_config_set(config, key, value);
    }
    return status == TORUS_BAD_INPUT ? TORUS_OK : status;
}

/* Leaves out axes until the router has ports for the rest, those of one node first. */
static struct label fit_shape(struct label shape, int dimensions)
{
    for (;;) {
        int axes = 1;
        for (const char *at = shape.text; *at; at++)
            axes += *at == 'x';
        if (axes <= dimensions)
            return shape;
        if (strncmp(shape.text, "1x", 2) == 0)
            shape = label_of("%s", shape.text + 2);
        else
            *strrchr(shape.text, 'x') = '\0';
    }
}

/* The nearest value that the hardware can carry. */
static struct label fit_value(const char *key, struct label value, const struct hardware *hardware)
{
    if (strcmp(key, "dims") == 0)
        return fit_shape(value, hardware->dimensions);
    if (strcmp(key, "chunks") != 0)
        return value;
    for (char *at = value.text; *at; at++)
        if (isdigit(*at) && *at - '0' > hardware->max_chunks)
            *at = (char)('0' + hardware->max_chunks);
    return hardware->max_chunks == 1 ? label_of("1") : value;
}

static torus_status find_hardware(const torus_config *given, struct hardware *hardware)
{
    struct settings settings;
    config_auto_t *narrowed = NULL;
    TRY(config_copy(given, &narrowed));
    config_narrow(narrowed, FOR_EXPORT);
    TRY(config_resolve(narrowed, &settings));
    *hardware = settings.network.hardware;
    return TORUS_OK;
}

torus_status scenario_apply(const struct scenario *scenario, const torus_config *given,
                            torus_config **config, FILE *flags)
{
    struct hardware hardware;
    TRY(find_hardware(given, &hardware));
    TRY(config_copy(given, config));
    for (int at = 0; at < DRAWN_SETTINGS; at++)
        if (!config_has(given, rows[at].key))
            TRY(set_if_it_fits(*config, rows[at].key,
                               fit_value(rows[at].key, scenario->value[at], &hardware).text,
                               flags));
    struct label seed = label_of("%" PRIu64, scenario->seed);
    write_flag("seed", seed.text, flags);
    return torus_config_set(*config, "seed", seed.text);
}
