/* An entry is one gzip file, whose checksum covers the texts, each with a NUL after it. */
#include "cache.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#include "fail.h"
#include "tools.h"

static torus_status entry_path(uint64_t key, char path[PATH_MAX])
{
    char folder[PATH_MAX];
    TRY(cache_folder(folder));
    return path_format(path, "%s/synth-%016" PRIx64 ".gz", folder, key);
}

static bool append(gzFile entry, const char *folder, const char *name)
{
    char *text = NULL;
    bool written = folder_read(folder, name, &text, NULL) == TORUS_OK &&
                   gzfwrite(text, strlen(text) + 1, 1, entry) == 1;
    free(text);
    return written;
}

void cache_store(uint64_t key, const char *folder, const char *const *names)
{
    char path[PATH_MAX];
    struct new_file file;
    if (entry_path(key, path) != TORUS_OK || new_file_open(&file, path) != TORUS_OK)
        return;
    gzFile entry = gzdopen(dup(fileno(file.file)), "w1");
    while (entry && *names && append(entry, folder, *names))
        names++;
    if (gzclose(entry) == Z_OK && !*names)
        new_file_commit(&file);
    new_file_abandon(&file);
}

bool cache_restore(uint64_t key, const char *folder, const char *const *names)
{
    char path[PATH_MAX];
    char *texts = NULL;
    size_t size = 0;
    if (entry_path(key, path) != TORUS_OK ||
        file_read(path, TORUS_SYSTEM, &texts, &size) != TORUS_OK)
        return false;
    for (const char *text = texts; *names && text + strlen(text) < texts + size; names++) {
        if (folder_write(folder, *names, text, strlen(text)) != TORUS_OK)
            break;
        text += strlen(text) + 1;
    }
    free(texts);
    return !*names;
}
