/* Reads the members of the JSON report. */
#ifndef TORUS_SYNTH_REPORT_KEYS_H
#define TORUS_SYNTH_REPORT_KEYS_H

#include <jansson.h>
#include <stdbool.h>
#include <string.h>

/* 0 if it is null or missing. */
static inline double figure(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

/* NULL if it is null or missing. */
static inline const char *text(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static inline bool has_text(const json_t *object, const char *key, const char *wanted)
{
    return text(object, key) && strcmp(text(object, key), wanted) == 0;
}

#endif
