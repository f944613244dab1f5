#include "model/settings/outputs.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "model/settings/given.h"
#include "util/words.h"

static const char *const file_keys[] = {"record",   "link_csv", "message_csv",
                                        "timeline", "plot",     "waveform"};
enum { FILE_KEYS = sizeof file_keys / sizeof *file_keys };

static const char *path_of(const struct settings *settings, const char *key)
{
    const char *path = setting_path(setting_find(key), settings, 0);
    return path ? path : "";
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

bool names_waveform(const char *path)
{
    return has_ending(path, ".vcd") || has_ending(path, ".fst");
}

static torus_status check_waveform(const torus_config *config, const struct settings *settings)
{
    const struct geometry *geometry = &settings->network.geometry;
    const struct box *box = &settings->output.waveform_nodes;
    const struct box *rtl = &settings->run.rtl_nodes;
    if (!output_has_waveform(&settings->output))
        return config_has(config, "waveform_nodes") && !config_origin(config, "waveform_nodes")
                   ? config_refuse(
                         config, "waveform_nodes",
                         "would not be used\n  Name a file too, as in --waveform run.fst.")
                   : TORUS_OK;
    if (settings->run.engine == ENGINE_MODEL)
        return config_refuse(config, "waveform",
                             "shows the RTL's signals, and the engine is the model\n"
                             "  Set engine = rtl, or use torus cosim.");
    if (settings->run.coverage)
        return config_refuse(config, "waveform",
                             "needs another build of the RTL than --coverage does\n"
                             "  Make a run for each.");
    TRY(conflicts_check_box(config, "waveform_nodes", box, geometry));
    if (rtl->is_given && !(box_has(rtl, box->low) && box_has(rtl, box->high)))
        return config_refuse(
            config, "waveform_nodes",
            "has nodes that run in the model only\n  Name a box inside rtl_nodes.");
    if (box_nodes(box) > MAX_WAVEFORM_NODES)
        return config_refuse(config, "waveform_nodes",
                             "has %d nodes\n  A waveform shows %d at most. Name a smaller box.",
                             box_nodes(box), MAX_WAVEFORM_NODES);
    return TORUS_OK;
}

torus_status outputs_check(const torus_config *config, const struct settings *settings)
{
    for (int at = 0; at < FILE_KEYS; at++)
        if (*path_of(settings, file_keys[at]))
            TRY(check_file(config, settings, at));
    if (names_waveform(settings->output.record))
        return config_refuse(
            config, "record",
            "would not be a waveform, but a recording for torus diff\n"
            "  For a waveform, use --waveform. For a recording, end the name in .rec.");
    TRY(check_waveform(config, settings));
    if (settings->output.plot[0] && !has_ending(settings->output.plot, ".svg") &&
        !has_ending(settings->output.plot, ".png"))
        return config_refuse(config, "plot", "names no kind of picture\n  End it in .svg or .png.");
    return TORUS_OK;
}
