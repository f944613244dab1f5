/* A netlist's gates as one graph, with the cells around them that hold state or assert. */
#ifndef TORUS_SYNTH_LANES_LOGIC_H
#define TORUS_SYNTH_LANES_LOGIC_H

#include "synth/circuit.h"
#include "synth/lanes/aig.h"
#include "util/json.h"

struct cell {
    const struct instance *instance;
    const char *name;
    json_t *json;
};

/* The leaves are the fixed slots, the input ports, the flip-flops and the RAMs' read data. The
 * flip-flops are those of `asynchronous`, those of `flip_flops`, and one for each of
 * `input_assertions`, which holds whether it failed before the edge. */
struct logic {
    struct circuit circuit;
    struct aig aig;
    literal *of_net;
    uint32_t first_flip_flop;
    const char *rtl_folder; /* for messages */

    /* Lists of struct cell */
    struct bytes asynchronous; /* flip-flops with such a set or reset */
    struct bytes flip_flops, memories;
    struct bytes input_assertions; /* they follow the inputs, with no flip-flop between */
    struct bytes assertions;
};

/* Refuses what cannot be simulated an edge at a time: a cell that is not known, a latch, a loop, or
 * a second clock. The logic points into `design`. Release it in any case. */
torus_status logic_read(json_t *design, const char *rtl_folder, struct logic *logic);
void logic_release(struct logic *logic);

/* What the set and the reset of one of `asynchronous` make of `value`. */
literal logic_set_or_reset(struct logic *logic, const struct cell *cell, literal value);

static inline json_t *cell_pin(const struct cell *cell, const char *pin)
{
    return json_object_get(json_object_get(cell->json, "connections"), pin);
}

static inline literal logic_at_pin(const struct logic *logic, const struct cell *cell,
                                   const char *pin, size_t bit)
{
    return logic->of_net[circuit_net(cell->instance, json_array_get(cell_pin(cell, pin), bit))];
}

/* The bits of a port of torus_node, or NULL. `direction` is "input" or "output". */
static inline json_t *logic_port(const struct logic *logic, const char *direction, const char *name)
{
    const json_t *ports = json_object_get(logic->circuit.instances[0].module, "ports");
    const json_t *port = json_object_get(ports, name);
    return is(port, "direction", direction) ? json_object_get(port, "bits") : NULL;
}

/* For a bit of torus_node itself. */
static inline literal logic_at_bit(const struct logic *logic, const json_t *bits, size_t bit)
{
    return logic->of_net[circuit_net(logic->circuit.instances, json_array_get(bits, bit))];
}

/* As the RTL has them: "torus_queue.sv:118", or empty; and "u_router.u_regs.errors_q[3]". */
struct origin {
    char line[256];
    char name[512];
};

struct origin cell_origin(const struct logic *logic, const struct cell *cell);
struct origin net_origin(const struct logic *logic, int net);

#endif
