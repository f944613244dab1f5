/* Text as editors save it. */
#ifndef TORUS_UTIL_TEXT_H
#define TORUS_UTIL_TEXT_H

#include <string.h>

/* The length of UTF-8's byte order mark if `text` begins with one, else 0. */
static inline size_t byte_order_mark_length(const char *text)
{
    static const char mark[] = "\xef\xbb\xbf";
    return strncmp(text, mark, strlen(mark)) == 0 ? strlen(mark) : 0;
}

#endif
