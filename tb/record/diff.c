#include "tb/record/diff.h"

#include <inttypes.h>

#include "tb/record/playback.h"
#include "util/fail.h"
#include "util/json.h"

struct comparison {
    struct playback sides[2];
    json_t *settings[2]; /* each side's values by key */
    bool pins_differ;
    int64_t cycle; /* these four tell the first difference of pins */
    int node;
    struct signal signal;
    struct output_pins pins[2];
};

static torus_status check_comparable(struct playback *a, struct playback *b)
{
    struct label shapes[2] = {geometry_label(&a->geometry), geometry_label(&b->geometry)};
    if (strcmp(shapes[0].text, shapes[1].text) != 0)
        return failure(TORUS_BAD_INPUT,
                       "%s has dims = %s, but %s has %s\n  Record both runs with the same shape.",
                       a->path, shapes[0].text, b->path, shapes[1].text);
    for (int i = 0; i < RECORDED_PARAMETERS; i++) {
        const struct setting *parameter = recorded_parameter(i);
        int in_a = *hardware_field(&a->hardware, parameter);
        int in_b = *hardware_field(&b->hardware, parameter);
        if (in_a != in_b)
            return failure(
                TORUS_BAD_INPUT,
                "%s has %s = %d, but %s has %d\n  Record both runs with the same hardware.",
                a->path, parameter->key, in_a, b->path, in_b);
    }
    return TORUS_OK;
}

static torus_status compare_node(struct comparison *comparison, int node)
{
    uint8_t bytes[2][sizeof(struct output_pins)];
    for (int side = 0; side < 2; side++)
        if (!comparison->sides[side].ended)
            TRY(playback_next_node(&comparison->sides[side], bytes[side]));
    const struct playback *a = &comparison->sides[0];
    if (a->ended || comparison->sides[1].ended || comparison->pins_differ ||
        memcmp(bytes[0], bytes[1], a->layout.bytes) == 0)
        return TORUS_OK;
    for (int side = 0; side < 2; side++)
        comparison->pins[side] = layout_unpack(&a->layout, bytes[side]);
    comparison->pins_differ = signals_first_difference(
        &a->hardware, &comparison->pins[0], &comparison->pins[1], NULL, &comparison->signal);
    comparison->cycle = a->cycles - 1;
    comparison->node = node;
    return TORUS_OK;
}

/* Reads both to their ends: only the checksum there tells a difference from corruption. */
static torus_status compare_frames(struct comparison *comparison)
{
    struct playback *sides = comparison->sides;
    int nodes = geometry_nodes(&sides[0].geometry);
    while (!sides[0].ended || !sides[1].ended) {
        for (int side = 0; side < 2; side++)
            if (!sides[side].ended)
                TRY(playback_next_frame(&sides[side]));
        for (int node = 0; node < nodes; node++)
            TRY(compare_node(comparison, node));
    }
    return TORUS_OK;
}

/* Takes `text` apart. */
static json_t *settings_by_key(char *text)
{
    json_t *settings = json_object();
    while (text) {
        char *line = strsep(&text, "\n");
        char *equals = strchr(line, '=');
        if (!equals || strchr("#;", line[0]))
            continue;
        line[strcspn(line, " =")] = '\0';
        json_object_set_new(settings, line,
                            json_string_nocheck(equals + 1 + strspn(equals + 1, " ")));
    }
    return settings;
}

static const char *setting_value(const json_t *settings, const char *key)
{
    const char *value = json_string_value(json_object_get(settings, key));
    return value ? value : "(not set)";
}

static json_t *differing_keys(json_t *const settings[2])
{
    json_t *keys = json_array();
    FOR_EACH_PAIR (key, value, settings[0])
        if (!json_equal(value, json_object_get(settings[1], key)))
            json_array_append_new(keys, json_string(key));
    FOR_EACH_PAIR (key, value, settings[1])
        if (!json_object_get(settings[0], key))
            json_array_append_new(keys, json_string(key));
    return keys;
}

static int64_t shared_cycles(const struct comparison *comparison)
{
    const struct playback *sides = comparison->sides;
    return sides[sides[1].cycles < sides[0].cycles].cycles;
}

