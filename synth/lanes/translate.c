/* The program's lists are first made with literals. Scheduling a pass then puts slots in their
 * place. */
#include "synth/lanes/translate.h"

#include <sys/param.h>

#include "model/common/ports.h"
#include "synth/lanes/memory.h"
#include "synth/lanes/ram_layout.h"
#include "synth/lanes/schedule.h"
#include "util/fail.h"

/* Rows for the words of a struct of pins in which these ports have bits. The last word may overlap
 * the one before. */
static torus_status add_pin_rows(const struct logic *logic, const char *direction,
                                 const struct pin_port *ports, int count, size_t struct_bytes,
                                 struct bytes *rows)
{
    for (size_t next = 0; next < struct_bytes; next += sizeof(uint64_t)) {
        struct pin_row row = {.offset = (uint32_t)MIN(next, struct_bytes - sizeof(uint64_t))};
        bool has_pins = false;
        for (const struct pin_port *port = ports; port < ports + count; port++) {
            const json_t *bits = logic_port(logic, direction, port->name);
            size_t width = (size_t)port->elements * (size_t)port->bits;
            if (json_array_size(bits) < width)
                return failure(
                    TORUS_BAD_INPUT,
                    "%s: torus_node does not have the ports of docs/spec/router.md\n"
                    "  %s must be an %s of width %zu. Keep the names and widths of all its ports.",
                    logic->rtl_folder, port->name, direction, width);
            for (size_t at = 0; at < ROW_BITS; at++) {
                size_t bit = 8 * (row.offset - port->offset) + at; /* huge if before the port */
                if (bit < width)
                    row.row.slots[at] = logic_at_bit(logic, bits, bit);
                has_pins |= bit < width;
            }
        }
        if (has_pins)
            NEW_ITEM(struct pin_row, *rows) = row;
    }
    return TORUS_OK;
}

static torus_status add_pins(const struct logic *logic, const struct hardware *hardware,
                             struct program *program)
{
    struct pin_port inputs[INPUT_PORTS];
    struct pin_port outputs[OUTPUT_PORTS];
    for (int port = 0; port < INPUT_PORTS; port++)
        inputs[port] = input_port(hardware, port);
    for (int port = 0; port < OUTPUT_PORTS; port++)
        outputs[port] = output_port(hardware, port);
    TRY(add_pin_rows(logic, "input", inputs, INPUT_PORTS, sizeof(struct input_pins),
                     &program->input_rows));
    FOR_EACH (struct pin_row, row, program->input_rows)
        for (uint32_t *slot = row->row.slots; slot < row->row.slots + ROW_BITS; slot++) {
            uint32_t node = literal_node(*slot);
            *slot = node >= FIXED_SLOTS && node < logic->first_flip_flop ? node : SLOT_UNUSED;
        }
    return add_pin_rows(logic, "output", outputs, OUTPUT_PORTS, sizeof(struct output_pins),
                        &program->output_rows);
}

static uint32_t add_text(struct program *program, const char *text)
{
    size_t size = strlen(text) + 1;
    memcpy(allocated(bytes_extend(&program->texts, size)), text, size);
    return (uint32_t)(program->texts.size - size);
}

static literal failure_of(struct logic *logic, const struct cell *assertion)
{
    return aig_and(&logic->aig, logic_at_pin(logic, assertion, "EN", 0),
                   logic_at_pin(logic, assertion, "A", 0) ^ 1);
}

/* In Verilator's words. */
static void add_assertion(struct logic *logic, const struct cell *cell, literal failed_before,
                          struct program *program)
{
    struct origin origin = cell_origin(logic, cell);
    char text[sizeof origin + 64];
    snprintf(text, sizeof text, "%s: Assertion failed in torus_node%s%s", origin.line,
             origin.name[0] ? "." : "", origin.name);
    NEW_ITEM(struct assertion, program->assertions) = (struct assertion){
        aig_or(&logic->aig, failed_before, failure_of(logic, cell)), add_text(program, text)};
}

