/* The one table of settings. Keys, flags, files, help, limits and RTL parameters follow from it. */
#ifndef TORUS_SETTINGS_TABLE_H
#define TORUS_SETTINGS_TABLE_H

#include <stddef.h>

#include "model/common/geometry.h"
#include "model/settings/config.h"
#include "util/text.h"

#define MAX_CYCLE INT64_C(1000000000000)

enum setting_kind {
    KIND_INT, /* these four are numbers */
    KIND_INT64,
    KIND_BYTES, /* an int64_t that may have a unit */
    KIND_REAL,
    KIND_CHOICE, /* an int or an enum, which counts through `choices` */
    KIND_PRESET, /* a choice that has no field, but sets others */
    KIND_DIMS,
    KIND_TOPOLOGY,
    KIND_CHUNKS,
    KIND_TRAFFIC,
    KIND_BOX,
    KIND_LINKS, /* these three add up when they are repeated */
    KIND_NODES,
    KIND_FAILURES,
    KIND_MAP, /* these two are a name or a path */
    KIND_WAVEFORM,
    KIND_PATH,
    KIND_PATHS /* adds up when it is repeated in one file, or on the command line */
};

/* The kinds of work that a setting applies to. */
enum {
    WORK_HOTSPOT = 1,
    WORK_OTHER_STEADY = 2,
    WORK_ALLTOALL = 4,
    WORK_LINEFILL = 8,
    WORK_TRACE = 16,
    WORK_NONE = 32,
    WORK_GOAL = 64,
    WORK_PLACED = 128, /* halo and broadcast-tree */
    WORK_BROADCAST = 256,
    WORK_PINGPONG = 512,
    WORK_ALGORITHMS = 1024, /* the collectives that have several */
    WORK_FLOWS = 2048,
    WORK_AT_LOAD = WORK_HOTSPOT | WORK_OTHER_STEADY,
    WORK_STEADY = WORK_AT_LOAD | WORK_FLOWS,
    WORK_SIZED = WORK_PLACED | WORK_BROADCAST | WORK_ALGORITHMS,
    WORK_BUILT_IN = WORK_SIZED | WORK_PINGPONG,
    WORK_FINITE = WORK_ALLTOALL | WORK_LINEFILL | WORK_BUILT_IN,
    WORK_FILES = WORK_TRACE | WORK_GOAL,
    WORK_OF_RANKS = WORK_FILES | WORK_FLOWS | WORK_PLACED | WORK_ALGORITHMS,
    WORK_MESSAGES = WORK_FILES | WORK_BUILT_IN,
    WORK_OF_HOSTS = WORK_STEADY | WORK_FINITE | WORK_FILES,                /* all but a program's */
    WORK_LOSSY = WORK_AT_LOAD | WORK_ALLTOALL | WORK_LINEFILL | WORK_TRACE /* no host waits */
};

/* Beside the RTL's torus, or in its place. */
enum { ON_TOPOLOGIES_TOO = 1, ON_TOPOLOGIES_ALONE = 2 };

struct setting {
    const char *key;
    const char *heading; /* on the first setting of a group */
    const char *help;
    const char *initial; /* NULL if there is none, or if it depends on other settings */
    const char *const *choices;
    const char *placeholder; /* for the value, in help */
    const char *parameter;   /* of torus_node */
    const char *too_small;   /* what follows "is too small", where the reason is not plain */
    size_t offset, size;     /* of its field in struct settings */
    int64_t least, most;
    enum setting_kind kind;
    unsigned commands;
    unsigned only_work;  /* 0 for any */
    unsigned networks;   /* 0 if only the RTL's torus has it */
    bool is_optional;    /* RTL may lack the parameter, and then is the router of its default */
    bool is_incidental;  /* changes no result, so it is no part of what is run */
    bool is_for_one_run; /* and not for a sweep */
};

enum { SETTING_COUNT = 88 };

extern const struct setting setting_table[];

static inline bool setting_is_number(const struct setting *setting)
{
    return setting->kind <= KIND_REAL;
}

static inline bool setting_is_faults(const struct setting *setting)
{
    return setting->kind >= KIND_LINKS && setting->kind <= KIND_FAILURES;
}

static inline bool setting_is_repeatable(const struct setting *setting)
{
    return setting_is_faults(setting) || setting->kind == KIND_PATHS;
}

/* Whether `text`, as its value, names a file or a folder. */
bool setting_names_path(const struct setting *setting, const char *text);

/* The files or folders that a setting names, in turn; NULL after the last. */
const char *setting_path(const struct setting *setting, const struct settings *settings, int index);

/* NULL for an unknown key. */
const struct setting *setting_find(const char *key);

/* The field of a setting that has a `parameter`. */
int *hardware_field(struct hardware *hardware, const struct setting *setting);

int parameter_default(const struct setting *setting);

/* A parameter that does not fit another, with the reason and the remedy. */
struct hardware_conflict {
    const char *key, *other; /* NULL if there is none */
    struct phrase why;
};

struct hardware_conflict hardware_conflict(const struct hardware *hardware);

/* What a preset makes of a setting, or NULL if it leaves it alone. */
const char *preset_value(const char *preset, const struct setting *setting);

unsigned work_kind(const struct settings *settings);
bool setting_fits_work(const struct setting *setting, const struct settings *settings);

/* map_name.c. The ranks of a node lie along a fourth axis, which BlueGene calls t. */
enum { AXIS_T = DIMENSIONS, MAP_AXIS_COUNT };

struct map_name {
    enum { MAP_AXES, MAP_RANDOM, MAP_GRAY, MAP_FILE } kind;
    int axes[MAP_AXIS_COUNT]; /* the first changes fastest */
};

struct map_name map_name_parse(const char *text);

#endif
