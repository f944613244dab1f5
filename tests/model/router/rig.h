/* A model and its workload, set up from one line of settings. */
#ifndef TORUS_TESTS_MODEL_ROUTER_RIG_H
#define TORUS_TESTS_MODEL_ROUTER_RIG_H

#include "model/common/settings.h"
#include "model/router/model.h"
#include "tests/support/testing.h"

/* Message sizes that make one packet, for the rows of a trace. */
#define ONE_CHUNK "1"
#define EIGHT_CHUNKS "240"

enum { WITHOUT_PINS, WITH_PINS };

/* The inputs, and the first injection FIFO, as sources. */
enum { X_PLUS, X_MINUS, Y_PLUS, Y_MINUS, Z_PLUS, Z_MINUS, FIFO_0 };

struct rig {
    struct settings settings;
    struct workload *workload;
    struct model *model;
    const struct output_pins *pins; /* of the cycle before `next_cycle` */
    int64_t next_cycle;
    char text[512];
};

/* `trace` has rows of cycle,source,destination,bytes, or is NULL. The settings are formatted as by
 * printf, into "key=value key=value". */
struct rig *rig_new(bool with_pins, const char *trace, const char *settings, ...)
    __attribute__((format(printf, 3, 4)));
void rig_free(struct rig *rig);

/* Steps up to and including `cycle`, and gives a node's pins in it. */
const struct output_pins *rig_pins(struct rig *rig, int64_t cycle, int node);

/* model_explain for a start in `cycle`. */
const char *rig_explain(struct rig *rig, int64_t cycle, int node, int source, int vc);

/* Fails unless that is one line, which cites a rule and contains `part`. */
void expect_line(struct rig *rig, int64_t cycle, int node, int source, int vc, const char *part);

/* Steps on until a source starts a packet, or until a frame of `kind` begins at a port, and gives
 * that cycle. */
int64_t rig_next_start(struct rig *rig, int node, int source);
int64_t rig_next_frame(struct rig *rig, int node, int port, unsigned kind);

/* Runs a rig without pins until nothing moves any more, and tells whether its work is done. */
bool rig_drains(struct rig *rig);

#endif
