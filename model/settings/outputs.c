#include "outputs.h"

#include <string.h>
#include <sys/stat.h>

#include "given.h"
#include "words.h"

static const char *const file_keys[] = {"record", "plot", "link_csv", "message_csv", "timeline"};
enum { FILE_KEYS = sizeof file_keys / sizeof *file_keys };

static const char *path_of(const struct settings *settings, const char *key)
{
    return (const char *)settings + setting_find(key)->offset;
}

/* Names would miss links and other paths to a file. A device loses nothing by being written. */
static bool overwrites(const char *output, const char *input)
{
    struct stat to;
    struct stat from;
    if (stat(output, &to) != 0)
        return strcmp(output, input) == 0;
    return stat(input, &from) == 0 && S_ISREG(to.st_mode) && to.st_dev == from.st_dev &&
           to.st_ino == from.st_ino;
}

static torus_status spare(const torus_config *config, const struct settings *settings,
                          const char *key, const char *what, const char *other)
{
    if (!overwrites(path_of(settings, key), other))
        return TORUS_OK;
    return config_refuse(config, key, "would overwrite the %s %s\n  Name another file.", what,
                         other);
}

static torus_status check_file(const torus_config *config, const struct settings *settings, int at)
{
    const char *key = file_keys[at];
    for (int index = 0; index < config->files_loaded; index++)
        TRY(spare(config, settings, key, "settings file", config->files[index]));
    for (int earlier = 0; earlier < at; earlier++)
        TRY(spare(config, settings, key, file_keys[earlier],
                  path_of(settings, file_keys[earlier])));
    if (setting_names_path(setting_find("map"), settings->map))
        TRY(spare(config, settings, key, "map", settings->map));
    return spare(config, settings, key, "trace", settings->trace);
}

const char *outputs_looking_inside(const torus_config *config)
{
    for (int at = 1; at < FILE_KEYS; at++)
        if (config_text(config, file_keys[at]))
            return file_keys[at];
    return config_text(config, "follow") ? "follow" : NULL;
}

torus_status outputs_check(const torus_config *config, const struct settings *settings)
{
    for (int at = 0; at < FILE_KEYS; at++)
        if (*path_of(settings, file_keys[at]))
            TRY(check_file(config, settings, at));
    if (settings->plot[0] && !has_ending(settings->plot, ".svg") &&
        !has_ending(settings->plot, ".png"))
        return config_refuse(config, "plot", "names no kind of picture\n  End it in .svg or .png.");
    return TORUS_OK;
}
