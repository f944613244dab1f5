/* One shift register both drives the inputs and observes the outputs. An iCE40 has a LUT in front
 * of each flip-flop whether it is used or not, so adding outputs to a stage costs no logic cell. */
#include "synth/wrapper.h"

#include <sys/param.h>

#include "synth/design.h"
#include "util/fail.h"
#include "util/json.h"

#define CLOCK "clk_i"

/* The fourth input of the LUT is the stage before. */
enum { OUTPUTS_PER_STAGE = 3 };

enum driver { NO_CELL, REGISTER, LOGIC };

struct use {
    bool is_read, is_observed;
    enum driver driver;
};

/* The lists name the pins that have logic, such as "link_data_i[3]". Each has a wire "pin.NAME". */
struct wrapper {
    FILE *file;
    struct use *uses; /* by net of the router */
    json_t *inputs, *outputs;
    json_int_t luts, flip_flops;
};

/* A constant is a string, and so comes out as net 0. */
static struct use *use_of(const struct wrapper *wrapper, const json_t *bit)
{
    return &wrapper->uses[json_integer_value(bit)];
}

static void find_uses(struct wrapper *wrapper, const json_t *cell, const struct cell_type *type)
{
    bool is_register = type->kind == CELL_FLIP_FLOP || type->block_rams > 0;
    FOR_EACH_PAIR (pin, bits, json_object_get(cell, "connections"))
        FOR_EACH_ELEMENT (bit, bits) {
            if (!is(json_object_get(cell, "port_directions"), pin, "output"))
                use_of(wrapper, bit)->is_read = true;
            else if (json_is_integer(bit))
                use_of(wrapper, bit)->driver = is_register ? REGISTER : LOGIC;
        }
}

static torus_status add_pin(json_t *list, const char *name, const char *ending)
{
    json_t *pin = json_sprintf("%s%s", name, ending);
    return json_array_append_new(list, pin) == 0 ? TORUS_OK : out_of_memory();
}

/* A path through the router's logic ends in a register at once, so that the LUT of a stage does not
 * lengthen it. */
static torus_status observe(struct wrapper *wrapper, const char *name, struct use *use)
{
    if (use->driver == NO_CELL || use->is_observed)
        return TORUS_OK;
    use->is_observed = true;
    if (use->driver == REGISTER)
        return add_pin(wrapper->outputs, name, "");
    fprintf(wrapper->file,
            "  wire \\pin.%s.q ;\n"
            "  SB_DFF \\%s$register (.C(" CLOCK "), .D(\\pin.%s ), .Q(\\pin.%s.q ));\n",
            name, name, name, name);
    wrapper->flip_flops++;
    return add_pin(wrapper->outputs, name, ".q");
}

static torus_status connect_port(struct wrapper *wrapper, const char *name, const json_t *port)
{
    const json_t *bits = json_object_get(port, "bits");
    for (size_t at = 0; at < json_array_size(bits); at++) {
        struct use *use = use_of(wrapper, json_array_get(bits, at));
        AUTO_FREE char *pin = NULL;
        if (asprintf(&pin, "%s[%zu]", name, at) < 0)
            return out_of_memory();
        fprintf(wrapper->file, "  wire \\pin.%s ;\n", pin);
        if (strcmp(name, CLOCK) == 0)
            fprintf(wrapper->file, "  assign \\pin.%s = " CLOCK ";\n", pin);
        else if (!is(port, "direction", "input"))
            TRY(observe(wrapper, pin, use));
        else if (use->is_read)
            TRY(add_pin(wrapper->inputs, pin, ""));
    }
    return TORUS_OK;
}

static void write_router(const json_t *ports, FILE *file)
{
    const char *lead = "\n  torus_node " WRAPPED_ROUTER " (";
    FOR_EACH_PAIR (name, port, ports) {
        fprintf(file, "%s\n    .\\%s ({", lead, name);
        for (size_t at = json_array_size(json_object_get(port, "bits")); at-- > 0;)
            fprintf(file, "\\pin.%s[%zu] %s", name, at, at > 0 ? ", " : "})");
        lead = ",";
    }
    fputs(");\n", file);
}

