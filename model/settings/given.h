/* Inside a torus_config: the text that users gave for each setting, checked but not yet combined.
 */
#ifndef TORUS_SETTINGS_GIVEN_H
#define TORUS_SETTINGS_GIVEN_H

#include "model/settings/table.h"
#include "torus/torus.h"

/* The higher rank wins. Files take the ranks between the last two, in the order of their loading.
 */
enum { RANK_DEFAULT, RANK_RTL_FOLDER, RANK_SET = INT_MAX };

/* One flag, or one line of a file. */
struct given {
    const struct setting *setting;
    char *text;
    char *origin; /* "run.ini:9", or NULL */
    int rank;
};

struct torus_config {
    struct given *given; /* in the order of their giving; only a repeatable setting has several */
    size_t given_count;
    char **files; /* the paths of those loaded */
    int files_loaded;
    const struct ranks *ranks; /* that are to share a simulation, or NULL. A copy has none. */
    bool coverage;             /* its runs use a router that measures coverage */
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

/* The highest at which a known key was given. */
int config_rank(const torus_config *config, const char *key);

/* Opens the last report with "origin: key = text ". `origin` may be NULL. */
torus_status blame_value(const char *origin, const char *key, const char *text);

/* Both refuse settings that are each in range, and do not go together. `settings` are what `config`
 * came to. The second is for a topology, and for its routing or traffic on the RTL's torus. */
torus_status conflicts_refuse(const torus_config *config, const struct settings *settings);
torus_status topology_conflicts_refuse(const torus_config *config, const struct settings *settings);

/* Refuses the box that `key` gives unless it is inside the network. */
torus_status conflicts_check_box(const torus_config *config, const char *key, const struct box *box,
                                 const struct geometry *geometry);

#endif
