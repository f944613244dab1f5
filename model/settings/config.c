#include "config.h"

#include <stdlib.h>
#include <string.h>

#include "fail.h"
#include "given.h"
#include "values.h"
#include "words.h"

torus_config *torus_config_new(void)
{
    return calloc(1, sizeof(torus_config));
}

static void given_free(struct given *given)
{
    free(given->text);
    free(given->origin);
}

void torus_config_free(torus_config *config)
{
    for (size_t index = 0; config && index < SETTING_COUNT; index++)
        given_free(&config->given[index]);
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

torus_status config_give(torus_config *config, const struct setting *setting, const char *text,
                         const char *origin, int rank)
{
    struct settings scratch;
    TRY(value_parse(setting, text, &scratch));
    struct given *given = &config->given[setting - setting_table];
    if (rank < given->rank)
        return TORUS_OK;
    struct given copy = {strdup(text), origin ? strdup(origin) : NULL, rank};
    if (!copy.text || (origin && !copy.origin)) {
        given_free(&copy);
        return out_of_memory();
    }
    given_free(given);
    *given = copy;
    return TORUS_OK;
}

torus_status torus_config_set(torus_config *config, const char *key, const char *value)
{
    const struct setting *setting;
    TRY(config_find(key, &setting));
    return config_give(config, setting, value ? value : "", NULL, RANK_SET);
}

const char *config_origin(const torus_config *config, const char *key)
{
    return setting_find(key) ? config_given(config, key)->origin : NULL;
}

const char *config_text(const torus_config *config, const char *key)
{
    return setting_find(key) ? config_given(config, key)->text : NULL;
}
