#include "synth/lanes/logic.h"

#include "synth/design.h"
#include "synth/lanes/memory.h"
#include "tb/lanes/program.h"
#include "util/fail.h"
#include "util/text.h"

#define CLOCK_PORT "clk_i"
#define ONE_CLOCK "Clock all state on the rising edge of " CLOCK_PORT ", and use enables."

#define ASYNCHRONOUS "$_DFFSR_PPP_"

/* Its output follows its set and its reset at once, so it is ordered as a gate is. Its stored bit
 * is a third input, which has no net. */
static struct cell_type asynchronous_type = {.name = ASYNCHRONOUS,
                                             .kind = CELL_GATE,
                                             .inputs = {"S", "R"},
                                             .outputs = {{"Q", (TRUTH_C | TRUTH_A) & ~TRUTH_B}}};

literal logic_set_or_reset(struct logic *logic, const struct cell *cell, literal value)
{
    literal inputs[] = {logic_at_pin(logic, cell, "S", 0), logic_at_pin(logic, cell, "R", 0),
                        value};
    return aig_gate(&logic->aig, asynchronous_type.outputs[0].truth, inputs, 3);
}

static torus_status refuse(const struct logic *logic, struct origin origin, const char *fault,
                           const char *remedy)
{
    return failure(TORUS_BAD_INPUT,
                   "%s%s%s: %s %s, which --netlist on cannot simulate\n"
                   "  %s Or use --netlist off.",
                   logic->rtl_folder, origin.line[0] ? "/" : "", origin.line,
                   origin.name[0] ? origin.name : "a cell", fault, remedy);
}

static int marked_input(const struct net *net, const bool *marks)
{
    for (int at = 0; at < net->input_count; at++)
        if (marks[net->inputs[at]])
            return net->inputs[at];
    return NET_ZERO;
}

/* By net. The caller frees it. */
static bool *mark_inputs_cone(const struct circuit *circuit)
{
    bool *marks = NEW_ARRAY(bool, circuit->net_count);
    for (const int *at = circuit->order; at < circuit->order + circuit->net_count; at++) {
        const struct net *net = &circuit->nets[*at];
        marks[*at] = net->seed ? net->instance == NO_INSTANCE : marked_input(net, marks);
    }
    return marks;
}

static int pin_net(const struct cell *cell, const char *pin)
{
    return circuit_net(cell->instance, json_array_get(cell_pin(cell, pin), 0));
}

static torus_status sort_cell(struct logic *logic, struct cell cell, const char *type,
                              const bool *follows_input)
{
    if (strcmp(type, "$_DFF_P_") == 0)
        NEW_ITEM(struct cell, logic->flip_flops) = cell;
    else if (strcmp(type, ASYNCHRONOUS) == 0)
        NEW_ITEM(struct cell, logic->asynchronous) = cell;
    else if (strcmp(type, "$mem_v2") == 0)
        NEW_ITEM(struct cell, logic->memories) = cell;
    else if (strcmp(type, "$assert") == 0 &&
             (follows_input[pin_net(&cell, "A")] || follows_input[pin_net(&cell, "EN")]))
        NEW_ITEM(struct cell, logic->input_assertions) = cell;
    else if (strcmp(type, "$assert") == 0)
        NEW_ITEM(struct cell, logic->assertions) = cell;
    else if (strcmp(type, "$_DFF_N_") == 0 || strcmp(type, "$_DFFSR_NPP_") == 0)
        return refuse(logic, cell_origin(logic, &cell), "has a second clock", ONE_CLOCK);
    else if (strcasestr(type, "latch") || strcmp(type, "$_FF_") == 0)
        return refuse(logic, cell_origin(logic, &cell), "is a latch", ONE_CLOCK);
    else if (strcmp(type, "$_TBUF_") == 0)
        return refuse(logic, cell_origin(logic, &cell), "is a tri-state buffer",
                      "Use a multiplexer.");
    else if (cell_type_find(&(struct library){0}, type)->kind != CELL_GATE)
        return refuse(logic, cell_origin(logic, &cell), phrase_of("has the type %s", type).text,
                      "Use only gates and flip-flops.");
    return TORUS_OK;
}

