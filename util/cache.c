/* An entry is one gzip file, whose checksum covers the texts, each with a NUL after it. */
#include "util/cache.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#include "util/fail.h"
#include "util/tools.h"

#define FILES_KIND "synth"

static torus_status entry_path(const char *kind, uint64_t key, char path[PATH_MAX])
{
    char folder[PATH_MAX];
    TRY(cache_folder(folder));
    return path_format(path, "%s/%s-%016" PRIx64 ".gz", folder, kind, key);
}

/* Give `file` to end_entry, even if this gives NULL. */
static gzFile begin_entry(const char *kind, uint64_t key, struct new_file *file)
{
    char path[PATH_MAX];
    *file = (struct new_file){0};
    if (entry_path(kind, key, path) != TORUS_OK || new_file_open(file, path) != TORUS_OK)
        return NULL;
    return gzdopen(dup(fileno(file->file)), "w1");
}

/* Frees `text`, which is NULL if it could not be made. */
static bool append(gzFile entry, char *text)
{
    bool is_written = entry && text && gzfwrite(text, strlen(text) + 1, 1, entry) == 1;
    free(text);
    return is_written;
}

static void end_entry(gzFile entry, struct new_file *file, bool is_whole)
{
    if (gzclose(entry) == Z_OK && is_whole)
        new_file_commit(file);
    new_file_abandon(file);
}

/* The caller frees it. NULL if there is none. */
static char *read_entry(const char *kind, uint64_t key, size_t *size)
{
    char path[PATH_MAX];
    char *texts = NULL;
    if (entry_path(kind, key, path) == TORUS_OK)
        file_read(path, TORUS_SYSTEM, &texts, size);
    return texts;
}

void cache_store(uint64_t key, const char *folder, const char *const *names)
{
    struct new_file file;
    gzFile entry = begin_entry(FILES_KIND, key, &file);
    char *text = NULL;
    while (*names && folder_read(folder, *names, &text, NULL) == TORUS_OK && append(entry, text))
        names++;
    end_entry(entry, &file, !*names);
}

bool cache_restore(uint64_t key, const char *folder, const char *const *names)
{
    size_t size = 0;
    char *texts = read_entry(FILES_KIND, key, &size);
    for (const char *text = texts; text && *names && text + strlen(text) < texts + size; names++) {
        if (folder_write(folder, *names, text, strlen(text)) != TORUS_OK)
            break;
        text += strlen(text) + 1;
    }
    free(texts);
    return !*names;
}

void cache_save_json(const char *kind, uint64_t key, const json_t *value)
{
    struct new_file file;
    gzFile entry = begin_entry(kind, key, &file);
    end_entry(entry, &file, append(entry, json_dumps(value, JSON_COMPACT)));
}

json_t *cache_load_json(const char *kind, uint64_t key)
{
    char *text = read_entry(kind, key, NULL);
    json_t *value = text ? json_loads(text, 0, NULL) : NULL;
    free(text);
    return value;
}
