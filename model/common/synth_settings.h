/* The settings of synthesis. */
#ifndef TORUS_COMMON_SYNTH_SETTINGS_H
#define TORUS_COMMON_SYNTH_SETTINGS_H

#include "util/paths.h"

enum synth_target { TARGET_ASIC, TARGET_GENERIC, TARGET_XILINX, TARGET_ECP5, TARGET_ICE40 };

struct synth_settings {
    struct paths liberty, ram_liberty;
    enum synth_target target;
    double ram_access_ns;
    int interface;
};

static inline bool synth_targets_fpga(const struct synth_settings *synth)
{
    return synth->target >= TARGET_XILINX;
}

#endif
