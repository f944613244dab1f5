#include "model/apps/goal_words.h"

#include <ctype.h>
#include <string.h>

#define DIGITS "0123456789"

static void skip_gaps(struct goal_words *words)
{
    for (;;) {
        if (words->comment_line) {
            const char *end = strstr(words->rest, "*/");
            words->rest = end ? end + 2 : "";
            if (!end)
                return;
            words->comment_line = 0;
        }
        words->rest += strspn(words->rest, " \t\xc2\xa0");
        if (strncmp(words->rest, "/*", 2) != 0)
            return;
        words->comment_line = words->lines.number;
        words->rest += 2;
    }
}

static size_t measure_word(struct goal_words *words)
{
    const char *first = words->rest;
    size_t length = *first == '-';
    if (isdigit((unsigned char)first[length])) {
        words->kind = WORD_NUMBER;
        return length + strspn(first + length, DIGITS ".,");
    }
    for (length = 0; isalnum((unsigned char)first[length]) || first[length] == '_';)
        length++;
    words->kind = length > 0 ? WORD_NAME : WORD_SIGN;
    if (length == 0)
        for (length = 1; (first[length] & 0xc0) == 0x80;) /* the rest of a UTF-8 character */
            length++;
    return length;
}

static void end_file(struct goal_words *words)
{
    if (words->comment_line && words->lines.status == TORUS_OK) {
        words->lines.number = words->comment_line;
        lines_refuse(&words->lines, "a comment opens here and never closes\n  End it with */.");
    }
    if (words->lines.status != TORUS_OK && !*words->trouble)
        snprintf(words->trouble, sizeof words->trouble, "%s", torus_last_error());
    words->kind = WORD_FILE_END;
    snprintf(words->text, sizeof words->text, "the end of the file");
}

void goal_next_word(struct goal_words *words)
{
    if (!words->rest)
        words->rest = lines_next(&words->lines);
    if (!words->rest || words->lines.status != TORUS_OK) {
        end_file(words);
        return;
    }
    skip_gaps(words);
    if (!*words->rest || *words->rest == '#' || strncmp(words->rest, "//", 2) == 0) {
        words->rest = NULL;
        words->kind = WORD_LINE_END;
        snprintf(words->text, sizeof words->text, "the end of the line");
        return;
    }
    size_t length = measure_word(words);
    if (length > MAX_WORD_BYTES) {
        lines_refuse(&words->lines, "a word is longer than %d bytes", MAX_WORD_BYTES);
        end_file(words);
        return;
    }
    snprintf(words->text, sizeof words->text, "%.*s", (int)length, words->rest);
    words->rest += length;
}
