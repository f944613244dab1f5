#include "util/lines.h"

#include <errno.h>
#include <fnmatch.h>
#include <string.h>

torus_status lines_open(struct lines *lines, const char *path, const char *what)
{
    lines->file = gzopen(path, "re");
    lines->path = path;
    lines->number = 0;
    lines->status = TORUS_OK;
    if (!lines->file)
        return failure(TORUS_BAD_INPUT, "cannot open the %s %s: %s\n  %s", what, path,
                       strerror(errno),
                       errno == ENOENT ? "Check its name. A path starts from the current folder, "
                                         "or from that of the\n  settings file in which it stands."
                                       : "Name a file that you may read.");
    return TORUS_OK;
}

/* zlib's message begins with the path. */
static void check_end(struct lines *lines)
{
    int error;
    const char *message = gzerror(lines->file, &error);
    if (error != Z_OK)
        lines->status = failure(
            TORUS_BAD_INPUT, "cannot read %s%s", message,
            error == Z_ERRNO ? "" : "\n  The gzip file is corrupt or cut short. Make it again.");
}

char *lines_next(struct lines *lines)
{
    if (lines->status != TORUS_OK)
        return NULL;
    size_t length = 0;
    int byte = gzgetc(lines->file);
    lines->number += byte != EOF;
    for (; byte > 0 && byte != '\n' && byte != '\r' && length < MAX_LINE_BYTES; length++) {
        lines->text[length] = (char)byte;
        byte = gzgetc(lines->file);
    }
    lines->text[length] = '\0';

    if (byte == '\r') {
        int following = gzgetc(lines->file);
        if (following != '\n')
            gzungetc(following, lines->file);
    } else if (byte == EOF) {
        check_end(lines);
    } else if (byte == '\0') {
        lines_refuse(lines,
                     "this is not plain text\n"
                     "  Save it as UTF-8, not as UTF-16 or a workbook. Only gzip may compress it.");
    } else if (byte != '\n') {
        lines_refuse(lines, "the line is longer than %d bytes", MAX_LINE_BYTES);
    }
    if (lines->status != TORUS_OK || (byte == EOF && length == 0))
        return NULL;
    return lines->text + byte_order_mark_length(lines->text);
}

torus_status lines_close(struct lines *lines)
{
    gzclose(lines->file);
    return lines->status;
}

void lines_fail(struct lines *lines, torus_status status)
{
    lines->status = failure(status, "%s:%ld: %s", lines->path, lines->number, torus_last_error());
}

bool begins_with_spreadsheet_error(const char *line)
{
    return fnmatch("#@(N/A|+([A-Z/0])[!?])[,;|\t]*", line, FNM_EXTMATCH) == 0;
}
