/* A design of Yosys's JSON as one flat list of nets, each with a signature: a hash of its values
 * under the same random register contents, RAM outputs and input pins. Nets of two designs that
 * have the same signature compute the same thing, or each other's inverse. */
#ifndef TORUS_SYNTH_CIRCUIT_H
#define TORUS_SYNTH_CIRCUIT_H

#include <jansson.h>

#include "synth/cells.h"
#include "torus/torus.h"

enum { NO_INSTANCE = -1 };

#define CONSTANT_SIGNATURE UINT64_C(0)

/* The top, or a cell that is a module or a RAM. A parent comes before its children. */
struct instance {
    char *path; /* "u_router.g_input[0].u_input"; empty for the top */
    const char *type;
    json_t *module; /* NULL for a black box */
    int parent;
    int first_net;
};

struct net {
    uint64_t truth;
    uint64_t seed; /* if not 0, the net's one input is random */
    uint64_t signature;
    int inputs[MAX_GATE_INPUTS];
    int input_count;
    int instance;     /* of its gate or flip-flop; else NO_INSTANCE */
    int named_in;     /* the instance in which it is `name`[`bit`] */
    int bit;          /* -1 for a single wire */
    const char *name; /* or NULL */
};

struct circuit {
    struct instance *instances;
    struct net *nets;
    int *order; /* of the nets, each after its inputs */
    int instance_count, net_count;
};

/* The circuit points into `design`, which has no design_fault. Release it in any case. */
torus_status circuit_read(json_t *design, const struct library *library, json_t *rams,
                          struct circuit *circuit);
void circuit_release(struct circuit *circuit);

/* The net of one element of a connection in that instance. */
int circuit_net(const struct instance *instance, const json_t *bit);

/* Fills in the signatures. */
torus_status circuit_sign(struct circuit *circuit);

#endif
