/* Yosys and OpenSTA each refuse some of what Liberty allows. Every line keeps its number here. */
#include <string.h>

#include "liberty.h"
#include "text.h"

static char *blank_comment(char *text)
{
    char *end = text[1] == '/' ? strchrnul(text, '\n') : strstr(text + 2, "*/");
    end = !end ? strchr(text, '\0') : text[1] == '/' ? end : end + 2;
    for (; text < end; text++)
        if (*text != '\n')
            *text = ' ';
    return end;
}

void liberty_tidy(char *text)
{
    memset(text, ' ', byte_order_mark_length(text));
    bool quoted = false;
    char *after_bracket = NULL; /* while only blanks have followed a ) */
    while (*text) {
        if (!quoted && text[0] == '/' && (text[1] == '/' || text[1] == '*')) {
            text = blank_comment(text);
            continue;
        }
        size_t trailing = *text == '\\' ? strspn(text + 1, " \t\r") : 0;
        if (trailing > 0 && text[trailing + 1] == '\n') {
            memset(text, ' ', trailing);
            text[trailing] = '\\';
        }
        char character = *text;
        if (character == '{' && after_bracket) {
            *text = *after_bracket;
            *after_bracket = '{';
        }
        if (!strchr(" \t\r\n", character))
            after_bracket = character == ')' && !quoted ? text + 1 : NULL;
        quoted ^= character == '"';
        text++;
    }
}
