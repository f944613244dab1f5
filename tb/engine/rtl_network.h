/* An engine's routers, wired as SPEC L1 says: a part's nodes or, with rtl_nodes, those in that box.
 */
#ifndef TORUS_TB_ENGINE_RTL_NETWORK_H
#define TORUS_TB_ENGINE_RTL_NETWORK_H

#include "model/common/boundary.h"
#include "model/common/settings.h"
#include "tb/engine/engine.h"
#include "torus/torus.h"

struct rtl_network;

torus_status rtl_network_new(const struct settings *settings, struct boundary *boundary,
                             const struct rtl_engine *engine, struct rtl_network **network);
void rtl_network_free(struct rtl_network *network);

/* Comes first. Resets the routers and writes their registers. The next cycle is cycle 0. */
torus_status rtl_network_boot(struct rtl_network *network);

size_t rtl_network_node_bytes(const struct settings *settings);

/* Routers are numbered from 0, in the order of their nodes. */
int rtl_network_routers(const struct rtl_network *network);
int rtl_network_node(const struct rtl_network *network, int router);

/* Each router's outputs: those of the present cycle, and after its tick those of the next. */
const struct output_pins *rtl_network_pins(const struct rtl_network *network);

/* With rtl_nodes the wires carry the model's outputs, not the routers'. Give those of the part's
 * nodes in each cycle, and let all parts take their remote events before the ticks. */
void rtl_network_feed(struct rtl_network *network, const struct output_pins *model);
void rtl_network_take_event(struct rtl_network *network, const struct remote_event *remote);

/* The routers that tick together with `first`, which is 0 or the one after the batch before. */
struct span rtl_network_batch(const struct rtl_network *network, int first);

/* Ends the present cycle at a batch. The caller first fills in the host's half of its routers'
 * inputs, and the links' half is filled in here. Tick every batch, then advance. */
struct input_pins *rtl_network_inputs(struct rtl_network *network);
void rtl_network_tick(struct rtl_network *network, struct span batch);
void rtl_network_advance(struct rtl_network *network);

/* The first assertion that fired, or NULL. */
struct rtl_assertion {
    int64_t cycle;
    int node;
    char text[400];
};

const struct rtl_assertion *rtl_network_assertion(const struct rtl_network *network);

/* For the engine's read_coverage. */
struct routers *rtl_network_instances(const struct rtl_network *network);

/* Both need an engine with waveforms. The first shows one node from the present cycle on. The
 * second comes before the boot, and shows waveform_nodes. */
void rtl_network_start_waveform(struct rtl_network *network, int node, const char *path);
torus_status rtl_network_start_whole_waveform(struct rtl_network *network, const char *path);

/* False if the file could not be written. */
bool rtl_network_end_waveform(struct rtl_network *network);

#endif
