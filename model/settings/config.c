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

static void given_free(struct given *given)
{
    free(given->text);
    free(given->origin);
    *given = (struct given){0};
}

void config_forget_below(torus_config *config, const struct setting *setting, int64_t rank)
{
    struct given *given = &config->given[setting - setting_table];
    if (given->rank < rank)
        given_free(given);
    size_t kept = 0;
    for (size_t index = 0; index < config->mention_count; index++) {
        struct mention *mention = &config->mentions[index];
        if (mention->setting == setting && mention->given.rank < rank)
            given_free(&mention->given);
        else
            config->mentions[kept++] = *mention;
    }
    config->mention_count = kept;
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
    free(config->mentions);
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

static torus_status given_replace(struct given *given, const char *text, const char *origin,
                                  int rank)
{
    struct given copy = {strdup(text), origin ? strdup(origin) : NULL, rank};
    if (!copy.text || (origin && !copy.origin)) {
        given_free(&copy);
        return out_of_memory();
    }
    given_free(given);
    *given = copy;
    return TORUS_OK;
}

static torus_status add_mention(torus_config *config, const struct setting *setting,
                                const char *text, const char *origin, int rank)
{
    struct mention *grown =
        reallocarray(config->mentions, config->mention_count + 1, sizeof *grown);
    if (!grown)
        return out_of_memory();
    config->mentions = grown;
    grown[config->mention_count] = (struct mention){.setting = setting};
    TRY(given_replace(&grown[config->mention_count].given, text, origin, rank));
    config->mention_count++;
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
        return add_mention(config, setting, text, origin, rank);
    struct given *given = &config->given[setting - setting_table];
    bool is_rtl = setting == setting_find("rtl");
    if (rank < given->rank || (is_rtl && rank == RANK_RTL_FOLDER))
        return TORUS_OK;
    if (is_rtl)
        TRY(config_load_rtl_folder(config, scratch.input.rtl));
    config_forget_below(config, setting, rank);
    if (setting->kind == KIND_PATHS)
        TRY(add_mention(config, setting, text, origin, rank));
    TRY(given_replace(given, text, origin, rank));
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
    for (size_t index = 0; index < SETTING_COUNT; index++) {
        const struct given *given = &config->given[index];
        if (given->text)
            TRY(given_replace(&copy->given[index], given->text, given->origin, given->rank));
    }
    for (size_t index = 0; index < config->mention_count; index++) {
        const struct mention *mention = &config->mentions[index];
        TRY(add_mention(copy, mention->setting, mention->given.text, mention->given.origin,
                        mention->given.rank));
    }
    for (int index = 0; index < config->files_loaded; index++)
        TRY(config_add_file(copy, config->files[index]));
    copy->coverage = config->coverage;
    return TORUS_OK;
}

void config_measure_coverage(torus_config *config, bool measures)
{
    config->coverage = measures;
}

torus_status blame_value(const char *origin, const char *key, const char *text)
{
    return failure(TORUS_BAD_INPUT, "%s%s%s = %s %s", origin ? origin : "", origin ? ": " : "", key,
                   text, torus_last_error());
}

torus_status config_blame(const torus_config *config, const char *key)
{
    const struct given *given = config_given(config, key);
    return blame_value(given->origin, key, given->text);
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

bool config_has(const torus_config *config, const char *key)
{
    for (size_t index = 0; index < config->mention_count; index++)
        if (config->mentions[index].setting == setting_find(key))
            return true;
    return config_text(config, key);
}

void config_set_ranks(torus_config *config, const struct ranks *ranks)
{
    config->ranks = ranks;
}

const struct ranks *config_ranks(const torus_config *config)
{
    return config->ranks;
}

const char *config_origin(const torus_config *config, const char *key)
{
    return setting_find(key) ? config_given(config, key)->origin : NULL;
}

const char *config_text(const torus_config *config, const char *key)
{
    return setting_find(key) ? config_given(config, key)->text : NULL;
}
