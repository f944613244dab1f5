/* The settings that are parameters of torus_node. The reference router needs no other part of the
 * settings, and so torus_checker's libraries need no other library. */
#include <stdlib.h>

#include "model/settings/table.h"

int parameter_default(const struct setting *setting)
{
    for (int index = 0; setting->kind == KIND_CHOICE; index++)
        if (strcmp(setting->choices[index], setting->initial) == 0)
            return index;
    return (int)(setting->initial ? strtol(setting->initial, NULL, 10) : setting->least);
}

bool hardware_parameter(const struct hardware *hardware, size_t index,
                        struct rtl_parameter *parameter)
{
    for (size_t row = 0; row < SETTING_COUNT; row++) {
        const struct setting *setting = &setting_table[row];
        if (!setting->parameter || index-- > 0)
            continue;
        struct hardware copy = *hardware;
        int value = *hardware_field(&copy, setting);
        *parameter = (struct rtl_parameter){setting->parameter, setting->key, value,
                                            value == parameter_default(setting)};
        return true;
    }
    return false;
}

static const char *policy_need(const struct hardware *hardware)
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

struct hardware_conflict hardware_conflict(const struct hardware *hardware)
{
    int full = hardware->max_chunks;
    if (policy_need(hardware))
        return (struct hardware_conflict){"vc_policy", "dynamic_vcs",
                                          phrase_of("%s", policy_need(hardware))};
    if (hardware->dynamic_vcs % hardware->vc_groups != 0)
        return (struct hardware_conflict){
            "vc_groups", "dynamic_vcs",
            phrase_of("Each class has as many VCs. Set dynamic_vcs to a multiple of %d, or leave "
                      "out vc_groups.",
                      hardware->vc_groups)};
    if (hardware->buffer_tokens < 2 * full)
        return (struct hardware_conflict){
            "buffer_tokens", "max_chunks",
            phrase_of("A packet may enter a ring only with room for two full packets: 2 x %d "
                      "tokens.\n  Set buffer_tokens to %d or more, or lower max_chunks.",
                      full, 2 * full)};
    if (hardware->fifo_tokens < full)
        return (struct hardware_conflict){
            "fifo_tokens", "max_chunks",
            phrase_of("A FIFO must hold a full packet. Set fifo_tokens to %d or more, or lower "
                      "max_chunks.",
                      full)};
    if (hardware_is_short(hardware) && hardware->reliable)
        return (struct hardware_conflict){
            "pipeline",
            "link",
            {"A reliable link needs the stages that the short pipeline leaves out.\n"
             "  Set pipeline = deep, or link = direct."}};
    return (struct hardware_conflict){0};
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
    if (!wrong)
        wrong = hardware_conflict(&hardware).key;
    if (!wrong)
        return TORUS_OK;
    return failure(TORUS_BAD_INPUT,
                   "no router can be built with this %s\n"
                   "  docs/spec/router.md lists each parameter's values, and what it needs.",
                   wrong);
}
