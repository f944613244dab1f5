/* What the files of the report for people share. */
#ifndef TORUS_CLI_REPORT_PARTS_H
#define TORUS_CLI_REPORT_PARTS_H

#include "util/json.h"
#include "util/text.h"

/* "12,075" */
static inline struct phrase grouped(double value)
{
    struct label digits = label_of("%.0f", value);
    struct phrase words = {""};
    char *to = words.text;
    for (const char *from = digits.text; *from; from++) {
        if (from > digits.text && strlen(from) % 3 == 0)
            *to++ = ',';
        *to++ = *from;
    }
    return words;
}

static inline struct phrase count(const json_t *object, const char *key)
{
    return grouped(figure(object, key));
}

/* "1 node", "4,096 nodes" */
static inline struct phrase so_many(double value, const char *noun)
{
    return phrase_of("%s %s%s", grouped(value).text, noun, value == 1 ? "" : "s");
}

static inline struct phrase counted(const json_t *object, const char *key, const char *noun)
{
    return so_many(figure(object, key), noun);
}

/* "(2,0,3)" */
static inline struct phrase place(json_t *coordinates)
{
    int at[3] = {0};
    json_unpack(coordinates, "[iii]", &at[0], &at[1], &at[2]);
    return phrase_of("(%d,%d,%d)", at[0], at[1], at[2]);
}

/* report_observed.c. Each prints nothing for a run that has none. */
void report_messages(const json_t *results, FILE *out);
void report_flows(const json_t *flows, FILE *out);
void report_path(const json_t *path, FILE *out);

/* verdict.c: what the checks of a run that passed have shown. */
void report_checks(const json_t *results, FILE *out);

#endif
