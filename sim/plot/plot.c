#include "sim/plot/plot.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "util/fail.h"
#include "util/json.h"
#include "util/words.h"

enum { MAX_LABEL_BYTES = 200 };

static torus_status open_in_folder(const struct plot *plot, const char *name, FILE **file)
{
    char path[PATH_MAX];
    TRY(path_format(path, "%s/%s", plot->folder, name));
    *file = fopen(path, "we");
    return *file ? TORUS_OK : failure(TORUS_SYSTEM, "cannot write %s: %m", path);
}

static torus_status close_file(const struct plot *plot, FILE **file)
{
    bool failed = *file && (ferror(*file) | fclose(*file));
    *file = NULL;
    return failed ? failure(TORUS_SYSTEM, "cannot write in %s: %m", plot->folder) : TORUS_OK;
}

torus_status plot_begin(struct plot *plot, const char *path)
{
    *plot = (struct plot){.path = path};
    TRY(folder_make_temporary(plot->folder));
    torus_status status = open_in_folder(plot, "labels.txt", &plot->labels);
    if (status != TORUS_OK)
        plot_abandon(plot);
    return status;
}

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
    fputs("label\t", plot->labels);
    for (const char *at = json_string_value(label); at && *at; at++)
        fputc(*at == '"'                 ? '\''
              : *at == '\\'              ? '/'
              : (unsigned char)*at < ' ' ? ' '
                                         : *at,
              plot->labels);
    fputs(" \n", plot->labels);
}

torus_status plot_open_table(struct plot *plot, const char *name)
{
    TRY(close_file(plot, &plot->table));
    return open_in_folder(plot, name, &plot->table);
}

static torus_status copy_script(const struct plot *plot, const char *name)
{
    char folder[PATH_MAX];
    char *text;
    size_t size;
    TRY(path_installed(folder, "share/torus/plots"));
    TRY(folder_read(folder, name, &text, &size));
    torus_status status = folder_write(plot->folder, name, text, size);
    free(text);
    return status;
}

static torus_status draw(struct plot *plot, const char *script)
{
    TRY(close_file(plot, &plot->table));
    TRY(close_file(plot, &plot->labels));
    TRY(copy_script(plot, "begin.gp"));
    TRY(copy_script(plot, script));
    const char *kind = has_ending(plot->path, ".svg") ? "is_svg = 1" : "is_svg = 0";
    const char *const argv[] = {"gnuplot", "--default-settings", "-e", kind, "begin.gp", script,
                                NULL};
    int exit_status;
    TRY(tool_run(&(struct tool){argv, "gnuplot-nox", plot->folder, "log"}, &exit_status));
    char *text;
    size_t size;
    TRY(folder_read(plot->folder, exit_status == 0 ? "picture" : "log", &text, &size));
    torus_status status = exit_status == 0
                              ? file_write(plot->path, text, size)
                              : failure(TORUS_SYSTEM, "gnuplot failed:\n%.1000s", text);
    free(text);
    return status;
}

torus_status plot_draw(struct plot *plot, const char *script)
{
    torus_status status = draw(plot, script);
    plot_abandon(plot);
    if (status != TORUS_OK)
        return failure(status, "%s is not drawn: %s\n  Its data is written, beside that name.",
                       plot->path, torus_last_error());
    return TORUS_OK;
}

void plot_abandon(struct plot *plot)
{
    if (plot->table)
        fclose(plot->table);
    if (plot->labels)
        fclose(plot->labels);
    folder_remove(plot->folder);
}
