#include "rtl_network.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fail.h"
#include "noise.h"
#include "registers.h"
#include "wiring.h"

/* A Verilated router's registers and wires, beside its RAMs. */
enum { ROUTER_LOGIC_BYTES = 48 * 1024 };

/* The same for a reliable link, with its resend FIFO and its wire. */
enum { LINK_BYTES = 4 * 1024 };

/* The same for the counters of coverage. */
enum { COVERAGE_BYTES = 256 * 1024 };

/* What a wire does to the frame that is on it. */
struct damage {
    size_t passed; /* bytes */
    uint8_t flips[MAX_FRAME_BYTES];
};

struct rtl_network {
    const struct settings *settings;
    const struct plugin_api *plugin;
    struct routers *routers;
    int nodes;
    int (*neighbors)[PORTS];
    struct damage (*damage)[PORTS]; /* by input; NULL without bit errors */
    struct output_pins *frames;     /* a ring of link_delay + 1 cycles, which is also the wires */
    int64_t cycle;
    bool asserted;
    struct rtl_assertion assertion;
};

/* Cycles before 0 give frames that are still zero, as idle links are. */
static struct output_pins *frame(const struct rtl_network *network, int64_t cycle)
{
    int64_t frames = network->settings->link_delay + 1;
    return network->frames + (cycle + frames) % frames * network->nodes;
}

static void tick(struct rtl_network *network, int node, const struct input_pins *inputs,
                 struct output_pins *outputs)
{
    const char *assertion = network->plugin->tick(network->routers, node, inputs, outputs);
    if (!assertion || network->asserted)
        return;
    network->asserted = true;
    network->assertion = (struct rtl_assertion){.cycle = network->cycle, .node = node};
    snprintf(network->assertion.text, sizeof network->assertion.text, "%s", assertion);
}

/* One edge of reset must do (SPEC N2), so there is only one. */
static void boot(struct rtl_network *network, int node)
{
    const struct settings *settings = network->settings;
    struct output_pins *outputs = &frame(network, 0)[node];
    tick(network, node, &(struct input_pins){.rst = 1}, outputs);
    struct boot_registers boot = boot_registers(settings, node);
    for (int address = 0; address < BOOT_REGISTERS; address++)
        tick(network, node,
             &(struct input_pins){
                 .reg_write = 1, .reg_address = (uint8_t)address, .reg_data = boot.value[address]},
             outputs);
    for (int port = 0; port < PORTS; port++)
        network->neighbors[node][port] = wiring_neighbor(settings, node, port);
}

torus_status rtl_network_new(const struct settings *settings, const struct plugin_api *plugin,
                             struct rtl_network **network)
{
    struct rtl_network *made = calloc(1, sizeof *made);
    if (!made)
        return out_of_memory();
    made->settings = settings;
    made->plugin = plugin;
    made->nodes = geometry_nodes(&settings->geometry);
    size_t nodes = (size_t)made->nodes;
    made->neighbors = calloc(nodes, sizeof *made->neighbors);
    made->frames = calloc(nodes * (size_t)(settings->link_delay + 1), sizeof *made->frames);
    made->routers = plugin->create(made->nodes, settings->seed);
    bool noisy = settings->bit_error_rate > 0;
    made->damage = noisy ? calloc(nodes, sizeof *made->damage) : NULL;
    if (!made->neighbors || (noisy && !made->damage) || !made->frames || !made->routers) {
        rtl_network_free(made);
        return out_of_memory();
    }
    for (int node = 0; node < made->nodes; node++)
        boot(made, node);
    *network = made;
    return TORUS_OK;
}

void rtl_network_free(struct rtl_network *network)
{
    if (!network)
        return;
    network->plugin->destroy(network->routers);
    free(network->damage);
    free(network->frames);
    free(network->neighbors);
    free(network);
}

size_t rtl_network_node_bytes(const struct settings *settings)
{
    /* Verilator rounds words up, and the heads have RAMs too. */
    size_t rams = (size_t)hardware_tokens(&settings->hardware) * CHUNK_BYTES * 3 / 2;
    size_t links = settings->hardware.reliable ? PORTS * (size_t)LINK_BYTES : 0;
    return ROUTER_LOGIC_BYTES + rams + links + (settings->coverage ? COVERAGE_BYTES : 0) +
           (size_t)(settings->link_delay + 1) * sizeof(struct output_pins);
}

const struct output_pins *rtl_network_pins(const struct rtl_network *network)
{
    return frame(network, network->cycle);
}

static void flip_bits(struct rtl_network *network, int node, int64_t sent_in,
                      struct input_pins *inputs)
{
    size_t beat = (size_t)network->settings->hardware.link_bytes;
    for (int port = 0; port < PORTS; port++) {
        struct damage *damage = &network->damage[node][port];
        if (pin_pair(inputs->link_start, port) != START_NONE) {
            noise_flips(network->settings, network->neighbors[node][port], port ^ 1, sent_in,
                        damage->flips);
            damage->passed = 0;
        }
        if (!(inputs->link_valid >> port & 1) || damage->passed == MAX_FRAME_BYTES)
            continue;
        for (size_t at = 0; at < beat; at++)
            inputs->link_data[(size_t)port * beat + at] ^= damage->flips[damage->passed++];
    }
}

void rtl_network_tick(struct rtl_network *network, int node, struct input_pins *inputs)
{
    int64_t sent_in = network->cycle + 1 - network->settings->link_delay;
    const struct output_pins *sent = frame(network, sent_in);
    size_t beat = (size_t)network->settings->hardware.link_bytes;
    inputs->link_valid = 0;
    inputs->link_guard = inputs->link_start = 0;
    for (size_t port = 0; port < PORTS; port++) {
        static const struct output_pins unconnected;
        int neighbor = network->neighbors[node][port];
        const struct output_pins *from = neighbor == NO_NODE ? &unconnected : &sent[neighbor];
        inputs->link_valid |= (uint8_t)((from->link_valid >> (port ^ 1) & 1) << port);
        inputs->link_guard |= (uint16_t)(pin_pair(from->link_guard, (int)port ^ 1) << 2 * port);
        inputs->link_start |= (uint16_t)(pin_pair(from->link_start, (int)port ^ 1) << 2 * port);
        inputs->link_refund[port] = from->link_refund[port ^ 1];
        memcpy(inputs->link_data + port * beat, from->link_data + (port ^ 1) * beat, beat);
    }
    if (network->damage)
        flip_bits(network, node, sent_in, inputs);
    tick(network, node, inputs, &frame(network, network->cycle + 1)[node]);
}

void rtl_network_advance(struct rtl_network *network)
{
    network->cycle++;
}

const struct rtl_assertion *rtl_network_assertion(const struct rtl_network *network)
{
    return network->asserted ? &network->assertion : NULL;
}

void rtl_network_start_waveform(struct rtl_network *network, int node, const char *path)
{
    network->plugin->start_waveform(network->routers, node, network->cycle, path);
}
