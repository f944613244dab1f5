/* The checkers: a scoreboard, a monitor on each link, and a watch on progress.
 *
 * They see pins, share no code with the model's router, and assume nothing of a router's timing or
 * arbitration. So they catch faults that RTL and model have in common, and can judge RTL that
 * differs on purpose. They also tell the workload what became of its packets. */
#ifndef TORUS_TB_CHECK_CHECKERS_H
#define TORUS_TB_CHECK_CHECKERS_H

#include <stdio.h>

#include "model/common/buffer_view.h"
#include "model/common/pins.h"
#include "model/hosts/workload.h"
#include "tb/check/finding.h"

struct checkers;

/* They watch the nodes of `workload`, all or a part. */
torus_status checkers_new(const struct network_settings *settings,
                          const struct traffic_settings *traffic, struct workload *workload,
                          struct checkers **checkers);
void checkers_free(struct checkers *checkers);

/* An upper bound on the memory for one node. */
size_t checkers_node_bytes(const struct network_settings *settings,
                           const struct traffic_settings *traffic);

/* A host begins a packet; then each of its beats is taken, the first one too. */
torus_status checkers_begin_injection(struct checkers *checkers, int fifo,
                                      const struct packet *packet, int64_t cycle);
void checkers_inject_beat(struct checkers *checkers, uint64_t id, int64_t cycle);

/* One node's pins in one cycle. The first only saves time, if it is called a node or two ahead. */
void checkers_prefetch(const struct checkers *checkers, int node, const struct output_pins *pins);
torus_status checkers_watch(struct checkers *checkers, int node, int64_t cycle,
                            const struct output_pins *pins, unsigned receive_ready);

void checkers_take_event(struct checkers *checkers, const struct remote_event *remote);

/* The longest that a sound network with work to do may show no packet on any pin. */
int64_t checkers_patience(const struct network_settings *settings,
                          const struct traffic_settings *traffic);

/* The latest cycle in which a pin of theirs showed one. */
int64_t checkers_last_life(const struct checkers *checkers);

/* Fires if all parts have been quiet for longer, or a head is starving. Rule out a deadlock first.
 */
void checkers_expect_progress(struct checkers *checkers, int64_t cycle, int64_t last_life);

/* Call once every packet has arrived: fires unless all tokens have come home. */
void checkers_expect_rest(struct checkers *checkers, int64_t cycle);

/* The first violation, or NULL. After one, the checkers look no further. */
const struct finding *checkers_violation(const struct checkers *checkers);

struct buffer_view checkers_buffer(const struct checkers *checkers, int node, int port, int vc);

/* An indented table of the latest packets through a node. */
void checkers_write_history(const struct checkers *checkers, int node, FILE *text);

#endif
