#include "cli/export/bundle.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "util/bytes.h"
#include "util/fail.h"

/* A link that leads nowhere is the user's too. */
static bool exists(const char *path)
{
    return lstat(path, &(struct stat){0}) == 0;
}

static torus_status refuse_unless_same(const char *path, const struct bundle_file *file)
{
    struct stat found;
    bool same =
        stat(path, &found) == 0 && S_ISREG(found.st_mode) && (size_t)found.st_size == file->size;
    if (same) {
        char *text = NULL;
        size_t size = 0;
        TRY(file_read(path, TORUS_BAD_INPUT, &text, &size));
        same = size == file->size && memcmp(text, file->text, size) == 0;
        free(text);
    }
    if (same)
        return TORUS_OK;
    return failure(
        TORUS_BAD_INPUT,
        "%s differs from the file that export would put there\n"
        "  It was edited, or comes from other RTL or another version of torus or Yosys.\n"
        "  Nothing was written. Export into a new folder, or move this file away.",
        path);
}

torus_status bundle_add(struct bundle *bundle, const char *name, const char *text, size_t size)
{
    for (size_t i = 0; i < bundle->count; i++)
        if (strcmp(bundle->files[i].name, name) == 0)
            return failure(TORUS_BAD_INPUT,
                           "the RTL has a file %s, and export writes one of that name\n"
                           "  Rename it, or take it off the file list.",
                           name);
    char path[PATH_MAX];
    TRY(path_format(path, "%s/%s", bundle->folder, name));
    struct bundle_file *grown = reallocarray(bundle->files, bundle->count + 1, sizeof *grown);
    if (!grown)
        return out_of_memory();
    bundle->files = grown;
    struct bundle_file *file = &grown[bundle->count++];
    *file = (struct bundle_file){name, malloc(size + 1), size, !exists(path)};
    if (!file->text)
        return out_of_memory();
    memcpy(file->text, text, size);
    return file->missing ? TORUS_OK : refuse_unless_same(path, file);
}

/* Writes the file, and its folders if need be. Each is added to `made` first, with a NUL. */
static torus_status write_file(const char *folder, const struct bundle_file *file,
                               struct bytes *made)
{
    char path[PATH_MAX];
    TRY(path_format(path, "%s/%s", folder, file->name));
    for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        if (!exists(path))
            bytes_add(made, path, strlen(path) + 1);
        TRY(folder_make(path));
    }
    bytes_add(made, path, strlen(path) + 1);
    return file_write(path, file->text, file->size);
}

/* The last first, so that a folder is empty when its turn comes. */
static void remove_paths(const char *paths, size_t size)
{
    while (size > 0) {
        const char *before = memrchr(paths, '\0', size - 1);
        size = before ? (size_t)(before + 1 - paths) : 0;
        remove(paths + size);
    }
}

torus_status bundle_write(const struct bundle *bundle)
{
    struct bytes made = {0};
    torus_status status = TORUS_OK;
    for (size_t i = 0; i < bundle->count && status == TORUS_OK; i++)
        if (bundle->files[i].missing)
            status = write_file(bundle->folder, &bundle->files[i], &made);
    if (status != TORUS_OK)
        remove_paths((const char *)made.data, made.size);
    bytes_release(&made);
    return status;
}

void bundle_release(struct bundle *bundle)
{
    for (size_t i = 0; i < bundle->count; i++)
        free(bundle->files[i].text);
    free(bundle->files);
}
