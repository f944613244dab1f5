#include "tb/engine/rtl_network.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "model/common/registers.h"
#include "model/common/wiring.h"
#include "model/faults/noise.h"
#include "tb/engine/waveform_file.h"
#include "util/fail.h"

/* A router's registers and wires, beside its RAMs: in Verilator, and as a lane of gates. */
enum { ROUTER_LOGIC_BYTES = 16 * 1024, LANE_BYTES = 5 * 1024 };

/* The same for a reliable link, with its replay buffer and its wire. */
enum { LINK_BYTES = 4 * 1024 };

/* The same for the counters of coverage. */
enum { COVERAGE_BYTES = 256 * 1024 };

/* What a wire does to the frame that is on it. */
struct bit_errors {
    size_t passed; /* bytes */
    uint8_t flips[MAX_FRAME_BYTES];
};

/* One link's inputs in one cycle. */
struct wire {
    uint8_t valid, guard, start, refund;
    uint8_t data[MAX_LINK_BYTES];
};

struct wire_event {
    int64_t cycle;
    int input;
    struct wire wire;
};

struct junction {
    int node;
    int neighbors[PORTS];
    int delays[PORTS];
};

struct rtl_network {
    const struct settings *settings;
    struct boundary *boundary;
    const struct rtl_engine *engine;
    struct routers *routers;
    int count, batch;
    struct junction *places; /* by router */
    int *router_of;          /* by the part's nodes that have one */
    struct junction *feeds; /* with rtl_nodes: the model's nodes, and their neighbours in the box */
    int feed_count;
    struct input_pins *inputs; /* of one batch */
    struct output_pins *pins;
    /* By the cycle in a ring of the longest delay + 1, then by router. */
    struct wire (*wires)[PORTS];
    struct bit_errors (*errors)[PORTS]; /* by input; NULL without bit errors */
    int64_t cycle;
    bool asserted;
    struct rtl_assertion assertion;
};

/* What nothing is sent on stays zero, as a port without a neighbour must. */
static struct wire (*wires_in(const struct rtl_network *network, int64_t cycle))[PORTS]
{
    return network->wires +
           cycle % (wiring_longest_delay(&network->settings->network) + 1) * network->count;
}

static int router_at(const struct rtl_network *network, int node)
{
    return network->router_of[node - network->boundary->own.first];
}

/* `pins` are on the outputs in `cycle`. */
static void send(struct rtl_network *network, const struct junction *from,
                 const struct output_pins *pins, int64_t cycle)
{
    struct wire_event far = {0};
    struct wire(*wires)[PORTS] = NULL;
    for (int port = 0; port < PORTS; port++) {
        int neighbor = from->neighbors[port];
        if (neighbor == NO_NODE)
            continue;
        if (!wires || far.cycle != cycle + from->delays[port] - 1) {
            far.cycle = cycle + from->delays[port] - 1;
            wires = wires_in(network, far.cycle);
        }
        bool is_own = span_has(network->boundary->own, neighbor);
        far.input = port ^ 1;
        struct wire *wire = is_own ? &wires[router_at(network, neighbor)][far.input] : &far.wire;
        wire->valid = pins->link_valid >> port & 1;
        wire->guard = (uint8_t)pin_pair(pins->link_guard, port);
        wire->start = (uint8_t)pin_pair(pins->link_start, port);
        wire->refund = pins->link_refund[port];
        memcpy(wire->data, pins->link_data + port * network->settings->network.hardware.link_bytes,
               sizeof wire->data);
        if (!is_own)
            boundary_send(network->boundary, neighbor, TO_WIRES, 0, &far, sizeof far);
    }
}

void rtl_network_take_event(struct rtl_network *network, const struct remote_event *remote)
{
    const struct wire_event *far = event_body(remote);
    wires_in(network, far->cycle)[router_at(network, remote->node)][far->input] = far->wire;
}

void rtl_network_feed(struct rtl_network *network, const struct output_pins *model)
{
    for (int at = 0; at < network->feed_count; at++) {
        const struct junction *feed = &network->feeds[at];
        send(network, feed, &model[feed->node - network->boundary->own.first], network->cycle);
    }
}

static void tick(struct rtl_network *network, int first)
{
    struct rtl_stop stop =
        network->engine->tick(network->routers, first, network->inputs, &network->pins[first]);
    if (!stop.reason || network->asserted)
        return;
    network->asserted = true;
    network->assertion =
        (struct rtl_assertion){.cycle = network->cycle, .node = network->places[stop.router].node};
    snprintf(network->assertion.text, sizeof network->assertion.text, "%s", stop.reason);
}

