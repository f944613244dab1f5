/* Files that go into a user's folder together or not at all, and replace nothing there. */
#ifndef TORUS_CLI_EXPORT_BUNDLE_H
#define TORUS_CLI_EXPORT_BUNDLE_H

#include "util/tools.h"

struct bundle_file {
    const char *name; /* relative to the folder */
    char *text;
    size_t size;
    bool missing; /* from the folder */
};

struct bundle {
    const char *folder;
    struct bundle_file *files;
    size_t count;
};

/* Keeps `name`, and a copy of `text`. It is bad input if the folder has something else under that
 * name, or if the bundle has. */
torus_status bundle_add(struct bundle *bundle, const char *name, const char *text, size_t size);

/* Writes the files that are missing, in order. After a failure it removes all that it has made. */
torus_status bundle_write(const struct bundle *bundle);
void bundle_release(struct bundle *bundle);

#endif
