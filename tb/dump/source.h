/* A dump's text: a VCD file, plain or gzipped, or an FST file through GTKWave's fst2vcd. */
#ifndef TORUS_TB_DUMP_SOURCE_H
#define TORUS_TB_DUMP_SOURCE_H

#include <zlib.h>

#include "util/tools.h"

struct source {
    const char *path;
    gzFile file;
    bool breaks_off; /* its compressed data does */

    /* For FST */
    pid_t converter;
    char folder[PATH_MAX];
};

/* Close it even if this fails. */
torus_status source_open(struct source *source, const char *path);
void source_close(struct source *source);

/* `*count` is 0 only at the end. */
torus_status source_read(struct source *source, char *bytes, unsigned room, size_t *count);

#endif
