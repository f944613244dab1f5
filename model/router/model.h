/* The fast model: a network of the routers of docs/spec/router.md, worked packet by packet. It
 * has the nodes of its workload, all or a part (boundary.h), and is asked about no other.
 *
 * Cycle 0 is the first after boot: the registers are written, and every FIFO is empty and ready. */
#ifndef TORUS_ROUTER_MODEL_H
#define TORUS_ROUTER_MODEL_H

#include <stdio.h>

#include "model/common/buffer_view.h"
#include "model/common/pins.h"
#include "model/hosts/workload.h"
#include "model/router/observer.h"

struct settings;

struct model;

/* `settings` and `workload` must outlive the model. One made `with_pins` is moved by model_step,
 * any other by model_run; both run the same scheduler. */
torus_status model_new(const struct settings *settings, struct workload *workload, bool with_pins,
                       struct model **model);
void model_free(struct model *model);

/* An upper bound on the memory for one node, with every buffer full of the smallest packets. */
size_t model_node_bytes(const struct settings *settings, bool with_pins);

/* For a whole network: simulates the cycles before `until`. Idle ones cost next to nothing. */
void model_run(struct model *model, int64_t until);

/* A part goes a cycle at a time, and takes the other parts' remote events in between.
 * model_run_cycle gives the next cycle in which anything is due, but for those remote events; all
 * parts may skip to the earliest.
 */
int64_t model_run_cycle(struct model *model);
void model_skip_to(struct model *model, int64_t cycle);
void model_take_event(struct model *model, const struct remote_event *remote);

/* Simulates the next cycle and gives its nodes' outputs in it, valid until the next call; with
 * rtl_nodes, only those of that box and its neighbours. The hosts read polled_register() in every
 * cycle from 0 on, and write no register. */
const struct output_pins *model_step(struct model *model);

/* After model_step: the packet of which an injection FIFO has taken a beat in this cycle or before,
 * and not the last before. NULL if there is none. */
const struct packet *model_injecting(const struct model *model, int node, int fifo);

/* The workload has a new packet for `node`, from the next cycle to be simulated. */
void model_ask_host(struct model *model, int node);

/* For a whole network, before its first cycle, if the run is observed. */
void model_set_observer(struct model *model, const struct observer *observer);

/* For a run that is observed or has messages. Stalls are counted only for an observer. */
struct link_use model_link_use(const struct model *model, int node, int port);

/* The buffer of VC `vc`, which exists, at input `port`. Not for voqnet. On reliable links it has
 * only the good packets that are present, so it may look emptier than it is, but never fuller. */
struct buffer_view model_buffer(const struct model *model, int node, int port, int vc);

/* Packets held anywhere in the network, counted by walking the queues. Each counts once: deposited
 * and bad copies do not. */
int64_t model_count_packets(const struct model *model);

/* Whether every token count of every node is full, or will be with the refunds on their way. */
bool model_tokens_are_home(const struct model *model);

/* Once the workload is done: every token of every reliable link is home, and no packet frame is
 * being sent or is still to be retransmitted. Always true on direct links. Run on until this holds
 * before asking model_tokens_are_home. */
bool model_is_at_rest(const struct model *model);

/* The first LINK_FAILED flag (SPEC K14), if there is one: by the cycle from which it is set, then
 * by node, then by port. Looks at every link. */
bool model_failed_link(const struct model *model, int64_t *cycle, int *node, int *port);

/* Before the first model_step, for model_explain. It makes each step about twice as slow. */
void model_keep_history(struct model *model);

/* For a mismatch report, after model_step of cycle x: one line, with no newline, on what a source's
 * queue did about a start in that cycle, citing its rule. `vc` is ignored for an injection FIFO.
 * "waits: a turn from X to Y needs 16 tokens, has 8 (SPEC T2)" */
void model_explain(const struct model *model, int node, int source, int vc, FILE *text);

struct model_packet {
    bool exists;
    uint64_t id;
    struct header header;
};

/* The packet of which model_explain speaks. */
struct model_packet model_queue_packet(const struct model *model, int node, int source, int vc);

/* The latest packet that left a source, went onto a link, or came up in a reception FIFO. */
struct model_packet model_source_packet(const struct model *model, int node, int source);
struct model_packet model_link_packet(const struct model *model, int node, int port);
struct model_packet model_reception_packet(const struct model *model, int node, int fifo);

#endif
