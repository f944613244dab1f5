#include "tests/fuzz/round_trip.h"

#include "model/settings/table.h"

/* Without the padding. A path has none, since it comes back absolute. */
static size_t compared_bytes(const struct setting *setting)
{
    switch (setting->kind) {
    case KIND_PRESET:
    case KIND_MAP:
    case KIND_WAVEFORM:
    case KIND_PATH:
    case KIND_PATHS:
        return 0;
    case KIND_BOX:
        return sizeof(struct box);
    case KIND_INT64:
    case KIND_BYTES:
    case KIND_REAL:
        return sizeof(int64_t);
    case KIND_DIMS:
        return offsetof(struct geometry, mesh) + sizeof(bool[DIMENSIONS]);
    case KIND_TRAFFIC:
        return offsetof(struct traffic_settings, argument) + sizeof(struct place);
    case KIND_LINKS:
    case KIND_NODES:
        return sizeof(struct faults);
    case KIND_FAILURES:
        return sizeof(struct node_failures);
    default:
        return sizeof(int);
    }
}

/* Frees `config`. */
static void claim_same_run(torus_config *config, const struct settings *first, const json_t *json)
{
    struct settings again;
    CLAIM_OK(config_resolve(config, &again));
    torus_config_free(config);
    for (const struct setting *row = setting_table; row < setting_table + SETTING_COUNT; row++) {
        if (!(row->commands & FOR_RUNS) || row->is_incidental ||
            (row == setting_find("target") && !first->run.netlist))
            continue;
        fail_report("%s has changed", row->key);
        CLAIM(memcmp((const char *)first + row->offset, (const char *)&again + row->offset,
                     compared_bytes(row)) == 0);
    }
    json_t *json_again = settings_to_json(&again, FOR_RUNS);
    CLAIM(json_equal(json, json_again));
    json_decref(json_again);
}

static torus_config *through_file(const struct settings *settings)
{
    settings_write(settings, capture());
    put_text("written.ini", printed());
    torus_config *config = torus_config_new();
    CLAIM_OK(torus_config_load(config, "written.ini"));
    return config;
}

static void set_from_json(torus_config *config, const char *key, const json_t *value)
{
    json_dumpf(value, capture(), JSON_ENCODE_ANY);
    CLAIM_OK(torus_config_set(config, key,
                              json_is_string(value) ? json_string_value(value) : printed()));
}

static torus_config *through_json(json_t *json)
{
    torus_config *config = torus_config_new();
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(json, key, value)
    {
        if (!json_is_array(value))
            set_from_json(config, key, value);
        for (size_t index = 0; index < json_array_size(value); index++)
            set_from_json(config, key, json_array_get(value, index));
    }
    return config;
}

bool resolves_and_reads_back(const torus_config *config, struct settings *settings)
{
    if (!accepted(config_resolve(config, settings), TORUS_BAD_INPUT, " = "))
        return false;
    json_t *json = settings_to_json(settings, FOR_RUNS);
    CLAIM(json);
    claim_same_run(through_file(settings), settings, json);
    claim_same_run(through_json(json), settings, json);
    json_decref(json);
    return true;
}
