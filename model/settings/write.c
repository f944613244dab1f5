/* The settings of a run, in forms that load again. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "config.h"
#include "rivals.h"
#include "values.h"

static const char *path_of(const struct setting *setting, const struct settings *settings)
{
    return (const char *)settings + setting->offset;
}

static bool is_path(const struct setting *setting, const struct settings *settings)
{
    return setting_names_path(setting, path_of(setting, settings));
}

static bool defines_run(const struct setting *setting, const struct settings *settings,
                        unsigned commands)
{
    if (!(setting->commands & commands) || setting->is_incidental || setting->kind == KIND_PRESET)
        return false;
    if (!setting_fits_network(setting, settings))
        return false;
    if (setting->kind == KIND_PATH && !*path_of(setting, settings))
        return false;
    if (setting == setting_find("vc_groups"))
        return settings->hardware.vc_policy == POLICY_XORADAP;
    if (setting->kind == KIND_BOX)
        return settings->rtl_nodes.is_given;
    if (setting == setting_find("target") || setting == setting_find("liberty"))
        return commands == FOR_SYNTH || settings->netlist;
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
    json_t *value = value_to_json(setting, settings);
    if (json_is_string(value))
        fputs(json_string_value(value), file);
    else
        json_dumpf(value, file, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    json_decref(value);
}

void settings_write(const struct settings *settings, FILE *file)
{
    for (size_t index = 0; index < SETTING_COUNT; index++) {
        const struct setting *setting = &setting_table[index];
        if (!defines_run(setting, settings, FOR_RUNS))
            continue;
        char buffer[2 * PATH_MAX];
        fprintf(file, "%s = ", setting->key);
        if (is_path(setting, settings))
            write_path(absolute(path_of(setting, settings), buffer), file);
        else
            write_value(setting, settings, file);
        fputc('\n', file);
    }
}

void settings_write_hardware(const struct settings *settings, FILE *file)
{
    for (size_t index = 0; index < SETTING_COUNT; index++) {
        const struct setting *setting = &setting_table[index];
        if (!setting->parameter || !defines_run(setting, settings, FOR_EXPORT))
            continue;
        fprintf(file, "%s = ", setting->key);
        write_value(setting, settings, file);
        fputc('\n', file);
    }
}

/* JSON cannot hold a file name that is not UTF-8. */
static json_t *path_to_json(const char *path)
{
    char buffer[2 * PATH_MAX];
    json_t *value = json_string(absolute(path, buffer));
    return value ? value : json_null();
}

json_t *settings_to_json(const struct settings *settings, unsigned commands)
{
    json_t *object = json_object();
    for (size_t index = 0; index < SETTING_COUNT; index++) {
        const struct setting *setting = &setting_table[index];
        if (!defines_run(setting, settings, commands))
            continue;
        json_t *value = is_path(setting, settings) ? path_to_json(path_of(setting, settings))
                                                   : value_to_json(setting, settings);
        if (json_object_set_new(object, setting->key, value) != 0) {
            json_decref(object);
            return NULL;
        }
    }
    return object;
}
