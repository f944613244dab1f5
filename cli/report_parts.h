/* What the files of the report for people share. */
#ifndef TORUS_CLI_REPORT_PARTS_H
#define TORUS_CLI_REPORT_PARTS_H

#include "util/json.h"

struct words {
    char text[48];
};

/* "12,075" */
static inline struct words grouped(double value)
{
    char digits[24];
    struct words words = {""};
    snprintf(digits, sizeof digits, "%.0f", value);
    char *to = words.text;
    for (const char *from = digits; *from; from++) {
        if (from > digits && strlen(from) % 3 == 0)
            *to++ = ',';
        *to++ = *from;
    }
    return words;
}

static inline struct words count(const json_t *object, const char *key)
{
    return grouped(figure(object, key));
}

/* "1 node", "4,096 nodes" */
static inline struct words so_many(double value, const char *noun)
{
    struct words words = grouped(value);
    size_t length = strlen(words.text);
    snprintf(words.text + length, sizeof words.text - length, " %s%s", noun, value == 1 ? "" : "s");
    return words;
}

static inline struct words counted(const json_t *object, const char *key, const char *noun)
{
    return so_many(figure(object, key), noun);
}

/* "(2,0,3)" */
static inline struct words place(json_t *coordinates)
{
    int at[3] = {0};
    struct words words;
    json_unpack(coordinates, "[iii]", &at[0], &at[1], &at[2]);
    snprintf(words.text, sizeof words.text, "(%d,%d,%d)", at[0], at[1], at[2]);
    return words;
}

/* report_observed.c. Each prints nothing for a run that has none. */
void report_messages(const json_t *results, FILE *out);
void report_path(const json_t *path, FILE *out);

/* verdict.c: what the checks of a run that passed have shown. */
void report_checks(const json_t *results, FILE *out);

#endif