static torus_status sort_cells(struct logic *logic, const json_t *modules,
                               const bool *follows_input)
{
    for (int at = 0; at < logic->circuit.instance_count; at++) {
        struct cell cell = {.instance = &logic->circuit.instances[at]};
        json_object_foreach(json_object_get(cell.instance->module, "cells"), cell.name, cell.json)
        {
            const char *type = json_string_value(json_object_get(cell.json, "type"));
            const json_t *module = json_object_get(modules, type);
            if (!module || json_object_get(json_object_get(module, "attributes"), "blackbox"))
                TRY(sort_cell(logic, cell, type, follows_input));
        }
    }
    return TORUS_OK;
}

static void add_leaves(struct logic *logic, const struct instance *instance, const json_t *bits)
{
    for (size_t at = 0; at < json_array_size(bits); at++) {
        literal leaf = aig_add_leaf(&logic->aig);
        int net = circuit_net(instance, json_array_get(bits, at));
        if (net >= FIRST_NET)
            logic->of_net[net] = leaf;
    }
}

static torus_status add_all_leaves(struct logic *logic)
{
    const struct instance *top = logic->circuit.instances;
    if (json_array_size(logic_port(logic, "input", CLOCK_PORT)) != 1)
        return failure(TORUS_BAD_INPUT,
                       "%s: torus_node has no input " CLOCK_PORT "\n"
                       "  Keep the names and widths of all its ports.",
                       logic->rtl_folder);
    while (logic->aig.leaves < SLOT_CLOCK)
        aig_add_leaf(&logic->aig);
    add_leaves(logic, top, logic_port(logic, "input", CLOCK_PORT));
    FOR_EACH_PAIR (name, port, json_object_get(top->module, "ports")) {
        if (strcmp(name, CLOCK_PORT) != 0)
            add_leaves(logic, top, logic_port(logic, "input", name));
    }
    logic->first_flip_flop = logic->aig.leaves;
    FOR_EACH (const struct cell, cell, logic->asynchronous)
        add_leaves(logic, cell->instance, cell_pin(cell, "Q"));
    FOR_EACH (const struct cell, cell, logic->flip_flops)
        add_leaves(logic, cell->instance, cell_pin(cell, "Q"));
    FOR_EACH (const struct cell, cell, logic->input_assertions)
        aig_add_leaf(&logic->aig);
    FOR_EACH (const struct cell, cell, logic->memories)
        add_leaves(logic, cell->instance, cell_pin(cell, "RD_DATA"));
    return TORUS_OK;
}

/* `start` is on a loop. Follows it to a net that the RTL has a name for. */
static torus_status refuse_loop(const struct logic *logic, int start)
{
    const struct circuit *circuit = &logic->circuit;
    bool *depends = NEW_ARRAY(bool, circuit->net_count);
    depends[start] = true;
    for (const int *net = circuit->order; *net != start; net++)
        depends[*net] = marked_input(&circuit->nets[*net], depends);
    int net = start;
    for (int steps = 0; steps < circuit->net_count && !net_origin(logic, net).line[0]; steps++)
        net = marked_input(&circuit->nets[net], depends);
    free(depends);
    return refuse(logic, net_origin(logic, net), "is on a combinational loop",
                  "Break the loop with a register.");
}

static torus_status add_gates(struct logic *logic)
{
    const struct circuit *circuit = &logic->circuit;
    bool *is_pending = NEW_ARRAY(bool, circuit->net_count);
    memset(is_pending, true, (size_t)circuit->net_count);
    int looped = NET_ZERO;
    for (int at = 0; at < circuit->net_count && !looped; at++) {
        const struct net *net = &circuit->nets[circuit->order[at]];
        literal *value = &logic->of_net[circuit->order[at]];
        literal inputs[MAX_GATE_INPUTS];
        int count = 0;
        for (; count < net->input_count; count++)
            inputs[count] = logic->of_net[net->inputs[count]];
        if (*value) /* the leaf that it stores */
            inputs[count++] = *value;
        looped = marked_input(net, is_pending);
        if (!net->seed)
            *value = aig_gate(&logic->aig, net->truth, inputs, count);
        is_pending[circuit->order[at]] = false;
    }
    free(is_pending);
    return looped ? refuse_loop(logic, looped) : TORUS_OK;
}

