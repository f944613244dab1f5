/* The settings of a run, in forms that load again. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "model/settings/config.h"
#include "model/settings/topologies.h"
#include "model/settings/values.h"
#include "util/utf8.h"

static bool defines_run(const struct setting *setting, const struct settings *settings,
                        unsigned commands)
{
    if (!(setting->commands & commands) || setting->is_incidental || setting->kind == KIND_PRESET)
        return false;
    if (!setting_fits_network(setting, settings))
        return false;
    if ((setting->kind == KIND_PATH || setting->kind == KIND_PATHS) &&
        !setting_path(setting, settings, 0))
        return false;
    if (setting == setting_find("vc_groups"))
        return settings->network.hardware.vc_policy == POLICY_XORADAP;
    if (setting == setting_find(settings->traffic.bytes > 0 ? "packets" : "bytes"))
        return false;
    if (setting == setting_find("rtl_nodes"))
        return settings->run.rtl_nodes.is_given;
    if (setting == setting_find("target") || setting == setting_find("liberty"))
        return commands == FOR_SYNTH || settings->run.netlist;
    return setting_fits_work(setting, settings);
}

/* A link keeps its own name, whose ending may say what the file is. */
static const char *absolute(const char *path, char buffer[static 2 * PATH_MAX])
{
    if (*path == '/')
        return path;
    if (readlink(path, buffer, 1) < 0 && realpath(path, buffer))
        return buffer;
    if (!getcwd(buffer, PATH_MAX))
        return path;
    snprintf(strchr(buffer, '\0'), PATH_MAX, "/%s", path);
    return buffer;
}

static void write_path(const char *path, FILE *file)
{
    if (!strpbrk(path, " \t\v\f\xa0\"'")) {
        fputs(path, file);
        return;
    }
    fputc('"', file);
    for (; *path; path++) {
        if (*path == '"')
            fputc('"', file);
        fputc(*path, file);
    }
    fputc('"', file);
}

static void write_value(const struct setting *setting, const struct settings *settings, FILE *file)
{
    json_auto_t *value = value_to_json(setting, settings);
    if (json_is_string(value))
        fputs(json_string_value(value), file);
    else
        json_dumpf(value, file, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
}

static void write_setting(const struct setting *setting, const struct settings *settings,
                          FILE *file)
{
    const char *path = setting_path(setting, settings, 0);
    int line = 0;
    do {
        char buffer[2 * PATH_MAX];
        fprintf(file, "%s = ", setting->key);
        if (path)
            write_path(absolute(path, buffer), file);
        else
            write_value(setting, settings, file);
        fputc('\n', file);
    } while ((path = setting_path(setting, settings, ++line)));
}

void settings_write(const struct settings *settings, FILE *file)
{
    for (size_t index = 0; index < SETTING_COUNT; index++)
        if (defines_run(&setting_table[index], settings, FOR_RUNS))
            write_setting(&setting_table[index], settings, file);
}

void settings_write_hardware(const struct settings *settings, FILE *file)
{
    for (const struct setting *row = setting_table; row < setting_table + SETTING_COUNT; row++)
        if (row->parameter && defines_run(row, settings, FOR_EXPORT))
            write_setting(row, settings, file);
}

json_t *path_to_json(const char *path)
{
    char buffer[2 * PATH_MAX];
    return absolute_path_to_json(absolute(path, buffer));
}

/* Several paths make an array. */
static json_t *setting_to_json(const struct setting *setting, const struct settings *settings)
{
    const char *path = setting_path(setting, settings, 0);
    if (!path)
        return value_to_json(setting, settings);
    if (!setting_path(setting, settings, 1))
        return path_to_json(path);
    json_t *array = json_array();
    for (int index = 0; (path = setting_path(setting, settings, index)); index++)
        json_array_append_new(array, path_to_json(path));
    return array;
}

json_t *settings_to_json(const struct settings *settings, unsigned commands)
{
    json_auto_t *object = json_object();
    for (size_t index = 0; index < SETTING_COUNT; index++) {
        const struct setting *setting = &setting_table[index];
        if (defines_run(setting, settings, commands) &&
            json_object_set_new(object, setting->key, setting_to_json(setting, settings)) != 0)
            return NULL;
    }
    return json_incref(object);
}
