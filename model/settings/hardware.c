/* The settings that are parameters of torus_node. The reference router needs no other part of the
 * settings, and so torus_checker's libraries need no other library. */
#include <stdlib.h>

#include "model/settings/table.h"

bool hardware_parameter(const struct hardware *hardware, size_t index,
                        struct rtl_parameter *parameter)
{
    for (size_t row = 0; row < SETTING_COUNT; row++) {
        const struct setting *setting = &setting_table[row];
        if (!setting->parameter || index-- > 0)
            continue;
        struct hardware copy = *hardware;
        *parameter = (struct rtl_parameter){setting->parameter, *hardware_field(&copy, setting)};
        return true;
    }
    return false;
}

const char *hardware_unmet_need(const struct hardware *hardware)
{
    int vcs = hardware->dynamic_vcs;
    switch (hardware->vc_policy) {
    case POLICY_ANY:
    case POLICY_VOQNET:
        return NULL;
    case POLICY_XORDET:
        return __builtin_popcount((unsigned)vcs) == 1
                   ? NULL
                   : "It folds a destination to whole bits. Set dynamic_vcs to 1, 2, 4 or 8.";
    case POLICY_VOQSW:
        return vcs >= PORTS ? NULL
                            : "It takes a VC for each of six ports. Set dynamic_vcs to 6 or more.";
    default:
        return vcs > 0 ? NULL : "It shares out the dynamic VCs. Set dynamic_vcs to 1 or more.";
    }
}

static bool takes_value(const struct setting *setting, int value)
{
    for (int index = 0; setting->choices && setting->choices[index]; index++)
        if (value ==
            (setting->kind == KIND_CHOICE ? index : strtol(setting->choices[index], NULL, 10)))
            return true;
    return !setting->choices && value >= setting->least && value <= setting->most;
}

torus_status hardware_check(struct hardware hardware)
{
    const char *wrong = NULL;
    for (const struct setting *row = setting_table; !wrong && row < setting_table + SETTING_COUNT;
         row++)
        if (row->parameter && !takes_value(row, *hardware_field(&hardware, row)))
            wrong = row->key;
    if (!wrong && !hardware_unmet_need(&hardware) && hardware.dynamic_vcs % hardware.vc_groups == 0)
        return TORUS_OK;
    return failure(TORUS_BAD_INPUT,
                   "no router can be built with this %s\n"
                   "  docs/spec/router.md lists each parameter's values, and what a policy needs.",
                   wrong ? wrong : "vc_policy");
}
