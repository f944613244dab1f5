/* What results need beyond Jansson. */
#ifndef TORUS_UTIL_JSON_H
#define TORUS_UTIL_JSON_H

#include <jansson.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

enum { RESULT_FORMAT = JSON_INDENT(2) | JSON_REAL_PRECISION(15) };

static inline json_t *real_to_json(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

/* A member's value: NaN, or an empty text, if there is none. */
static inline double figure(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

static inline const char *string(const json_t *object, const char *key)
{
    const char *value = json_string_value(json_object_get(object, key));
    return value ? value : "";
}

static inline bool is(const json_t *object, const char *key, const char *value)
{
    return strcmp(string(object, key), value) == 0;
}

/* A count that is missing starts from 0. */
static inline void add_to_count(json_t *object, const char *key, json_int_t amount)
{
    amount += json_integer_value(json_object_get(object, key));
    json_object_set_new(object, key, json_integer(amount));
}

/* Jansson's loops, with variables of their own. The outer loops run once, and only declare. */
// NOLINTBEGIN(bugprone-macro-parentheses)
#define FOR_EACH_PAIR(key, value, object)                                                          \
    for (const char *key = ""; key; key = NULL)                                                    \
        for (json_t *value = NULL; key; key = NULL)                                                \
    json_object_foreach((json_t *)(object), key, value)
#define FOR_EACH_ELEMENT(value, array)                                                             \
    for (size_t value##_at = 0; value##_at == 0; value##_at = 1)                                   \
        for (json_t *value = NULL; (value = json_array_get(array, value##_at)); value##_at++)
// NOLINTEND(bugprone-macro-parentheses)

static inline void write_results(const json_t *results, FILE *out)
{
    json_dumpf(results, out, RESULT_FORMAT);
    fputc('\n', out);
}

#endif
