/* A Liberty file as a tree of statements. */
#ifndef TORUS_SYNTH_LIBERTY_SYNTAX_H
#define TORUS_SYNTH_LIBERTY_SYNTAX_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "torus/torus.h"

enum statement_form {
    SIMPLE_ATTRIBUTE,  /* key : value; */
    COMPLEX_ATTRIBUTE, /* key (value); */
    GROUP              /* key (value) { members } */
};

struct statement {
    enum statement_form form;
    int line;
    const char *key;
    const char *value;   /* without quotes; a list keeps its commas */
    const char *written; /* the value as the file has it, with no NUL after it */
    size_t written_length;
    const struct statement *members, *next;
};

struct liberty {
    const char *path;
    const struct statement *library;
    char *text, *strings;
    struct statement *statements;
};

/* Takes over `text`, which is from malloc; `path` is for messages. A fault of syntax is bad input.
 * Release `liberty` in any case. */
torus_status liberty_parse(const char *path, char *text, struct liberty *liberty);
void liberty_release(struct liberty *liberty);

static inline bool statement_is(const struct statement *statement, const char *key)
{
    return strcmp(statement->key, key) == 0;
}

/* The first with that key, from `statement` on; or NULL. */
static inline const struct statement *statement_from(const struct statement *statement,
                                                     const char *key)
{
    while (statement && !statement_is(statement, key))
        statement = statement->next;
    return statement;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `member` is declared here
#define FOR_EACH_MEMBER(member, group, key)                                                        \
    for (const struct statement *member = statement_from((group)->members, key); member;           \
         member = statement_from(member->next, key))
// NOLINTEND(bugprone-macro-parentheses)

/* The member with that key and, unless it is NULL, that value; or NULL. `group` may be NULL. */
const struct statement *group_find(const struct statement *group, const char *key,
                                   const char *value);

/* Each gives an attribute of the group: "" or 0 if it is missing, or is no finite number. */
const char *group_text(const struct statement *group, const char *key);
double group_number(const struct statement *group, const char *key);

#endif
