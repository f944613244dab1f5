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

static inline void write_results(const json_t *results, FILE *out)
{
    json_dumpf(results, out, RESULT_FORMAT);
    fputc('\n', out);
}

#endif