/* The exclusive or of the stage before and this stage's outputs. */
static void write_parity(struct wrapper *wrapper, size_t stage)
{
    FILE *file = wrapper->file;
    fprintf(file, "  SB_LUT4 #(.LUT_INIT(16'h6996)) \\wrapper$parity%zu (", stage);
    for (size_t at = 0; at < OUTPUTS_PER_STAGE; at++) {
        const json_t *pin = json_array_get(wrapper->outputs, stage * OUTPUTS_PER_STAGE + at);
        if (pin)
            fprintf(file, ".I%zu(\\pin.%s ), ", at, json_string_value(pin));
        else
            fprintf(file, ".I%zu(1'b0), ", at);
    }
    fprintf(file, ".I3(chain[%zu]), .O(parity[%zu]));\n", stage, stage);
    wrapper->luts++;
}

static void write_chain(struct wrapper *wrapper)
{
    FILE *file = wrapper->file;
    size_t parities = howmany(json_array_size(wrapper->outputs), OUTPUTS_PER_STAGE);
    size_t stages = MAX(json_array_size(wrapper->inputs), parities);
    fprintf(file, "\n  wire [%zu:0] chain, parity;\n", stages);
    fprintf(file, "  assign chain[0] = chain_i;\n  assign chain_o = chain[%zu];\n", stages);
    for (size_t at = 0; at < stages; at++) {
        const char *input = json_string_value(json_array_get(wrapper->inputs, at));
        if (at < parities)
            write_parity(wrapper, at);
        fprintf(file, "  SB_DFF \\%s$stage%zu (.C(" CLOCK "), .D(%s[%zu]), .Q(chain[%zu]));\n",
                input ? input : "wrapper", at, at < parities ? "parity" : "chain", at, at + 1);
        wrapper->flip_flops++;
        if (input)
            fprintf(file, "  assign \\pin.%s = chain[%zu];\n", input, at + 1);
    }
}

static torus_status write_module(const struct flow *flow, struct wrapper *wrapper,
                                 const json_t *ports, struct new_file *file)
{
    TRY(new_file_open_in(file, flow->folder, "wrapper.v"));
    wrapper->file = file->file;
    fputs("// A shift register that drives the router's inputs, and takes in its outputs.\n"
          "module wrapper (input " CLOCK ", input chain_i, output chain_o);\n",
          wrapper->file);
    FOR_EACH_PAIR (name, port, ports)
        TRY(connect_port(wrapper, name, port));
    write_router(ports, wrapper->file);
    write_chain(wrapper);
    fputs("endmodule\n", wrapper->file);
    return new_file_commit(file);
}

torus_status wrapper_write(const struct flow *flow, json_t *netlist, json_t *report)
{
    json_t *router = json_object_get(json_object_get(netlist, "modules"), "torus_node");
    json_auto_t *inputs = json_array();
    json_auto_t *outputs = json_array();
    struct wrapper wrapper = {.inputs = inputs, .outputs = outputs};
    ALLOCATE(wrapper.uses, design_count_nets(router));
    FOR_EACH_PAIR (name, cell, json_object_get(router, "cells"))
        find_uses(&wrapper, cell, cell_type_find(&flow->library, string(cell, "type")));
    struct new_file file = {0};
    torus_status status = write_module(flow, &wrapper, json_object_get(router, "ports"), &file);
    new_file_abandon(&file);
    free(wrapper.uses);
    TRY(status);
    json_t *cells = json_pack("{sI sI}", "luts", wrapper.luts, "flip_flops", wrapper.flip_flops);
    return json_object_set_new(report, "wrapper", cells) == 0 ? TORUS_OK : out_of_memory();
}
