#include "model/settings/outputs.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "model/settings/given.h"
#include "util/words.h"

static const char *const file_keys[] = {"record", "link_csv", "message_csv", "timeline", "plot"};
enum { FILE_KEYS = sizeof file_keys / sizeof *file_keys };

static const char *path_of(const struct settings *settings, const char *key)
{
    return (const char *)settings + setting_find(key)->offset;
}

static bool is_one_file(const char *one, const char *other, mode_t kind)
{
    struct stat first;
    struct stat second;
    return stat(one, &first) == 0 && stat(other, &second) == 0 &&
           (first.st_mode & S_IFMT) == kind && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

/* Names would miss links and other paths to a file. A device loses nothing by being written. */
static bool overwrites(const char *output, const char *other)
{
    if (access(output, F_OK) == 0)
        return is_one_file(output, other, S_IFREG);
    char folders[2][PATH_MAX + 1];
    snprintf(folders[0], sizeof *folders, "%.*s.", (int)(basename(output) - output), output);
    snprintf(folders[1], sizeof *folders, "%.*s.", (int)(basename(other) - other), other);
    return strcmp(basename(output), basename(other)) == 0 &&
           is_one_file(folders[0], folders[1], S_IFDIR);
}

/* What the run keeps in the file at `path`, or NULL: an input, or one of its first `outputs`. */
static const char *find_use(const torus_config *config, const struct settings *settings,
                            int outputs, const char *path, const char **other)
{
    for (int index = 0; index < config->files_loaded; index++)
        if (overwrites(path, *other = config->files[index]))
            return "settings file";
    for (int index = 0; index < outputs; index++)
        if (overwrites(path, *other = path_of(settings, file_keys[index])))
            return file_keys[index];
    for (const struct setting *row = setting_table; row < setting_table + SETTING_COUNT; row++)
        for (int index = 0; !row->is_incidental && (*other = setting_path(row, settings, index));
             index++)
            if (overwrites(path, *other))
                return row->key;
    return NULL;
}

bool outputs_in_use(const torus_config *config, const struct settings *settings, const char *path)
{
    return find_use(config, settings, FILE_KEYS, path, &(const char *){NULL});
}

/* `output` is one of the files of the setting `at`. */
static torus_status check_output(const torus_config *config, const struct settings *settings,
                                 int at, const char *output)
{
    const char *other;
    const char *use = find_use(config, settings, at, output, &other);
    if (!use)
        return TORUS_OK;
    return config_refuse(config, file_keys[at], "would overwrite the %s %s\n  Name another file.",
                         use, other);
}

static torus_status check_file(const torus_config *config, const struct settings *settings, int at)
{
    static const char *const beside_plot[] = {".csv", ".links.csv", ".latency.csv",
                                              ".throughput.csv"};
    const char *path = path_of(settings, file_keys[at]);
    for (size_t table = 0;
         path == settings->output.plot && table < sizeof beside_plot / sizeof *beside_plot;
         table++) {
        char beside[2 * PATH_MAX];
        snprintf(beside, sizeof beside, "%s%s", path, beside_plot[table]);
        TRY(check_output(config, settings, at, beside));
    }
    return check_output(config, settings, at, path);
}

const char *outputs_observing(const torus_config *config)
{
    static const char *const keys[] = {"plot", "link_csv", "timeline", "follow", "message_csv"};
    for (size_t at = 0; at < sizeof keys / sizeof *keys; at++)
        if (config_text(config, keys[at]))
            return keys[at];
    return NULL;
}

torus_status outputs_check(const torus_config *config, const struct settings *settings)
{
    for (int at = 0; at < FILE_KEYS; at++)
        if (*path_of(settings, file_keys[at]))
            TRY(check_file(config, settings, at));
    if (settings->output.plot[0] && !has_ending(settings->output.plot, ".svg") &&
        !has_ending(settings->output.plot, ".png"))
        return config_refuse(config, "plot", "names no kind of picture\n  End it in .svg or .png.");
    return TORUS_OK;
}
