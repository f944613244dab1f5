#include "sim/plot/plot.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "util/fail.h"
#include "util/utf8.h"
#include "util/words.h"

enum { MAX_LABEL_BYTES = 200 };

/* Gnuplot takes quotes and backslashes in data for its own, and an empty line for a gap. */
void plot_label(struct plot *plot, const char *format, ...)
{
    char text[MAX_LABEL_BYTES];
    va_list arguments;
    va_start(arguments, format);
    if (vsnprintf(text, sizeof text, format, arguments) >= MAX_LABEL_BYTES) {
        size_t end = MAX_LABEL_BYTES - sizeof "...";
        while (end > 0 && (text[end] & 0xc0) == 0x80) /* within a UTF-8 character */
            end--;
        memcpy(text + end, "...", sizeof "...");
    }
    va_end(arguments);
    json_auto_t *label = text_to_json(text);
    fputs("label\t", plot->labels.file);
    for (const char *at = json_string_value(label); at && *at; at++)
        fputc(*at == '"'                 ? '\''
              : *at == '\\'              ? '/'
              : (unsigned char)*at < ' ' ? ' '
                                         : *at,
              plot->labels.file);
    fputs(" \n", plot->labels.file);
}

torus_status plot_open_table(struct plot *plot, const char *name)
{
    if (plot->table.file)
        TRY(new_file_commit(&plot->table));
    return new_file_open_in(&plot->table, plot->folder, name);
}

static torus_status draw(struct plot *plot, const char *path, const char *name)
{
    char begin[PATH_MAX];
    char folder[PATH_MAX];
    char script[PATH_MAX];
    TRY(new_file_commit(&plot->table));
    TRY(new_file_commit(&plot->labels));
    TRY(path_installed(folder, "share/torus/plots"));
    TRY(path_format(begin, "%s/begin.gp", folder));
    TRY(path_format(script, "%s/%s", folder, name));
    const char *kind = has_ending(path, ".svg") ? "is_svg = 1" : "is_svg = 0";
    const char *const argv[] = {"gnuplot", "--default-settings", "-e", kind, begin, script, NULL};
    int exit_status;
    TRY(tool_run(&(struct tool){argv, "gnuplot-nox", plot->folder, "log"}, &exit_status));
    AUTO_FREE char *text = NULL;
    size_t size;
    TRY(folder_read(plot->folder, exit_status == 0 ? "picture" : "log", &text, &size));
    return exit_status == 0 ? file_write(path, text, size)
                            : failure(TORUS_SYSTEM, "gnuplot failed:\n%.1000s", text);
}

torus_status plot_draw(const char *path, const char *script, plot_preparer *prepare, void *user)
{
    struct plot plot = {0};
    TRY(folder_make_temporary(plot.folder));
    torus_status status = new_file_open_in(&plot.labels, plot.folder, "labels.txt");
    if (status == TORUS_OK)
        status = prepare(user, &plot);
    if (status == TORUS_OK && (status = draw(&plot, path, script)) != TORUS_OK)
        fail_report("%s is not drawn: %s\n  Its data is written, beside that name.", path,
                    torus_last_error());
    new_file_abandon(&plot.table);
    new_file_abandon(&plot.labels);
    folder_remove(plot.folder);
    return status;
}
