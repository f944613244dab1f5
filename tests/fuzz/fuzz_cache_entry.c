/* An entry of the cache of synthesis, plain or gzipped. */
#include <stdlib.h>

#include "tests/fuzz/harness.h"
#include "util/cache.h"

static uint64_t hash_of_files(const char *const *names)
{
    uint64_t hash = 0;
    for (; *names; names++) {
        char *text = NULL;
        size_t size = 0;
        CLAIM_OK(folder_read(".", *names, &text, &size));
        hash = hash_bytes(text, size, hash);
        free(text);
        remove(*names);
    }
    return hash;
}

void fuzz(char *text, size_t size)
{
    static const char *const names[] = {"first", "second", NULL};
    setenv("XDG_CACHE_HOME", ".", 1);
    CLAIM_OK(folder_make("torus"));
    CLAIM_OK(file_write("torus/synth-0000000000000001.gz", text, size));
    /* A tool's text never begins as a gzip file does. */
    if (!cache_restore(1, ".", names) || memchr(text, '\x1f', size))
        return;
    cache_store(2, ".", names);
    uint64_t restored = hash_of_files(names);
    CLAIM(cache_restore(2, ".", names) && hash_of_files(names) == restored);
}