static bool differs(const struct comparison *comparison)
{
    return comparison->pins_differ || comparison->sides[0].cycles != comparison->sides[1].cycles;
}

static json_t *failure_json(const struct comparison *comparison)
{
    if (comparison->pins_differ)
        return json_pack("{sI si ss}", "cycle", (json_int_t)comparison->cycle, "node",
                         comparison->node, "signal",
                         signal_label(&comparison->sides[0].hardware, comparison->signal).text);
    if (differs(comparison))
        return json_pack("{sI sn sn}", "cycle", (json_int_t)shared_cycles(comparison), "node",
                         "signal");
    return json_null();
}

static torus_status write_json(const struct comparison *comparison, json_t *keys, FILE *out)
{
    json_auto_t *report =
        json_pack("{ss sI s[II] so sO}", "status", differs(comparison) ? "mismatch" : "ok",
                  "cycles", (json_int_t)shared_cycles(comparison), "lengths",
                  (json_int_t)comparison->sides[0].cycles, (json_int_t)comparison->sides[1].cycles,
                  "failure", failure_json(comparison), "differing_settings", keys);
    if (!report)
        return out_of_memory();
    write_results(report, out);
    return TORUS_OK;
}

static void write_verdict(const struct comparison *comparison, FILE *out)
{
    const struct playback *a = &comparison->sides[0];
    if (comparison->pins_differ) {
        fprintf(out, "MISMATCH at cycle %" PRId64 ", node %s, %s\n\n", comparison->cycle,
                node_label(&a->geometry, comparison->node).text,
                signal_label(&a->hardware, comparison->signal).text);
        signals_write_differences(&a->hardware, "A", &comparison->pins[0], "B",
                                  &comparison->pins[1], NULL, out);
        fputs("\nEvery pin of every node agreed in the cycles before.\n", out);
    } else if (differs(comparison)) {
        fprintf(out,
                "MISMATCH at cycle %" PRId64 ": %s ends, and the other recording goes on\n\n"
                "Every pin of every node agreed in the cycles before.\n",
                shared_cycles(comparison), a->cycles == shared_cycles(comparison) ? "A" : "B");
    } else {
        fprintf(out, "OK: every pin of every node of %s agrees on all %" PRId64 " cycles\n",
                geometry_label(&a->geometry).text, a->cycles);
    }
}

static void write_text(const struct comparison *comparison, const json_t *keys, FILE *out)
{
    write_verdict(comparison, out);
    fputc('\n', out);
    for (int side = 0; side < 2; side++)
        fprintf(out, "  %c  %s (%" PRId64 " cycles)\n", 'A' + side, comparison->sides[side].path,
                comparison->sides[side].cycles);
    fputs(json_array_size(keys) ? "\nThese settings differ:\n" : "\nThe settings are the same.\n",
          out);
    FOR_EACH_ELEMENT (element, keys) {
        const char *key = json_string_value(element);
        fprintf(out, "  %s: %s in A, %s in B\n", key, setting_value(comparison->settings[0], key),
                setting_value(comparison->settings[1], key));
    }
}

static torus_status compare(struct comparison *comparison, const char *const paths[2], bool json,
                            FILE *out)
{
    for (int side = 0; side < 2; side++) {
        TRY(playback_open(&comparison->sides[side], paths[side]));
        comparison->settings[side] = settings_by_key(comparison->sides[side].settings);
    }
    TRY(check_comparable(&comparison->sides[0], &comparison->sides[1]));
    TRY(compare_frames(comparison));
    json_auto_t *keys = differing_keys(comparison->settings);
    if (json)
        TRY(write_json(comparison, keys, out));
    else
        write_text(comparison, keys, out);
    return differs(comparison) ? TORUS_MISMATCH : TORUS_OK;
}

torus_status recordings_diff(const char *a, const char *b, bool json, FILE *out)
{
    struct comparison comparison = {0};
    torus_status status = compare(&comparison, (const char *const[]){a, b}, json, out);
    for (int side = 0; side < 2; side++) {
        playback_close(&comparison.sides[side]);
        json_decref(comparison.settings[side]);
    }
    return status;
}
