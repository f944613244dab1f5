/* Runs Yosys in a work folder. Sources and library are copied there under plain names, so no path
 * of the user's is ever part of a script. */
#ifndef TORUS_SYNTH_FLOW_H
#define TORUS_SYNTH_FLOW_H

#include <jansson.h>

#include "model/common/synth_settings.h"
#include "synth/cells.h"
#include "util/rtl_sources.h"

#define RTL_COPY "rtl" /* in the work folder */
#define LINKS "links"
#define DEFAULT_LIBERTY "/usr/share/qflow/tech/osu018/osu018_stdcells.lib"

struct flow {
    const struct hardware *hardware;
    const struct synth_settings *settings;
    const struct rtl_sources *sources;
    const char *folder;
    bool to_simulate; /* the trace ports stay, and the folder will not */

    struct library library;
    json_t *rams;          /* as rams_gather gives them */
    json_t *netlist;       /* as Yosys writes it; only after flow_map */
    char library_hash[17]; /* of the user's files */
    char merged_hash[17];  /* of cells.lib */
    char yosys_version[32];
    uint64_t key; /* a hash of all that decides what Yosys makes */
};

static inline int flow_liberty_count(const struct synth_settings *settings)
{
    return settings->liberty.count > 0 ? settings->liberty.count : 1;
}

static inline const char *flow_liberty(const struct synth_settings *settings, int index)
{
    return settings->liberty.count > 0 ? paths_at(&settings->liberty, index) : DEFAULT_LIBERTY;
}

/* For a message that blames the library. */
static inline const char *flow_library_name(const struct synth_settings *settings)
{
    return settings->liberty.count > 1 ? "the library of --liberty" : flow_liberty(settings, 0);
}

/* The name of the target, and of its script. */
const char *flow_target(const struct synth_settings *settings);

/* Fills the folder, which must exist, with what the scripts read. */
torus_status flow_prepare(struct flow *flow);
void flow_release(struct flow *flow);

/* Each writes into the folder, and adds what it writes to `key`. */
torus_status flow_put(struct flow *flow, const char *name, const char *text);
torus_status flow_put_library(struct flow *flow);
torus_status flow_put_read_script(struct flow *flow, const char *options);

/* The hardware, as options of Yosys's `hierarchy`. */
void flow_write_parameters(const struct flow *flow, FILE *script);

/* Checks the RTL, and finds its RAMs. */
torus_status flow_check(struct flow *flow);

/* After flow_check, runs the target's script. */
torus_status flow_map(struct flow *flow);

/* Sets `rams` as flow_check does, from the boxes.json that it left. */
torus_status flow_read_rams(struct flow *flow);

/* `script` is without its ending. It is run up to its label `verilog`, if it has one. */
torus_status flow_run_yosys(const struct flow *flow, const char *script);

/* The caller releases `*json`. */
torus_status flow_read_json(const struct flow *flow, const char *name, json_t **json);

/* The same for a design, whose form it checks. Release it also after a failure. */
torus_status flow_read_design(const struct flow *flow, const char *name, json_t **design);

#endif
