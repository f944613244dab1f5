/* Runs Yosys and OpenSTA in the work folder. Sources and library are copied there under plain
 * names, so no path of the user's is ever part of a script. */
#ifndef TORUS_SYNTH_FLOW_H
#define TORUS_SYNTH_FLOW_H

#include "rtl_sources.h"
#include "settings.h"

#define WORK_FOLDER "torus-synth"
#define RTL_COPY "rtl" /* in WORK_FOLDER */
#define DEFAULT_LIBERTY "/usr/share/qflow/tech/osu018/osu018_stdcells.lib"

static inline const char *flow_liberty(const struct settings *settings)
{
    return settings->liberty[0] ? settings->liberty : DEFAULT_LIBERTY;
}

static inline const char *flow_target(const struct settings *settings)
{
    return settings->target == TARGET_ASIC ? "asic" : "generic";
}

/* Both need WORK_FOLDER to exist. flow_time follows flow_map, for the target asic. */
torus_status flow_map(const struct settings *settings, const struct rtl_sources *sources);
torus_status flow_time(void);

#endif
