/* Where nodes are and how they are wired. Node id = x + X * (y + Y * z). */
#ifndef TORUS_COMMON_GEOMETRY_H
#define TORUS_COMMON_GEOMETRY_H

#include "model/common/hardware.h"
#include "util/text.h"

enum { NO_NODE = -1, MAX_AXIS_NODES = 256 };

struct geometry {
    int size[DIMENSIONS];
    bool mesh[DIMENSIONS];
};

struct place {
    int at[DIMENSIONS];
};

/* Which way round a ring packets go: as the hardware sets the hints, or as software does. */
enum hint_mode { HINTS_AUTO, HINTS_PLUS, HINTS_MINUS };

int geometry_nodes(const struct geometry *geometry);
struct place geometry_place(const struct geometry *geometry, int node);
int geometry_node(const struct geometry *geometry, struct place place);

/* NO_NODE at the edge of a mesh and on an axis of size 1 (SPEC L1). */
int geometry_neighbor(const struct geometry *geometry, int node, int port);

/* The most hops that hardware hints go in the plus direction of a ring from `from` (SPEC H2). */
int geometry_plus_reach(const struct geometry *geometry, struct place from, int dimension);

/* The ports that a packet travels out of, port p in bit p. Worked out from distances, where a
 * router uses its cut-off registers. A mesh axis has one way only, whatever the mode. */
unsigned geometry_hints(const struct geometry *geometry, struct place from, struct place to,
                        enum hint_mode mode);

/* Links crossed from `from` to `to`'s coordinate, always leaving by `port`. */
int geometry_hops(const struct geometry *geometry, struct place from, struct place to, int port);

/* Dimension d in bit d. Here and below, a mesh axis counts as twice its length (SPEC G1). */
unsigned geometry_longer_dimensions(const struct geometry *geometry, int dimension);

/* Longer dimensions come first on the bubble VCs (SPEC G1). */
bool geometry_comes_before(const struct geometry *geometry, int dimension, int other);

/* The port of the first dimension among `hints`, which are not zero (SPEC R4). */
int geometry_escape_port(const struct geometry *geometry, unsigned hints);

const char *port_name(int port);                                    /* "X+" */
struct label hints_label(unsigned hints);                           /* "X+ Y-", or "none" */
struct label place_label(struct place place);                       /* "(2,0,3)" */
struct label node_label(const struct geometry *geometry, int node); /* "(2,0,3)" */
struct label geometry_label(const struct geometry *geometry);       /* "8x8x4m" */
struct label source_label(unsigned source); /* "input X+", "injection FIFO 0" */
struct label target_label(unsigned target); /* "port X+", "reception FIFO 0" */
struct label vc_label(int vc);              /* "VC 2 (escape)" */

#endif
