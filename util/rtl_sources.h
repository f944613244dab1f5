/* The RTL of a folder, read once, so that what is hashed is what is compiled. */
#ifndef TORUS_UTIL_RTL_SOURCES_H
#define TORUS_UTIL_RTL_SOURCES_H

#include "util/tools.h"

#define RTL_FILE_LIST "torus.f"

enum { MAX_RTL_FILES = 1024 };

struct rtl_file {
    char *name; /* relative to the folder; letters, digits and . _ - / only, so safe in a script */
    char *text;
    size_t size;
    bool listed; /* false for a header that is only there to be included */
};

struct rtl_sources {
    char folder[PATH_MAX];
    size_t count;
    struct rtl_file files[MAX_RTL_FILES];
    struct rtl_file list; /* names the listed files and nothing else, so that any tool reads it */
    uint64_t hash;        /* of the names and contents */
};

/* The files that the folder's file list names, in its order, then the .svh and .vh files of the
 * folder and of its cover/. An empty `folder` means the installed RTL. */
torus_status rtl_sources_read(const char *folder, struct rtl_sources **sources);
void rtl_sources_free(struct rtl_sources *sources);

/* NULL if there is no such file. */
const struct rtl_file *rtl_sources_find(const struct rtl_sources *sources, const char *name);

/* Writes the files and their list into `folder`, which is made if need be. */
torus_status rtl_sources_write(const struct rtl_sources *sources, const char *folder);

#endif