static void send_outputs(struct rtl_network *network, struct span batch, int64_t cycle)
{
    if (network->settings->run.rtl_nodes.is_given)
        return;
    for (int router = batch.first; span_has(batch, router); router++)
        send(network, &network->places[router], &network->pins[router], cycle);
}

/* One edge of reset must do (SPEC N2), so there is only one. */
static bool boot(struct rtl_network *network, struct span batch)
{
    struct boot_registers *registers = calloc((size_t)batch.count, sizeof *registers);
    if (!registers)
        return false;
    for (int at = 0; at < batch.count; at++) {
        registers[at] =
            boot_registers(&network->settings->network, network->places[batch.first + at].node);
        network->inputs[at] = (struct input_pins){.rst = 1};
    }
    tick(network, batch.first);
    for (int address = 0; address < BOOT_REGISTERS; address++) {
        for (int at = 0; at < batch.count; at++)
            network->inputs[at] = (struct input_pins){.reg_write = 1,
                                                      .reg_address = (uint8_t)address,
                                                      .reg_data = registers[at].value[address]};
        tick(network, batch.first);
    }
    memset(network->inputs, 0, (size_t)batch.count * sizeof *network->inputs);
    send_outputs(network, batch, 0);
    free(registers);
    return true;
}

static void place_node(struct rtl_network *network, int node)
{
    const struct settings *settings = network->settings;
    struct junction place = {.node = node};
    struct junction feed = {.node = node};
    bool feeds = false;
    for (int port = 0; port < PORTS; port++) {
        int neighbor = place.neighbors[port] = wiring_neighbor(&settings->network, node, port);
        bool has_rtl = neighbor != NO_NODE &&
                       run_gives_rtl_to(&settings->run, &settings->network.geometry, neighbor);
        feed.neighbors[port] = has_rtl ? neighbor : NO_NODE;
        place.delays[port] = feed.delays[port] = wiring_delay(&settings->network, node, port);
        feeds |= has_rtl;
    }
    if (feeds && settings->run.rtl_nodes.is_given)
        network->feeds[network->feed_count++] = feed;
    if (run_gives_rtl_to(&settings->run, &settings->network.geometry, node)) {
        network->router_of[node - network->boundary->own.first] = network->count;
        network->places[network->count++] = place;
    }
}

/* Only the pages that are used take memory. */
static bool place_routers(struct rtl_network *network)
{
    struct span own = network->boundary->own;
    network->places = calloc((size_t)own.count, sizeof *network->places);
    network->feeds = calloc((size_t)own.count, sizeof *network->feeds);
    network->router_of = calloc((size_t)own.count, sizeof *network->router_of);
    if (!network->places || !network->feeds || !network->router_of)
        return false;
    for (int node = own.first; span_has(own, node); node++)
        place_node(network, node);
    return true;
}

static bool make_routers(struct rtl_network *network)
{
    const struct settings *settings = network->settings;
    size_t count = (size_t)network->count + 1; /* a part may have none */
    bool noisy = settings->network.bit_error_rate > 0;
    network->batch = network->engine->batch(network->engine);
    network->inputs = calloc(MIN(count, (size_t)network->batch), sizeof *network->inputs);
    network->pins = calloc(count, sizeof *network->pins);
    network->wires = calloc(count * (size_t)(wiring_longest_delay(&settings->network) + 1),
                            sizeof *network->wires);
    network->errors = noisy ? calloc(count, sizeof *network->errors) : NULL;
    network->routers =
        network->engine->create(network->engine, network->count,
                                settings->network.seed + (uint64_t)network->boundary->own.first);
    return network->inputs && network->pins && network->wires && (!noisy || network->errors) &&
           network->routers;
}

torus_status rtl_network_boot(struct rtl_network *network)
{
    for (int first = 0; first < network->count; first += network->batch)
        if (!boot(network, rtl_network_batch(network, first)))
            return out_of_memory();
    return TORUS_OK;
}

torus_status rtl_network_new(const struct settings *settings, struct boundary *boundary,
                             const struct rtl_engine *engine, struct rtl_network **network)
{
    struct rtl_network *made = calloc(1, sizeof *made);
    if (!made)
        return out_of_memory();
    *made = (struct rtl_network){.settings = settings, .boundary = boundary, .engine = engine};
    if (!place_routers(made) || !make_routers(made)) {
        rtl_network_free(made);
        return out_of_memory();
    }
    *network = made;
    return TORUS_OK;
}

void rtl_network_free(struct rtl_network *network)
{
    if (!network)
        return;
    network->engine->destroy(network->routers);
    free(network->errors);
    free(network->wires);
    free(network->pins);
    free(network->inputs);
    free(network->feeds);
    free(network->router_of);
    free(network->places);
    free(network);
}

