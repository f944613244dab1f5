/* Inside a torus_config: the text that users gave for each setting, checked but not yet combined.
 */
#ifndef TORUS_SETTINGS_GIVEN_H
#define TORUS_SETTINGS_GIVEN_H

#include "model/settings/table.h"
#include "torus/torus.h"

/* The higher rank wins. Files take the ranks between the last two, in the order of their loading.
 */
enum { RANK_DEFAULT, RANK_RTL_FOLDER, RANK_SET = INT_MAX };

struct given {
    char *text;
    char *origin; /* "run.ini:9", or NULL */
    int rank;
};

/* One flag or line of a setting that may be repeated. */
struct mention {
    const struct setting *setting;
    struct given given;
};

struct torus_config {
    struct given given[SETTING_COUNT];
    struct mention *mentions;
    size_t mention_count;
    const struct ranks *ranks;
    char **files; /* the paths of those loaded */
    int files_loaded;
    bool coverage;
};

/* Notes that one more file is loaded. */
torus_status config_add_file(torus_config *config, const char *path);

/* Takes the settings of the folder that `rtl` names, in place of an earlier folder's. */
torus_status config_load_rtl_folder(torus_config *config, const char *folder);

/* Forgets what a setting was given at lower ranks. */
void config_forget_below(torus_config *config, const struct setting *setting, int64_t rank);

/* Refuses an unknown key, naming the nearest. */
torus_status config_find(const char *key, const struct setting **setting);

/* Checks `text`, and keeps a copy of it unless the setting already has one of higher rank. */
torus_status config_give(torus_config *config, const struct setting *setting, const char *text,
                         const char *origin, int rank);

static inline const struct given *config_given(const torus_config *config, const char *known_key)
{
    return &config->given[setting_find(known_key) - setting_table];
}

static inline int config_rank(const torus_config *config, const char *known_key)
{
    return config_given(config, known_key)->rank;
}

/* Opens the last report with "origin: key = text ". `origin` may be NULL. */
torus_status blame_value(const char *origin, const char *key, const char *text);

#endif
