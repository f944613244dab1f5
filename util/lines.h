/* A user's text file, plain or gzipped, line by line, with the line numbers that messages need. */
#ifndef TORUS_UTIL_LINES_H
#define TORUS_UTIL_LINES_H

#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

#include "util/fail.h"

enum { MAX_LINE_BYTES = 32768 };

struct lines {
    gzFile file;
    const char *path;
    long number;
    torus_status status;
    char text[MAX_LINE_BYTES + 1];
};

/* `what` names the kind of file in a message. Close it only if this succeeds. */
torus_status lines_open(struct lines *lines, const char *path, const char *what);

/* The next line without its LF, CRLF or CR. NULL at the end, and once `status` is a failure. */
char *lines_next(struct lines *lines);

/* Gives `status`. */
torus_status lines_close(struct lines *lines);

/* Puts "file:line: " before the last report, and ends the reading with `status`. */
void lines_fail(struct lines *lines, torus_status status);

/* The length of UTF-8's byte order mark if `text` begins with one, else 0. */
static inline size_t byte_order_mark_length(const char *text)
{
    static const char mark[] = "\xef\xbb\xbf";
    return strncmp(text, mark, strlen(mark)) == 0 ? strlen(mark) : 0;
}

/* Such as #N/A or #REF! in a row's first cell, which makes the line no comment. */
bool begins_with_spreadsheet_error(const char *line);

#define lines_refuse(lines, ...) lines_fail(lines, failure(TORUS_BAD_INPUT, __VA_ARGS__))

#endif
