#include "synth/work_folder.h"

#include <errno.h>
#include <fnmatch.h>
#include <fts.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "synth/flow.h"
#include "util/fail.h"

#define RECORD WORK_FOLDER "/.hashes"

enum { LINE_BYTES = PATH_MAX + 32 };

static const char *const inputs[] = {SYNTH_SCRIPTS, RTL_COPY,     LINKS,     "read.ys",
                                     "cells.lib",   "abc.constr", "rams.ys", NULL};
static const char *const results[] = {"netlist.v",
                                      "area.txt",
                                      "rams.lib",
                                      "ideal_rams.lib",
                                      "boxes.json",
                                      "rtl.json",
                                      "size.json",
                                      "netlist.json",
                                      "signals.json",
                                      "yosys.log",
                                      "yosys.errors",
                                      "timing.log",
                                      "logic_timing.log",
                                      "wrapper.v",
                                      "wrapped.json",
                                      "layout.json",
                                      "nextpnr.log",
                                      INTERFACE_FOLDER,
                                      NULL};
static const char *const *const all_names[] = {
    [WORK_INPUTS] = inputs, [WORK_RESULTS] = results, NULL};

/* Whether `path` is `folder`, or lies in it. Both are real paths. */
static bool is_within(const char *path, const char *folder)
{
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && strchr("/", path[length]);
}

static torus_status check_input(const char *input)
{
    char folder[PATH_MAX];
    char whole[PATH_MAX];
    if (!realpath(WORK_FOLDER, folder) || !realpath(input, whole) || !is_within(whole, folder))
        return TORUS_OK;
    const char *inside = whole + strlen(folder);
    bool is_replaced = !*inside;
    for (const char *const *const *names = all_names; *names; names++)
        for (const char *const *name = *names; *name; name++)
            is_replaced = is_replaced || is_within(inside + 1, *name);
    if (is_replaced)
        return failure(TORUS_BAD_INPUT,
                       "%s is in " WORK_FOLDER ", which each run overwrites\n"
                       "  Move it out of there.",
                       input);
    return TORUS_OK;
}

torus_status work_folder_check_inputs(const struct settings *settings)
{
    for (int at = 0; at < settings->synth.liberty.count; at++)
        TRY(check_input(paths_at(&settings->synth.liberty, at)));
    for (int at = 0; at < settings->synth.ram_liberty.count; at++)
        TRY(check_input(paths_at(&settings->synth.ram_liberty, at)));
    return check_input(settings->input.rtl);
}

/* The file's line in the record, with the end of the line before. A link counts by its target. */
static void describe(const FTSENT *file, char line[LINE_BYTES])
{
    char target[PATH_MAX];
    ssize_t length = readlink(file->fts_path, target, sizeof target);
    uint64_t hash = length > 0 ? hash_bytes(target, (size_t)length, 1) : 0;
    char *text = NULL;
    size_t size = 0;
    if (file->fts_info == FTS_F &&
        file_read(file->fts_path, TORUS_SYSTEM, &text, &size) == TORUS_OK)
        hash = hash_bytes(text, size, 0);
    free(text);
    snprintf(line, LINE_BYTES, "\n%s %016" PRIx64, file->fts_path + strlen(WORK_FOLDER "/"), hash);
}

/* Calls `visit` with the line of each file that has one of the names, or lies in such a folder,
 * until it gives false. Tells whether it never did. */
static bool visit_files(const char *const *names, bool (*visit)(const char *line, void *context),
                        void *context)
{
    bool going = true;
    for (; *names && going; names++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, WORK_FOLDER "/%s", *names);
        FTS *tree = fts_open((char *[]){path, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
        going = tree;
        for (const FTSENT *file = NULL; going && (file = fts_read(tree));) {
            if (file->fts_info == FTS_D || file->fts_info == FTS_DP || file->fts_errno == ENOENT)
                continue;
            char line[LINE_BYTES];
            describe(file, line);
            going = visit(line, context);
        }
        if (tree)
            fts_close(tree);
    }
    return going;
}

static bool write_line(const char *line, void *record)
{
    return fputs(line, record) >= 0;
}

/* Without a record the files count as edited, which loses nothing. */
void work_folder_record(enum work_files files)
{
    FILE *record = fopen(RECORD, "ae");
    if (!record)
        return;
    visit_files(all_names[files], write_line, record);
    fclose(record);
}

struct comparison {
    const char *record; /* NULL if there is none */
    char edited[PATH_MAX];
};

/* A run that was killed has left logs and dumps that it had no time to record. */
static bool is_leftover(const char *name, const char *record)
{
    char start[LINE_BYTES];
    snprintf(start, sizeof start, "\n%s ", name);
    return !strstr(record, start) && !strchr(name, '/') &&
           fnmatch("*.@(log|errors|json)", name, FNM_EXTMATCH) == 0;
}

static bool is_as_recorded(const char *line, void *context)
{
    struct comparison *comparison = context;
    snprintf(comparison->edited, sizeof comparison->edited, "%.*s",
             (int)(strrchr(line, ' ') - line - 1), line + 1);
    return comparison->record && (strstr(comparison->record, line) ||
                                  is_leftover(comparison->edited, comparison->record));
}

static torus_status make_numbered_folder(char folder[PATH_MAX])
{
    for (int number = 1;; number++) {
        TRY(path_format(folder, WORK_FOLDER "/edited-%d", number));
        if (mkdir(folder, S_IRWXU | S_IRWXG | S_IRWXO) == 0)
            return TORUS_OK;
        if (errno != EEXIST)
            return failure(TORUS_SYSTEM, "cannot make %s: %m\n  Run torus synth in another folder.",
                           folder);
    }
}

/* Into `kept`; or away for good, if that is empty. */
static torus_status move_away(const char *name, const char *kept)
{
    char from[PATH_MAX];
    char to[PATH_MAX];
    TRY(path_format(from, WORK_FOLDER "/%s", name));
    TRY(path_format(to, "%s/%s", kept, name));
    if (!*kept)
        folder_remove(from);
    else if (rename(from, to) != 0 && errno != ENOENT)
        return failure(TORUS_SYSTEM,
                       "cannot move %s to %s: %m\n  Run torus synth in another folder.", from, to);
    return TORUS_OK;
}

torus_status work_folder_clear(void)
{
    char *record = NULL;
    bool has_record = file_read(RECORD, TORUS_SYSTEM, &record, NULL) == TORUS_OK;
    struct comparison comparison = {.record = has_record ? record : NULL};
    bool is_unedited = visit_files(inputs, is_as_recorded, &comparison) &&
                       visit_files(results, is_as_recorded, &comparison);
    free(record);
    char kept[PATH_MAX] = "";
    if (!is_unedited)
        TRY(make_numbered_folder(kept));
    for (const char *const *const *names = all_names; *names; names++)
        for (const char *const *name = *names; *name; name++)
            TRY(move_away(*name, kept));
    if (!is_unedited)
        fprintf(stderr,
                "torus: " WORK_FOLDER "/%s is not as torus left it, so the files of the last run "
                "are now in %s\n  This run does not use them. To measure edited RTL, give --rtl.\n",
                comparison.edited, kept);
    return file_write(RECORD, "", 0);
}
