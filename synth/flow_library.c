/* The cell library's part of the work folder. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "synth/flow.h"
#include "synth/liberty.h"
#include "util/fail.h"

static torus_status read_file(const struct synth_settings *settings, int index,
                              struct liberty *file, uint64_t *hash)
{
    bool own = settings->liberty.count > 0;
    const char *path = flow_liberty(settings, index);
    char *text = NULL;
    torus_status status = file_read(path, own ? TORUS_BAD_INPUT : TORUS_SYSTEM, &text, NULL);
    if (status != TORUS_OK)
        return failure(
            status, "%s\n  %s", torus_last_error(),
            own ? "Give --liberty a whole Liberty file of standard cells, plain or gzipped."
                : "On Debian: sudo apt-get install qflow-tech-osu018\n"
                  "  Or give --liberty FILE, or --target generic.");
    *hash += hash_bytes(text, strlen(text), 0);
    return liberty_parse(path, text, file);
}

/* ABC takes the load in femtofarads, whatever the library's unit. */
static torus_status put_constraints(struct flow *flow)
{
    const char *buffer = library_smallest(&flow->library, 1, TRUTH_A)->name;
    char text[2 * CELL_NAME_BYTES];
    snprintf(text, sizeof text, "set_driving_cell %.*s\nset_load 0.02\n",
             (int)strspn(buffer, PLAIN_CHARACTERS), buffer);
    return flow_put(flow, "abc.constr", text);
}

static torus_status link_library(const struct flow *flow)
{
    char path[PATH_MAX];
    TRY(path_format(path, "%s/" LINKS, flow->folder));
    TRY(folder_make(path));
    TRY(path_format(path, "%s/" LINKS "/%s.lib", flow->folder, flow->merged_hash));
    if (symlink("../cells.lib", path) != 0)
        return failure(TORUS_SYSTEM, "cannot make the link %s: %m\n  Run torus in another folder.",
                       path);
    return TORUS_OK;
}

static torus_status put_merged(struct flow *flow, const struct liberty *files, int count)
{
    AUTO_FREE char *text = NULL;
    size_t size = 0;
    FILE *merged = open_memstream(&text, &size);
    if (!merged)
        return out_of_memory();
    liberty_write_merged(files, count, merged);
    if (fclose(merged) != 0)
        return out_of_memory();
    snprintf(flow->merged_hash, sizeof flow->merged_hash, "%016" PRIx64, hash_bytes(text, size, 0));
    return flow_put(flow, "cells.lib", text);
}

static int library_name_order(const void *left, const void *right)
{
    return strcmp(((const struct liberty *)left)->library->value,
                  ((const struct liberty *)right)->library->value);
}

/* ABC's result depends on the order of the cells, and should not on that of the flags. */
static torus_status put_files(struct flow *flow, struct liberty *files, int count)
{
    uint64_t hash = 0;
    for (int at = 0; at < count; at++)
        TRY(read_file(flow->settings, at, &files[at], &hash));
    snprintf(flow->library_hash, sizeof flow->library_hash, "%016" PRIx64, hash);
    qsort(files, (size_t)count, sizeof *files, library_name_order);
    TRY(liberty_read_cells(files, count, &flow->library));
    return put_merged(flow, files, count);
}

torus_status flow_put_library(struct flow *flow)
{
    int count = flow_liberty_count(flow->settings);
    struct liberty *files = calloc((size_t)count, sizeof *files);
    if (!files)
        return out_of_memory();
    torus_status status = put_files(flow, files, count);
    for (int at = 0; at < count; at++)
        liberty_release(&files[at]);
    free(files);
    TRY(status);
    TRY(link_library(flow));
    return put_constraints(flow);
}
