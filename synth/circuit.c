#include "synth/circuit.h"

#include "synth/design.h"
#include "util/fail.h"
#include "util/json.h"
#include "util/tools.h"

struct reader {
    json_t *modules;
    const struct library *library;
    json_t *rams;
    struct circuit *circuit;
    size_t net_room, instance_room;
};

int circuit_net(const struct instance *instance, const json_t *bit)
{
    if (json_is_integer(bit))
        return instance->first_net + (int)json_integer_value(bit);
    return json_is_string(bit) && *json_string_value(bit) == '1' ? NET_ONE : NET_ZERO;
}

/* Gives the array with room for `needed` elements, or NULL. */
static void *make_room(void *array, size_t *room, int needed, size_t element_bytes)
{
    if ((size_t)needed <= *room)
        return array;
    *room = 2 * (size_t)needed;
    return reallocarray(array, *room, element_bytes);
}

static torus_status add_instance(struct reader *reader, int parent, const char *name,
                                 const char *type)
{
    struct circuit *circuit = reader->circuit;
    for (int above = parent; above != NO_INSTANCE; above = circuit->instances[above].parent)
        if (strcmp(circuit->instances[above].type, type) == 0)
            return failure(TORUS_BAD_INPUT,
                           "the module %s contains itself\n  End the recursion with a parameter.",
                           type);
    struct instance instance = {.type = type,
                                .module = json_object_get(reader->modules, type),
                                .parent = parent,
                                .first_net = circuit->net_count};
    int net_count = circuit->net_count + (int)design_count_nets(instance.module);
    struct net *nets = make_room(circuit->nets, &reader->net_room, net_count, sizeof *nets);
    if (!nets)
        return out_of_memory();
    circuit->nets = nets;
    while (circuit->net_count < net_count)
        nets[circuit->net_count++] = (struct net){.instance = NO_INSTANCE};

    struct instance *instances = make_room(circuit->instances, &reader->instance_room,
                                           circuit->instance_count + 1, sizeof *instances);
    if (!instances)
        return out_of_memory();
    circuit->instances = instances;
    const char *above = parent == NO_INSTANCE ? "" : instances[parent].path;
    if (asprintf(&instance.path, "%s%s%s", above, *above ? "." : "", name) < 0)
        return out_of_memory();
    instances[circuit->instance_count++] = instance;
    return TORUS_OK;
}

static void drive(struct circuit *circuit, int net, struct net driver)
{
    if (net > NET_ONE)
        circuit->nets[net] = driver;
}

static void connect_ports(struct circuit *circuit, const struct instance *child, json_t *cell)
{
    const struct instance *parent = &circuit->instances[child->parent];
    FOR_EACH_PAIR (name, port, json_object_get(child->module, "ports")) {
        bool is_input = is(port, "direction", "input");
        const json_t *outside = json_object_get(json_object_get(cell, "connections"), name);
        for (size_t at = 0; at < json_array_size(outside); at++) {
            int outer = circuit_net(parent, json_array_get(outside, at));
            int inner = circuit_net(child, json_array_get(json_object_get(port, "bits"), at));
            drive(circuit, is_input ? inner : outer,
                  (struct net){.truth = TRUTH_A,
                               .inputs = {is_input ? outer : inner},
                               .input_count = 1,
                               .instance = NO_INSTANCE});
        }
    }
}

/* From the name that the cell has once the design is flat, so the same in both designs. */
static uint64_t seed_of(const struct instance *instance, const char *cell)
{
    char name[PATH_MAX];
    snprintf(name, sizeof name, "%s%s%s", instance->path, *instance->path ? "." : "", cell);
    return hash_bytes(name, strlen(name), 0) | 1;
}

static void drive_randomly(struct circuit *circuit, const struct instance *instance,
                           const json_t *bits, const char *port, uint64_t seed, int owner)
{
    for (size_t at = 0; at < json_array_size(bits); at++)
        drive(circuit, circuit_net(instance, json_array_get(bits, at)),
              (struct net){.truth = TRUTH_A,
                           .seed = hash_bytes(port, strlen(port), seed + at) | 1,
                           .instance = owner});
}

static int pin_net(const struct instance *instance, const json_t *cell, const char *pin)
{
    const json_t *bits = json_object_get(json_object_get(cell, "connections"), pin);
    return circuit_net(instance, json_array_get(bits, 0));
}

static void add_block(struct circuit *circuit, int owner, const char *name, json_t *cell)
{
    const struct instance *instance = &circuit->instances[owner];
    FOR_EACH_PAIR (pin, bits, json_object_get(cell, "connections"))
        if (is(json_object_get(cell, "port_directions"), pin, "output"))
            drive_randomly(circuit, instance, bits, pin, seed_of(instance, name), owner);
}

static void add_lut(struct circuit *circuit, int owner, json_t *cell)
{
    const struct instance *instance = &circuit->instances[owner];
    const json_t *parameters = json_object_get(cell, "parameters");
    const char *table = string(parameters, is(cell, "type", "SB_LUT4") ? "LUT_INIT" : "INIT");
    struct net lut = {.truth = strtoull(table, NULL, 2), .instance = owner};
    int output = NET_ZERO;
    FOR_EACH_PAIR (pin, bits, json_object_get(cell, "connections")) {
        if (is(json_object_get(cell, "port_directions"), pin, "output"))
            output = pin_net(instance, cell, pin);
        else if (lut.input_count < MAX_GATE_INPUTS)
            lut.inputs[lut.input_count++] = pin_net(instance, cell, pin);
    }
    drive(circuit, output, lut);
}

