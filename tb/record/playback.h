/* Reads a recording from start to end, one node at a time. Every fault in it is bad input. */
#ifndef TORUS_TB_RECORD_PLAYBACK_H
#define TORUS_TB_RECORD_PLAYBACK_H

#include <zstd.h>

#include "tb/record/format.h"
#include "torus/torus.h"

enum { PLAYBACK_INPUT_BYTES = 16384 };

struct playback {
    const char *path;
    struct geometry geometry;
    struct hardware hardware;
    struct node_layout layout;
    char *settings;
    int64_t cycles; /* frames begun */
    bool ended;     /* the end mark and the checksum were read, and are right */

    FILE *file;
    ZSTD_DCtx *zstd;
    bool checksum_passed;
    ZSTD_inBuffer input;
    uint8_t compressed[PLAYBACK_INPUT_BYTES];
};

/* Reads the header. `path` must outlive the playback, which needs closing even after a failure. */
torus_status playback_open(struct playback *playback, const char *path);
void playback_close(struct playback *playback);

/* Begins the next frame, or sets `ended`. */
torus_status playback_next_frame(struct playback *playback);

/* Gives layout.bytes bytes. Call it for every node of a frame. */
torus_status playback_next_node(struct playback *playback, uint8_t *bytes);

#endif
