/* From what users typed (a torus_config) to the settings of a run, and back. */
#ifndef TORUS_SETTINGS_CONFIG_H
#define TORUS_SETTINGS_CONFIG_H

#include <jansson.h>
#include <stdio.h>

#include "model/common/settings.h"
#include "util/fail.h"

/* The commands that a setting applies to. */
enum {
    FOR_SIM = 1,
    FOR_COSIM = 2,
    FOR_ROUTE = 4,
    FOR_SYNTH = 8,
    FOR_EXPORT = 16,
    FOR_TOPO = 32,
    FOR_DIFF = 64,
    FOR_RUNS = FOR_SIM | FOR_COSIM,
    FOR_HARDWARE = FOR_RUNS | FOR_SYNTH | FOR_EXPORT | FOR_DIFF
};

/* The settings of an export, which `rtl` brings along. */
#define RTL_SETTINGS_FILE "torus.ini"

torus_status config_resolve(const torus_config *config, struct settings *settings);

static inline void config_free_at(torus_config **config)
{
    torus_config_free(*config);
}

/* As Jansson's json_auto_t: such a pointer frees its config as it goes out of scope. */
#define config_auto_t torus_config __attribute__((cleanup(config_free_at)))

/* Free `*made` also after a failure. */
torus_status config_copy(const torus_config *config, torus_config **made);

/* Whether a known key was set or loaded. */
bool config_has(const torus_config *config, const char *key);

/* For a known key. */
void config_forget(torus_config *config, const char *key);

/* Forgets the settings that apply to none of `commands`, so that they cannot get in its way. */
void config_narrow(torus_config *config, unsigned commands);

/* Opens the last report with a key that was given, its value and its place. */
torus_status config_blame(const torus_config *config, const char *key);

#define config_refuse(config, key, ...) (fail_report(__VA_ARGS__), config_blame(config, key))

/* Where a key got its value, for messages: "run.ini:9", or NULL if not from a file. */
const char *config_origin(const torus_config *config, const char *key);

/* The text that a key was set or loaded with, or NULL. Faults add up, and have no one text. */
const char *config_text(const torus_config *config, const char *key);

/* All that is needed to run it again, from any folder: as a settings file, and as the `settings`
 * object of the results of `commands`. Both leave out record, failure_dir and threads. */
void settings_write(const struct settings *settings, FILE *file);
json_t *settings_to_json(const struct settings *settings, unsigned commands);

/* As the settings give it: absolute, and as a file URI if it is not UTF-8. */
json_t *path_to_json(const char *path);

/* The lines of a settings file that give torus_node its parameters. */
void settings_write_hardware(const struct settings *settings, FILE *file);

struct rtl_parameter {
    const char *name; /* "LinkBytes" */
    const char *key;  /* "link_bytes" */
    int value;
    bool is_default;
};

/* torus_node's parameters, in turn; false after the last. */
bool hardware_parameter(const struct hardware *hardware, size_t index,
                        struct rtl_parameter *parameter);

/* For hardware that does not come from settings: refuses any that they could not give. */
torus_status hardware_check(struct hardware hardware);

#endif
