#include "lines.h"

#include <errno.h>
#include <string.h>

#include "text.h"

torus_status lines_open(struct lines *lines, const char *path, const char *what)
{
    lines->file = fopen(path, "re");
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

char *lines_next(struct lines *lines)
{
    if (lines->status != TORUS_OK)
        return NULL;
    size_t length = 0;
    int byte = getc_unlocked(lines->file);
    lines->number += byte != EOF;
    for (; byte > 0 && byte != '\n' && byte != '\r' && length < MAX_LINE_BYTES; length++) {
        lines->text[length] = (char)byte;
        byte = getc_unlocked(lines->file);
    }
    lines->text[length] = '\0';

    if (byte == '\r') {
        int following = getc_unlocked(lines->file);
        if (following != '\n')
            ungetc(following, lines->file);
    } else if (byte == EOF && ferror(lines->file)) {
        lines->status =
            failure(TORUS_BAD_INPUT, "cannot read %s: %s", lines->path, strerror(errno));
    } else if (byte == '\0') {
        lines_refuse(lines, "this is not plain text\n"
                            "  Save it as UTF-8, not as UTF-16, a workbook or an archive.");
    } else if (byte != '\n' && byte != EOF) {
        lines_refuse(lines, "the line is longer than %d bytes", MAX_LINE_BYTES);
    }
    if (lines->status != TORUS_OK || (byte == EOF && length == 0))
        return NULL;
    return lines->text + byte_order_mark_length(lines->text);
}

torus_status lines_close(struct lines *lines)
{
    fclose(lines->file);
    return lines->status;
}

void lines_fail(struct lines *lines, torus_status status)
{
    lines->status = failure(status, "%s:%ld: %s", lines->path, lines->number, torus_last_error());
}