/* Gives whether any has failed. */
static literal add_assertions(struct logic *logic, struct program *program)
{
    uint32_t leaf = logic->first_flip_flop + ITEM_COUNT(struct cell, logic->asynchronous) +
                    ITEM_COUNT(struct cell, logic->flip_flops);
    FOR_EACH (const struct cell, cell, logic->input_assertions)
        add_assertion(logic, cell, literal_of(leaf++), program);
    FOR_EACH (const struct cell, cell, logic->assertions)
        add_assertion(logic, cell, LITERAL_FALSE, program);
    literal any = LITERAL_FALSE;
    FOR_EACH (const struct assertion, assertion, program->assertions)
        any = aig_or(&logic->aig, any, assertion->failed);
    return any;
}

/* Sees through an asynchronous set and reset to the leaf behind them. */
static literal stored_value(const struct logic *logic, literal value)
{
    literal leaf = literal_of(logic->first_flip_flop);
    FOR_EACH (const struct cell, cell, logic->asynchronous) {
        literal output = logic_at_pin(logic, cell, "Q", 0);
        if (literal_node(output) == literal_node(value))
            return leaf ^ output ^ value;
        leaf += literal_of(1);
    }
    return value;
}

/* The attribute has a digit for each bit of the wire, the highest first. */
static void add_initial_values(const struct logic *logic, const struct instance *instance,
                               struct program *program)
{
    FOR_EACH_PAIR (name, wire, json_object_get(instance->module, "netnames")) {
        const json_t *bits = json_object_get(wire, "bits");
        const char *digits =
            json_string_value(json_object_get(json_object_get(wire, "attributes"), "init"));
        size_t count = digits ? strlen(digits) : 0;
        for (size_t at = 0; at < count; at++) {
            literal value = logic->of_net[circuit_net(instance, json_array_get(bits, at))];
            if (literal_node(value) >= logic->aig.leaves)
                value = stored_value(logic, value);
            uint32_t node = literal_node(value);
            char digit = digits[count - 1 - at];
            if (strchr("01", digit) && node >= logic->first_flip_flop && node < logic->aig.leaves)
                NEW_ITEM(struct initial_value, program->initial_values) =
                    (struct initial_value){node, (digit == '1') ^ (value & 1)};
        }
    }
}

/* Synthesis leaves the names of some wires whose drivers it has removed. */
static literal shown_bit(const struct logic *logic, const json_t *bit)
{
    int index = circuit_net(logic->circuit.instances, bit);
    const struct net *net = &logic->circuit.nets[index];
    bool is_known = json_is_string(bit) ? strchr("01", *json_string_value(bit)) != NULL
                                        : net->seed || net->input_count > 0;
    return is_known ? logic->of_net[index] : literal_of(SLOT_UNUSED);
}

static void add_signals(const struct logic *logic, struct program *program)
{
    FOR_EACH_PAIR (name, wire, json_object_get(logic->circuit.instances[0].module, "netnames")) {
        const json_t *bits = json_object_get(wire, "bits");
        uint32_t width = strchr(name, '$') ? 0 : (uint32_t)json_array_size(bits);
        if (width > 0)
            NEW_ITEM(struct signal_name, program->signals) =
                (struct signal_name){add_text(program, name), width};
        for (uint32_t at = 0; at < width; at++)
            NEW_ITEM(literal, program->signal_slots) = shown_bit(logic, json_array_get(bits, at));
    }
}

/* A pass's goals, and the places in the program that are waiting for their slots. */
struct requests {
    struct goals goals;
    struct bytes places; /* uint32_t *, for the values after the flip-flops' */
};

static void request(struct requests *requests, uint32_t *places, size_t count)
{
    for (size_t at = 0; at < count; at++) {
        NEW_ITEM(literal, requests->goals.values) = places[at];
        NEW_ITEM(uint32_t *, requests->places) = &places[at];
    }
}

static void request_all(struct requests *requests, struct bytes list)
{
    request(requests, ITEMS(uint32_t, list), ITEM_COUNT(uint32_t, list));
}