static bool has_clock_in(const struct logic *logic, const struct instance *instance,
                         const json_t *bits, const bool *follows_clock)
{
    for (size_t at = 0; at < json_array_size(bits); at++)
        if (follows_clock[literal_node(
                logic->of_net[circuit_net(instance, json_array_get(bits, at))])])
            return true;
    return false;
}

static torus_status check_cell_clocks(const struct logic *logic, const struct cell *cell,
                                      const bool *follows_clock)
{
    FOR_EACH_PAIR (pin, bits, json_object_get(cell->json, "connections")) {
        bool is_clock_pin = strcmp(pin, "C") == 0 || strstr(pin, "_CLK");
        if (is_clock_pin && logic_at_pin(logic, cell, pin, 0) != literal_of(SLOT_CLOCK))
            return refuse(logic, cell_origin(logic, cell), "has a second clock", ONE_CLOCK);
        if (!is_clock_pin && has_clock_in(logic, cell->instance, bits, follows_clock))
            return refuse(logic, cell_origin(logic, cell), "takes the clock as data", ONE_CLOCK);
    }
    return TORUS_OK;
}

static torus_status check_clocks(const struct logic *logic, bool *follows_clock)
{
    follows_clock[SLOT_CLOCK] = true;
    for (uint32_t node = logic->aig.leaves; node < aig_size(&logic->aig); node++)
        for (int at = 0; at < 2; at++)
            follows_clock[node] |= follows_clock[literal_node(aig_fanins(&logic->aig, node)[at])];
    const struct bytes lists[] = {logic->asynchronous, logic->flip_flops, logic->memories,
                                  logic->input_assertions, logic->assertions};
    for (size_t at = 0; at < sizeof lists / sizeof *lists; at++)
        FOR_EACH (const struct cell, cell, lists[at])
            TRY(check_cell_clocks(logic, cell, follows_clock));

    const struct instance *top = logic->circuit.instances;
    FOR_EACH_PAIR (name, port, json_object_get(top->module, "ports")) {
        struct cell wire = {top, name,
                            json_object_get(json_object_get(top->module, "netnames"), name)};
        if (has_clock_in(logic, top, logic_port(logic, "output", name), follows_clock))
            return refuse(logic, cell_origin(logic, &wire), "takes the clock as data", ONE_CLOCK);
    }
    return TORUS_OK;
}

torus_status logic_read(json_t *design, const char *rtl_folder, struct logic *logic)
{
    *logic = (struct logic){.rtl_folder = rtl_folder};
    TRY(circuit_read(design, &(struct library){.types = &asynchronous_type, .count = 1}, NULL,
                     &logic->circuit));
    logic->of_net = NEW_ARRAY(literal, logic->circuit.net_count);
    bool *follows_input = mark_inputs_cone(&logic->circuit);
    torus_status status = sort_cells(logic, json_object_get(design, "modules"), follows_input);
    free(follows_input);
    TRY(status);
    TRY(add_all_leaves(logic));
    TRY(add_gates(logic));
    bool *follows_clock = NEW_ARRAY(bool, aig_size(&logic->aig));
    status = check_clocks(logic, follows_clock);
    free(follows_clock);
    return status;
}

void logic_release(struct logic *logic)
{
    circuit_release(&logic->circuit);
    aig_release(&logic->aig);
    free(logic->of_net);
    bytes_release(&logic->asynchronous);
    bytes_release(&logic->flip_flops);
    bytes_release(&logic->memories);
    bytes_release(&logic->input_assertions);
    bytes_release(&logic->assertions);
}
