#include "model/settings/config.h"

#include <stdlib.h>
#include <string.h>

#include "model/settings/given.h"
#include "model/settings/values.h"
#include "util/fail.h"
#include "util/words.h"

torus_config *torus_config_new(void)
{
    return calloc(1, sizeof(torus_config));
}

void config_forget_below(torus_config *config, const struct setting *setting, int64_t rank)
{
    size_t kept = 0;
    for (size_t index = 0; index < config->given_count; index++) {
        struct given given = config->given[index];
        if (given.setting == setting && given.rank < rank) {
            free(given.text);
            free(given.origin);
        } else {
            config->given[kept++] = given;
        }
    }
    config->given_count = kept;
}

void config_forget(torus_config *config, const char *key)
{
    config_forget_below(config, setting_find(key), INT64_MAX);
}

void config_narrow(torus_config *config, unsigned commands)
{
    for (size_t index = 0; index < SETTING_COUNT; index++)
        if (!(setting_table[index].commands & commands))
            config_forget(config, setting_table[index].key);
}

void torus_config_free(torus_config *config)
{
    if (!config)
        return;
    config_narrow(config, 0);
    free(config->given);
    for (int index = 0; index < config->files_loaded; index++)
        free(config->files[index]);
    free(config->files);
    free(config);
}

torus_status config_find(const char *key, const struct setting **setting)
{
    *setting = setting_find(key);
    if (*setting)
        return TORUS_OK;
    struct suggestion nearest = {.typed = key};
    for (size_t index = 0; index < SETTING_COUNT; index++)
        suggestion_offer(&nearest, setting_table[index].key);
    if (nearest.name)
        return failure(TORUS_BAD_INPUT, "unknown setting %s\n  Did you mean %s?", key,
                       nearest.name);
    return failure(TORUS_BAD_INPUT, "unknown setting %s\n  torus sim --help lists the settings.",
                   key);
}

static torus_status add_given(torus_config *config, const struct setting *setting, const char *text,
                              const char *origin, int rank)
{
    struct given *grown = reallocarray(config->given, config->given_count + 1, sizeof *grown);
    if (!grown)
        return out_of_memory();
    config->given = grown;
    struct given copy = {setting, strdup(text), origin ? strdup(origin) : NULL, rank};
    if (!copy.text || (origin && !copy.origin)) {
        free(copy.text);
        free(copy.origin);
        return out_of_memory();
    }
    grown[config->given_count++] = copy;
    return TORUS_OK;
}

/* A preset names a whole router, so an RTL folder's hardware gives way to it. */
static void follow_preset(torus_config *config)
{
    if (config_rank(config, "preset") <= RANK_RTL_FOLDER)
        return;
    for (size_t index = 0; index < SETTING_COUNT; index++)
        if (setting_table[index].parameter)
            config_forget_below(config, &setting_table[index], RANK_RTL_FOLDER + 1);
}

torus_status config_give(torus_config *config, const struct setting *setting, const char *text,
                         const char *origin, int rank)
{
    struct settings scratch = {0};
    TRY(value_parse(setting, text, &scratch));
    if (setting_is_faults(setting))
        return add_given(config, setting, text, origin, rank);
    bool is_rtl = setting == setting_find("rtl");
    if (rank < config_rank(config, setting->key) || (is_rtl && rank == RANK_RTL_FOLDER))
        return TORUS_OK;
    if (is_rtl)
        TRY(config_load_rtl_folder(config, scratch.input.rtl));
    config_forget_below(config, setting, setting_is_repeatable(setting) ? rank : INT64_MAX);
    TRY(add_given(config, setting, text, origin, rank));
    follow_preset(config);
    return TORUS_OK;
}

torus_status config_add_file(torus_config *config, const char *path)
{
    char **grown = reallocarray(config->files, (size_t)config->files_loaded + 1, sizeof *grown);
    if (!grown)
        return out_of_memory();
    config->files = grown;
    grown[config->files_loaded] = strdup(path);
    if (!grown[config->files_loaded])
        return out_of_memory();
    config->files_loaded++;
    return TORUS_OK;
}

torus_status config_copy(const torus_config *config, torus_config **made)
{
    torus_config *copy = *made = torus_config_new();
    if (!copy)
        return out_of_memory();
    for (size_t index = 0; index < config->given_count; index++) {
        const struct given *given = &config->given[index];
        TRY(add_given(copy, given->setting, given->text, given->origin, given->rank));
    }
    for (int index = 0; index < config->files_loaded; index++)
        TRY(config_add_file(copy, config->files[index]));
    copy->coverage = config->coverage;
    return TORUS_OK;
}

torus_status blame_value(const char *origin, const char *key, const char *text)
{
    return failure(TORUS_BAD_INPUT, "%s%s%s = %s %s", origin ? origin : "", origin ? ": " : "", key,
                   text, torus_last_error());
}

/* The last of the highest rank, or zeros. */
static struct given winner(const torus_config *config, const char *key)
{
    struct given found = {0};
    for (size_t index = 0; index < config->given_count; index++)
        if (same_name(config->given[index].setting->key, key) &&
            config->given[index].rank >= found.rank)
            found = config->given[index];
    return found;
}

torus_status config_blame(const torus_config *config, const char *key)
{
    return blame_value(config_origin(config, key), key, winner(config, key).text);
}

torus_status torus_config_set(torus_config *config, const char *key, const char *value)
{
    REQUIRE(config);
    REQUIRE(key);
    REQUIRE(value);
    const struct setting *setting;
    TRY(config_find(key, &setting));
    return config_give(config, setting, value, NULL, RANK_SET);
}

int config_rank(const torus_config *config, const char *key)
{
    return winner(config, key).rank;
}

bool config_has(const torus_config *config, const char *key)
{
    return winner(config, key).setting;
}

const char *config_origin(const torus_config *config, const char *key)
{
    return winner(config, key).origin;
}

const char *config_text(const torus_config *config, const char *key)
{
    struct given given = winner(config, key);
    return given.setting && !setting_is_faults(given.setting) ? given.text : NULL;
}
