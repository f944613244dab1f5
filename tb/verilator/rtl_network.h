/* A torus of Verilated routers, wired as SPEC L1 says. */
#ifndef TORUS_VERILATOR_RTL_NETWORK_H
#define TORUS_VERILATOR_RTL_NETWORK_H

#include "plugin_api.h"
#include "settings.h"
#include "torus/torus.h"

struct rtl_network;

/* Resets the routers and writes their registers. The next cycle is cycle 0. */
torus_status rtl_network_new(const struct settings *settings, const struct plugin_api *plugin,
                             struct rtl_network **network);
void rtl_network_free(struct rtl_network *network);

size_t rtl_network_node_bytes(const struct settings *settings);

/* Every node's outputs in the present cycle. */
const struct output_pins *rtl_network_pins(const struct rtl_network *network);

/* Ends the present cycle at one node. The caller fills in the host's half of `inputs`, and the
 * links' half is filled in here. Tick every node, then advance. */
void rtl_network_tick(struct rtl_network *network, int node, struct input_pins *inputs);
void rtl_network_advance(struct rtl_network *network);

/* The first assertion that fired, or NULL. */
struct rtl_assertion {
    int64_t cycle;
    int node;
    char text[400];
};

const struct rtl_assertion *rtl_network_assertion(const struct rtl_network *network);

/* From the present cycle until the network is freed. Needs a PLUGIN_WAVEFORM. */
void rtl_network_start_waveform(struct rtl_network *network, int node, const char *path);

#endif