size_t rtl_network_node_bytes(const struct settings *settings)
{
    /* The heads have RAMs too, and Verilator rounds words up. */
    size_t rams = (size_t)hardware_tokens(&settings->network.hardware) * CHUNK_BYTES;
    rams += rams / (settings->run.netlist ? 8 : 2);
    size_t links = settings->network.hardware.reliable ? PORTS * (size_t)LINK_BYTES : 0;
    size_t logic = settings->run.netlist ? LANE_BYTES : ROUTER_LOGIC_BYTES;
    return logic + rams + links + (settings->run.coverage ? COVERAGE_BYTES : 0) +
           sizeof(struct output_pins) +
           (size_t)(settings->network.link_delay + 1) * PORTS * sizeof(struct wire);
}

int rtl_network_routers(const struct rtl_network *network)
{
    return network->count;
}

int rtl_network_node(const struct rtl_network *network, int router)
{
    return network->places[router].node;
}

struct span rtl_network_batch(const struct rtl_network *network, int first)
{
    return (struct span){first, MIN(network->batch, network->count - first)};
}

struct input_pins *rtl_network_inputs(struct rtl_network *network)
{
    return network->inputs;
}

const struct output_pins *rtl_network_pins(const struct rtl_network *network)
{
    return network->pins;
}

static void flip_bits(struct rtl_network *network, int router, struct input_pins *inputs)
{
    size_t beat = (size_t)network->settings->network.hardware.link_bytes;
    for (int port = 0; port < PORTS; port++) {
        struct bit_errors *errors = &network->errors[router][port];
        if (pin_pair(inputs->link_start, port) != START_NONE) {
            noise_flips(&network->settings->network, network->places[router].neighbors[port],
                        port ^ 1, network->cycle + 1 - network->places[router].delays[port],
                        errors->flips);
            errors->passed = 0;
        }
        if (!(inputs->link_valid >> port & 1) || errors->passed == MAX_FRAME_BYTES)
            continue;
        for (size_t at = 0; at < beat; at++)
            inputs->link_data[(size_t)port * beat + at] ^= errors->flips[errors->passed++];
    }
}

/* A copy of fixed size is quicker. The next one overwrites what it has beyond the beat. */
static void receive(struct rtl_network *network, int router, struct input_pins *inputs)
{
    const struct wire *wire = wires_in(network, network->cycle)[router];
    inputs->link_valid = 0;
    inputs->link_guard = inputs->link_start = 0;
    for (int port = 0; port < PORTS; port++, wire++) {
        inputs->link_valid |= (uint8_t)(wire->valid << port);
        inputs->link_guard |= (uint16_t)(wire->guard << 2 * port);
        inputs->link_start |= (uint16_t)(wire->start << 2 * port);
        inputs->link_refund[port] = wire->refund;
        memcpy(inputs->link_data + port * network->settings->network.hardware.link_bytes,
               wire->data, sizeof wire->data);
    }
    if (network->errors)
        flip_bits(network, router, inputs);
}

void rtl_network_tick(struct rtl_network *network, struct span batch)
{
    for (int at = 0; at < batch.count; at++)
        receive(network, batch.first + at, &network->inputs[at]);
    tick(network, batch.first);
    send_outputs(network, batch, network->cycle + 1);
}

void rtl_network_advance(struct rtl_network *network)
{
    network->cycle++;
}

const struct rtl_assertion *rtl_network_assertion(const struct rtl_network *network)
{
    return network->asserted ? &network->assertion : NULL;
}

struct routers *rtl_network_instances(const struct rtl_network *network)
{
    return network->routers;
}

void rtl_network_start_waveform(struct rtl_network *network, int node, const char *path)
{
    struct shown_router shown = {.router = router_at(network, node)};
    network->engine->start_waveform(network->routers, &shown, 1, network->cycle, path);
}

torus_status rtl_network_start_whole_waveform(struct rtl_network *network, const char *path)
{
    const struct settings *settings = network->settings;
    if (box_nodes(&settings->output.waveform_nodes) > 1) {
        free(network->inputs);
        network->batch = network->count;
        ALLOCATE(network->inputs, network->count);
    }
    struct shown_router shown[MAX_WAVEFORM_NODES];
    int count = 0;
    for (int router = 0; router < network->count; router++) {
        struct place place =
            geometry_place(&settings->network.geometry, network->places[router].node);
        if (!box_has(&settings->output.waveform_nodes, place))
            continue;
        shown[count].router = router;
        snprintf(shown[count++].scope, sizeof shown->scope, "%s", waveform_scope(place).text);
    }
    network->engine->start_waveform(network->routers, shown, count, 0, path);
    return TORUS_OK;
}

bool rtl_network_end_waveform(struct rtl_network *network)
{
    return network->engine->end_waveform(network->routers);
}
