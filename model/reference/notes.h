/* The rules of routing and allocation note their reasons as they decide, for reference_explain. */
#ifndef TORUS_REFERENCE_NOTES_H
#define TORUS_REFERENCE_NOTES_H

#include <stdbool.h>

/* `text` is put together only if someone asks. Its %d is a number, and its %p a port's name. */
struct note {
    const char *rule, *function, *file, *text;
    int values[4];
};

/* Three hinted ports, the escape port, a pick, an age, and what became of it. */
enum { MAX_NOTES = 7 };

/* What one head did in one choose stage, and in the grant stage after it. */
struct notes {
    int count;
    struct note notes[MAX_NOTES];
};

static inline bool add_note(struct notes *why, bool result, struct note note)
{
    if (why->count < MAX_NOTES)
        why->notes[why->count++] = note;
    return result;
}

/* Both note a reason for the head of a request. YES_BECAUSE is true, and NO_BECAUSE is false. */
#define YES_BECAUSE(request, rule, text, ...)                                                      \
    add_note((request)->why, true, (struct note){rule, __func__, __FILE__, text, {__VA_ARGS__}})
#define NO_BECAUSE(request, rule, text, ...)                                                       \
    add_note((request)->why, false, (struct note){rule, __func__, __FILE__, text, {__VA_ARGS__}})

#endif
