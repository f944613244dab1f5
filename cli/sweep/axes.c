#include "cli/sweep/axes.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "model/settings/given.h"
#include "model/settings/values.h"
#include "util/words.h"

enum { FIRST, LAST, STEP, RANGE_PARTS };

static torus_status refuse_size(void)
{
    return failure(TORUS_BAD_INPUT, "a sweep has at most %d combinations\n  Vary fewer values.",
                   MAX_CASES);
}

static torus_status add_value(struct axis *axis, const char *text, bool by_commas)
{
    struct settings scratch;
    if (value_parse(axis->setting, text, &scratch) != TORUS_OK)
        return failure(TORUS_BAD_INPUT, "%s%s", torus_last_error(),
                       by_commas ? "\n  Where values have commas of their own, put a ; after each."
                                 : "");
    if (json_array_size(axis->values) == MAX_CASES)
        return refuse_size();
    return json_array_append_new(axis->values, json_string_nocheck(text)) == 0 ? TORUS_OK
                                                                               : out_of_memory();
}

/* In the largest unit that leaves it whole. */
static struct label size_label(int64_t bytes)
{
    static const char *const units[] = {"", "KiB", "MiB", "GiB"};
    int unit = 0;
    for (; unit < 3 && bytes % 1024 == 0; unit++)
        bytes /= 1024;
    return label_of("%" PRId64 "%s", bytes, units[unit]);
}

/* Sizes double, or grow by the factor that follows them. */
static torus_status add_sizes(struct axis *axis, const char *text)
{
    int64_t range[RANGE_PARTS] = {[STEP] = 2};
    struct phrase copy = phrase_of("%s", text);
    char *rest = copy.text;
    bool is_sound = true;
    for (int part = 0; part < RANGE_PARTS && rest; part++) {
        const char *word = trim(strsep(&rest, ":"));
        is_sound = is_sound && (part == STEP ? *word == 'x' && parse_whole(word + 1, &range[part])
                                             : parse_bytes(word, &range[part]));
    }
    if (!is_sound || rest || range[STEP] < 2 || range[FIRST] < 1 || range[LAST] < range[FIRST])
        return failure(
            TORUS_BAD_INPUT,
            "%s = %s is not a range of sizes\n"
            "  Write 1KiB:4MiB for sizes that double, or 1KiB:4MiB:x4 for another factor.",
            axis->setting->key, text);
    for (int64_t bytes = range[FIRST];; bytes *= range[STEP]) {
        TRY(add_value(axis, size_label(bytes).text, false));
        if (bytes > range[LAST] / range[STEP])
            return TORUS_OK;
    }
}

static torus_status add_range(struct axis *axis, const char *text)
{
    double range[RANGE_PARTS] = {[STEP] = axis->setting->kind != KIND_REAL};
    struct label copy;
    char *rest = copy.text;
    bool is_sound = snprintf(rest, sizeof copy.text, "%s", text) < (int)sizeof copy.text;
    for (int part = 0; part < RANGE_PARTS && rest; part++)
        is_sound = parse_real(trim(strsep(&rest, ":")), &range[part]) && is_sound;
    if (!is_sound || rest || range[STEP] <= 0 || range[LAST] < range[FIRST] || range[LAST] > 0x1p53)
        return failure(
            TORUS_BAD_INPUT,
            "%s = %s is not a range\n  Write FIRST:LAST:STEP, upward, as in 0.1:1.0:0.1.",
            axis->setting->key, text);
    double steps = floor((range[LAST] - range[FIRST]) / range[STEP] + 1e-9);
    if (steps >= MAX_CASES)
        return refuse_size();
    for (int step = 0; step <= (int)steps; step++) {
        TRY(add_value(axis,
                      label_of("%.*g", axis->setting->kind == KIND_REAL ? 14 : 17,
                               range[FIRST] + step * range[STEP])
                          .text,
                      false));
    }
    return TORUS_OK;
}

static torus_status add_values(struct axis *axis, char *list)
{
    bool is_number = setting_is_number(axis->setting);
    const char *separator = strchr(list, ';') ? ";" : ",";
    bool may_have_commas = *separator == ',' && strchr(list, ',') && strchr(list, ':');
    do {
        const char *text = trim(strsep(&list, separator));
        if (is_number && strchr(text, ':'))
            TRY(axis->setting->kind == KIND_BYTES ? add_sizes(axis, text) : add_range(axis, text));
        else
            TRY(add_value(axis, text, !is_number && may_have_commas));
    } while (list && *trim(list));
    return TORUS_OK;
}

static torus_status add_axis(struct axes *axes, char *text)
{
    const struct setting *setting;
    const char *key = trim(strsep(&text, "="));
    if (!text)
        return failure(TORUS_BAD_INPUT,
                       "--vary %s has no values\n  Write it like load=0.1:1.0:0.1 or zones=on,off.",
                       key);
    TRY(config_find(key, &setting));
    if (setting->is_incidental || !(setting->commands & FOR_SIM))
        return failure(TORUS_BAD_INPUT, "%s cannot be varied\n  It changes no result of torus sim.",
                       setting->key);
    bool is_load = setting == setting_find("load");
    if (axes_find(axes, setting->key) >= 0 || (is_load && axes->has_curves))
        return failure(TORUS_BAD_INPUT, "%s is varied twice\n  Put its values into one list.",
                       setting->key);
    if (is_load && same_name(trim(text), "auto")) {
        axes->has_curves = true;
        return TORUS_OK;
    }
    struct axis *axis = &axes->axes[axes->count++];
    *axis = (struct axis){setting, json_array()};
    TRY(axis->values ? add_values(axis, text) : out_of_memory());
    axes->cases *= json_array_size(axis->values);
    return axes->cases > MAX_CASES ? refuse_size() : TORUS_OK;
}

torus_status axes_parse(const struct sweep_request *request, struct axes *axes)
{
    *axes = (struct axes){.cases = 1, .has_curves = request->varied_count == 0 && !request->area};
    for (int at = 0; at < request->varied_count; at++) {
        char *text = strdup(request->varied[at]);
        torus_status status = text ? add_axis(axes, text) : out_of_memory();
        free(text);
        TRY(status);
    }
    return TORUS_OK;
}

void axes_release(struct axes *axes)
{
    for (int at = 0; at < axes->count; at++)
        json_decref(axes->axes[at].values);
}

size_t axes_place(const struct axes *axes, size_t number, int axis)
{
    for (int later = axes->count - 1; later > axis; later--)
        number /= json_array_size(axes->axes[later].values);
    return number % json_array_size(axes->axes[axis].values);
}

const char *axes_value(const struct axes *axes, size_t number, int axis)
{
    return json_string_value(
        json_array_get(axes->axes[axis].values, axes_place(axes, number, axis)));
}

int axes_find(const struct axes *axes, const char *key)
{
    for (int at = 0; at < axes->count; at++)
        if (strcmp(axes->axes[at].setting->key, key) == 0)
            return at;
    return -1;
}

struct phrase axes_name(const struct axes *axes, size_t number, int left_out)
{
    struct phrase name = {""};
    for (int at = 0; at < axes->count; at++)
        if (at != left_out)
            APPEND(name.text, "%s%s %s", *name.text ? ", " : "", axes->axes[at].setting->key,
                   axes_value(axes, number, at));
    return name;
}
