/* An entry is one gzip file, whose checksum covers all of it. Each file in it follows its size. */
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

/* Frees `bytes`. */
static bool append_file(gzFile entry, char *bytes, size_t size)
{
    bool is_written = entry && gzfwrite(&size, sizeof size, 1, entry) == 1 &&
                      gzfwrite(bytes, 1, size, entry) == size;
    free(bytes);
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
    char *bytes = NULL;
    size_t size = 0;
    while (*names && folder_read(folder, *names, &bytes, &size) == TORUS_OK &&
           append_file(entry, bytes, size))
        names++;
    end_entry(entry, &file, !*names);
}

bool cache_restore(uint64_t key, const char *folder, const char *const *names)
{
    size_t left = 0;
    char *entry = read_entry(FILES_KIND, key, &left);
    size_t size;
    for (const char *next = entry; next && *names && left >= sizeof size; names++) {
        memcpy(&size, next, sizeof size);
        if (size > left - sizeof size ||
            folder_write(folder, *names, next + sizeof size, size) != TORUS_OK)
            break;
        next += sizeof size + size;
        left -= sizeof size + size;
    }
    free(entry);
    return !*names;
}

void cache_save_json(const char *kind, uint64_t key, const json_t *value)
{
    struct new_file file;
    gzFile entry = begin_entry(kind, key, &file);
    char *text = json_dumps(value, JSON_COMPACT);
    end_entry(entry, &file, entry && text && gzputs(entry, text) > 0);
    free(text);
}

json_t *cache_load_json(const char *kind, uint64_t key)
{
    char *text = read_entry(kind, key, NULL);
    json_t *value = text ? json_loads(text, 0, NULL) : NULL;
    free(text);
    return value;
}
