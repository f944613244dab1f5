/* Keeps finished points in the user's cache, so that a sweep resumes. */
#include <stdlib.h>

#include "cli/sweep/point.h"
#include "model/settings/table.h"
#include "util/cache.h"
#include "util/rtl_sources.h"
#include "util/tools.h"

static bool hash_files(const struct paths *paths, uint64_t *hash)
{
    for (int at = 0; at < paths->count; at++)
        if (!hash_file_stamp(paths_at(paths, at), hash))
            return false;
    return true;
}

static bool hash_rtl(const struct settings *settings, uint64_t *hash)
{
    struct rtl_sources *sources = NULL;
    bool is_read = rtl_sources_read(settings->input.rtl, &sources) == TORUS_OK;
    if (is_read)
        *hash = hash_bytes(&sources->hash, sizeof sources->hash, *hash);
    rtl_sources_free(sources);
    return is_read;
}

static bool hash_inputs(const struct settings *settings, uint64_t *hash)
{
    return hash_this_code(hash) == TORUS_OK &&
           (!*input_work_file(&settings->input) ||
            hash_file_stamp(input_work_file(&settings->input), hash)) &&
           (!setting_names_path(setting_find("map"), settings->input.map) ||
            hash_file_stamp(settings->input.map, hash)) &&
           hash_files(&settings->synth.liberty, hash) &&
           (settings->run.engine == ENGINE_MODEL || hash_rtl(settings, hash));
}

static bool find_key(struct point_order order, uint64_t *key)
{
    struct settings settings;
    if (config_resolve(order.config, &settings) != TORUS_OK)
        return false;
    json_auto_t *run =
        json_pack("[obbb]", settings_to_json(&settings, FOR_RUNS), order.is_on_curve,
                  config_has(order.config, "warmup"), config_has(order.config, "cycles"));
    char *text = json_dumps(run, 0);
    *key = text ? hash_bytes(text, strlen(text), 0) : 0;
    bool is_known = text && hash_inputs(&settings, key);
    free(text);
    return is_known;
}

torus_status point_get(struct point_order order, json_t **point)
{
    uint64_t key = 0;
    bool has_key = find_key(order, &key);
    *point = has_key ? cache_load_json("point", key) : NULL;
    if (*point)
        return TORUS_OK;
    TRY(point_measure(order, point));
    if (*point && has_key)
        cache_save_json("point", key, *point);
    return TORUS_OK;
}
