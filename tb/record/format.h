/* What writing and reading a recording agree on. docs/guide/recordings.md defines the format, and
 * every later release has to read it. */
#ifndef TORUS_TB_RECORD_FORMAT_H
#define TORUS_TB_RECORD_FORMAT_H

#include "model/settings/table.h"
#include "tb/record/signals.h"

#define RECORDING_MAGIC "TORUSREC"

enum {
    RECORDING_MAGIC_BYTES = sizeof RECORDING_MAGIC - 1,
    RECORDING_VERSION = 2,
    MARK_FRAME = 'F',
    MARK_END = 'E',
    RECORDED_PARAMETERS = 19,
    FORMAT_1_PARAMETERS = 13, /* the first of them; its routers had the defaults of the others */
    RECORDED_PORTS = 13
};

/* The settings that a recording has, in its order. The table of settings may change its own. */
const struct setting *recorded_parameter(int index);

/* One node's part of a frame: these ports, one after the other. */
struct node_layout {
    struct pin_port ports[RECORDED_PORTS];
    size_t bytes; /* at most sizeof(struct output_pins) */
};

/* The same steps write and read a header. A number that is read must be within its limits, and a
 * name must be the one that is given. */
struct header_io {
    torus_status (*number)(void *file, int least, int most, int *number);
    torus_status (*name)(void *file, const char *name);
    void *file;
};

/* The ports follow the network. Listing them also gives their layout. */
torus_status header_network(struct header_io io, int version, struct geometry *geometry,
                            struct hardware *hardware);
torus_status header_ports(struct header_io io, const struct hardware *hardware,
                          struct node_layout *layout);

void layout_pack(const struct node_layout *layout, const struct output_pins *pins, uint8_t *bytes);
struct output_pins layout_unpack(const struct node_layout *layout, const uint8_t *bytes);

#endif