static void fulfil(const struct logic *logic, struct requests *requests, struct pass *pass,
                   uint32_t *slot_count)
{
    uint32_t *slots = schedule(&logic->aig, &requests->goals, pass, slot_count);
    const uint32_t *slot = slots + requests->goals.flip_flops;
    FOR_EACH (uint32_t *, place, requests->places)
        **place = *slot++;
    free(slots);
    bytes_release(&requests->goals.values);
    bytes_release(&requests->places);
}

static void schedule_next_state(struct logic *logic, struct program *program,
                                struct program_sizes *sizes)
{
    struct requests requests = {.goals = {.first_flip_flop = logic->first_flip_flop,
                                          .first_changing = logic->first_flip_flop}};
    FOR_EACH (const struct cell, cell, logic->asynchronous)
        NEW_ITEM(literal, requests.goals.values) =
            logic_set_or_reset(logic, cell, logic_at_pin(logic, cell, "D", 0));
    FOR_EACH (const struct cell, cell, logic->flip_flops)
        NEW_ITEM(literal, requests.goals.values) = logic_at_pin(logic, cell, "D", 0);
    FOR_EACH (const struct cell, cell, logic->input_assertions)
        NEW_ITEM(literal, requests.goals.values) = failure_of(logic, cell);
    requests.goals.flip_flops = ITEM_COUNT(literal, requests.goals.values);
    FOR_EACH (struct ram, ram, program->rams)
        for (int port = 0; port < RAM_PORTS; port++)
            request(&requests, &ram->ports[port].enable, 1);
    request_all(&requests, program->address_rows);
    request_all(&requests, program->read_enables);
    request_all(&requests, program->data[RAM_WRITE].rows);
    fulfil(logic, &requests, &program->next_state, &sizes->slots);
}

/* A reset that the edge has made active may end with the next inputs, so its effect is stored now.
 */
static void schedule_outputs(const struct logic *logic, struct program *program,
                             struct program_sizes *sizes)
{
    struct requests requests = {
        .goals = {.first_flip_flop = logic->first_flip_flop,
                  .flip_flops = ITEM_COUNT(struct cell, logic->asynchronous),
                  .first_changing = logic->aig.leaves}};
    FOR_EACH (const struct cell, cell, logic->asynchronous)
        NEW_ITEM(literal, requests.goals.values) = logic_at_pin(logic, cell, "Q", 0);
    FOR_EACH (struct pin_row, row, program->output_rows)
        request(&requests, row->row.slots, ROW_BITS);
    FOR_EACH (struct assertion, assertion, program->assertions)
        request(&requests, &assertion->failed, 1);
    request(&requests, &sizes->any_failed, 1);
    fulfil(logic, &requests, &program->outputs, &sizes->slots);
}

static void schedule_waveform(const struct logic *logic, struct program *program,
                              struct program_sizes *sizes)
{
    struct requests requests = {.goals.first_changing = logic->aig.leaves};
    request_all(&requests, program->signal_slots);
    fulfil(logic, &requests, &program->waveform, &sizes->waveform_slots);
}

static torus_status translate_logic(struct logic *logic, const struct hardware *hardware,
                                    struct program *program)
{
    TRY(add_pins(logic, hardware, program));
    struct program_sizes sizes = {.state_slots = logic->aig.leaves,
                                  .ram_bytes = lay_out_rams(logic, program),
                                  .any_failed = add_assertions(logic, program)};
    for (int at = 0; at < logic->circuit.instance_count; at++)
        add_initial_values(logic, &logic->circuit.instances[at], program);
    add_signals(logic, program);
    schedule_next_state(logic, program, &sizes);
    schedule_outputs(logic, program, &sizes);
    schedule_waveform(logic, program, &sizes);
    NEW_ITEM(struct program_sizes, program->sizes) = sizes;
    return TORUS_OK;
}

torus_status translate(json_t *design, const struct hardware *hardware, const char *rtl_folder,
                       struct program *program)
{
    struct logic logic;
    *program = (struct program){0};
    torus_status status = logic_read(design, rtl_folder, &logic);
    if (status == TORUS_OK)
        status = translate_logic(&logic, hardware, program);
    logic_release(&logic);
    return status;
}
