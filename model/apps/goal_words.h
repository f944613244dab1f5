/* The words of a GOAL file, without its comments. */
#ifndef TORUS_APPS_GOAL_WORDS_H
#define TORUS_APPS_GOAL_WORDS_H

#include <limits.h>

#include "util/lines.h"

enum { MAX_WORD_BYTES = 255 };

struct goal_words {
    struct lines lines;
    const char *rest;  /* of the line, or NULL before the next */
    long comment_line; /* on which the comment opened that is still open, or 0 */
    enum { WORD_NAME, WORD_NUMBER, WORD_SIGN, WORD_LINE_END, WORD_FILE_END } kind;
    char text[MAX_WORD_BYTES + 1];
    char trouble[2 * PATH_MAX]; /* why `lines` failed, which a later report must not hide */
};

/* After a failure of `lines`, the file ends. */
void goal_next_word(struct goal_words *words);

#endif