static void add_gate(struct circuit *circuit, int owner, const char *name, const json_t *cell,
                     const struct cell_type *type)
{
    const struct instance *instance = &circuit->instances[owner];
    struct net gate = {.instance = owner};
    if (type->kind == CELL_FLIP_FLOP)
        gate.seed = seed_of(instance, name);
    else
        gate.input_count = cell_type_inputs(type);
    for (int at = 0; at < gate.input_count; at++)
        gate.inputs[at] = pin_net(instance, cell, type->inputs[at]);
    for (int at = 0; at < MAX_GATE_OUTPUTS && type->outputs[at].pin[0]; at++) {
        gate.truth = type->outputs[at].truth;
        drive(circuit, pin_net(instance, cell, type->outputs[at].pin), gate);
    }
}

static torus_status add_cell(struct reader *reader, int owner, const char *name, json_t *cell)
{
    struct circuit *circuit = reader->circuit;
    const char *type_name = string(cell, "type");
    bool is_module = json_object_get(reader->modules, type_name);
    if (is_module || json_object_get(reader->rams, type_name))
        TRY(add_instance(reader, owner, name, type_name));
    if (is_module) {
        connect_ports(circuit, &circuit->instances[circuit->instance_count - 1], cell);
        return TORUS_OK;
    }
    const struct cell_type *type = cell_type_find(reader->library, type_name);
    if (type->kind == CELL_BLOCK || type->kind == CELL_UNKNOWN)
        add_block(circuit, owner, name, cell);
    else if (type->kind == CELL_LUT)
        add_lut(circuit, owner, cell);
    else
        add_gate(circuit, owner, name, cell, type);
    return TORUS_OK;
}

/* Yosys's own names, those of a function's variables too, have a $. */
static void name_nets(struct circuit *circuit, int index)
{
    const struct instance *instance = &circuit->instances[index];
    FOR_EACH_PAIR (name, wire, json_object_get(instance->module, "netnames")) {
        const json_t *bits = json_object_get(wire, "bits");
        size_t first = (size_t)json_integer_value(json_object_get(wire, "offset"));
        for (size_t at = 0; at < json_array_size(bits) && !strchr(name, '$'); at++) {
            struct net *net = &circuit->nets[circuit_net(instance, json_array_get(bits, at))];
            if (net->name)
                continue;
            net->name = name;
            net->named_in = index;
            net->bit = json_array_size(bits) > 1 ? (int)(first + at) : -1;
        }
    }
}

enum mark { UNSEEN, OPEN, PLACED };

/* Depth first. A net waits on the stack until its inputs are placed. */
static void put_in_order(struct circuit *circuit, int *stack, uint8_t *marks)
{
    int placed = 0;
    for (int root = 0; root < circuit->net_count; root++) {
        int depth = 0;
        if (marks[root] == UNSEEN)
            stack[depth++] = root;
        while (depth > 0) {
            int top = stack[depth - 1];
            const struct net *net = &circuit->nets[top];
            marks[top] = OPEN;
            int at = 0;
            while (at < net->input_count && marks[net->inputs[at]] != UNSEEN)
                at++;
            if (at < net->input_count) {
                stack[depth++] = net->inputs[at];
                continue;
            }
            marks[top] = PLACED;
            circuit->order[placed++] = top;
            depth--;
        }
    }
}

static torus_status order_nets(struct circuit *circuit)
{
    size_t count = (size_t)circuit->net_count;
    circuit->order = calloc(count, sizeof *circuit->order);
    int *stack = calloc(count, sizeof *stack);
    uint8_t *marks = calloc(count, sizeof *marks);
    bool has_memory = circuit->order && stack && marks;
    if (has_memory)
        put_in_order(circuit, stack, marks);
    free(stack);
    free(marks);
    return has_memory ? TORUS_OK : out_of_memory();
}

torus_status circuit_read(json_t *design, const struct library *library, json_t *rams,
                          struct circuit *circuit)
{
    *circuit = (struct circuit){0};
    struct reader reader = {json_object_get(design, "modules"), library, rams, circuit, 0, 0};
    TRY(add_instance(&reader, NO_INSTANCE, "", "torus_node"));
    circuit->nets[NET_ONE].truth = UINT64_MAX;
    FOR_EACH_PAIR (name, member, json_object_get(circuit->instances[0].module, "ports")) {
        if (is(member, "direction", "input"))
            drive_randomly(circuit, circuit->instances, json_object_get(member, "bits"), name, 0,
                           NO_INSTANCE);
    }
    for (int at = 0; at < circuit->instance_count; at++) {
        json_t *cells = json_object_get(circuit->instances[at].module, "cells");
        FOR_EACH_PAIR (name, cell, cells)
            TRY(add_cell(&reader, at, name, cell));
    }
    for (int at = 0; at < circuit->instance_count; at++)
        name_nets(circuit, at);
    return order_nets(circuit);
}

void circuit_release(struct circuit *circuit)
{
    for (int at = 0; at < circuit->instance_count; at++)
        free(circuit->instances[at].path);
    free(circuit->instances);
    free(circuit->nets);
    free(circuit->order);
}
