/* Everything that defines a run, with the preset and defaults applied and contradictions refused.
 * A plain value: copy it freely. A function that needs only one or two of the parts takes those. */
#ifndef TORUS_COMMON_SETTINGS_H
#define TORUS_COMMON_SETTINGS_H

#include <limits.h>
#include <string.h>

#include "model/common/job_settings.h"
#include "model/common/network_settings.h"
#include "model/common/packet.h"
#include "model/common/run_settings.h"
#include "model/common/synth_settings.h"
#include "model/common/traffic_settings.h"

/* Here and below, a path is empty where none was given. */
struct input_settings {
    char rtl[PATH_MAX];
    char trace[PATH_MAX];
    char flows[PATH_MAX];
    char map[PATH_MAX]; /* a name, or a path */
};

enum { MAX_WAVEFORM_NODES = 512 };

struct output_settings {
    char record[PATH_MAX];
    char failure_dir[PATH_MAX];
    char waveform[PATH_MAX]; /* "none", "failure", or a path that ends in .vcd or .fst */
    struct box waveform_nodes;

    char link_csv[PATH_MAX], message_csv[PATH_MAX], timeline[PATH_MAX], plot[PATH_MAX];
    int64_t follow; /* a packet's id, or FOLLOW_NONE */
};

struct settings {
    struct network_settings network;
    struct traffic_settings traffic;
    struct job_settings job;
    struct run_settings run;
    struct input_settings input;
    struct output_settings output;
    struct synth_settings synth;
};

/* The trace or the flow table, or an empty text. */
static inline const char *input_work_file(const struct input_settings *input)
{
    return input->flows[0] ? input->flows : input->trace;
}

/* Of the whole run. */
static inline bool output_has_waveform(const struct output_settings *output)
{
    return strchr(output->waveform, '.');
}

static inline bool output_skips_waveforms(const struct output_settings *output)
{
    return strcmp(output->waveform, "none") == 0;
}

static inline bool output_observes(const struct output_settings *output)
{
    return output->link_csv[0] || output->message_csv[0] || output->timeline[0] ||
           output->plot[0] || output->follow != FOLLOW_NONE;
}

#endif
