/* What is behind a torus_sim. */
#ifndef TORUS_COSIM_SIM_H
#define TORUS_COSIM_SIM_H

#include "crew.h"
#include "graph.h"
#include "inside.h"
#include "links.h"
#include "record.h"
#include "trace.h"
#include "waits.h"

/* The wait for the links, once the work is done. */
struct rest {
    bool awaited, reached;
    int64_t quiet_from; /* no packet has begun on a link since */
    int64_t deadline;
    int node, port; /* the first that lacks tokens, if pins show it */
};

enum { MAX_LOGGED_MESSAGES = 1000000 };

/* The program's end of its messages, under traffic = none. */
struct post {
    torus_delivery_fn *callback;
    void *user;
    bool calling;
    struct letter **arrived; /* room for one cycle's */
    struct message *log;     /* the first that were sent, to repeat a failure with */
    size_t sent;
    bool open; /* more may be sent */
};

struct torus_sim {
    struct settings settings;
    char *break_rule_origin; /* "run.ini:9", or NULL */
    struct setup setup;      /* its totals count the packets of all parts */
    struct crew *crew;
    struct graph *graph;       /* in its place, on a topology */
    struct recorder *recorder; /* or NULL */
    struct inside *inside;     /* or NULL */

    struct post post;
    struct waits waits;
    int64_t in_flight_at_last_look;
    int64_t cycle; /* the next to be simulated */
    struct rest rest;
    bool done;
    bool finished;
    torus_status unwritten; /* why its files are not all there */
    struct results results; /* once done or failed; counting unsent packets takes time */
    struct hottest hottest; /* once finished, as the model may then be gone */

    /* Set by a failure. */
    torus_status status;
    struct finding finding;
    char *report;
};

/* questions.c: each asks all parts, and makes one of their answers. They fill in the cycle. */
torus_status sim_ask(const torus_sim *sim, struct question question, const struct bytes **answers);
torus_status sim_work(const torus_sim *sim, struct question question, struct part_state *state);
torus_status sim_gather_results(const torus_sim *sim, enum job job, struct results *results);
torus_status sim_first_finding(const torus_sim *sim, enum job job, struct finding *finding,
                               bool *any);
torus_status sim_next_take(const torus_sim *sim, int64_t *cycle);
torus_status sim_audit(const torus_sim *sim, struct audit *audit);
torus_status sim_gather_hottest(const torus_sim *sim, struct hottest *hottest);
torus_status sim_gather_rest(const torus_sim *sim, struct part_rest *rest);

/* run.c. The first gives the failure that has ended the run, if one has. The second also refuses a
 * finished run, and the third a call from within a callback too. */
torus_status sim_outcome(const torus_sim *sim);
torus_status sim_can_go_on(const torus_sim *sim);
torus_status sim_can_run(const torus_sim *sim);

/* Makes the checks of the end, if all messages are in. */
void sim_close_post(torus_sim *sim);

/* messages.c. Deliver after every cycle in which a message is under way. */
torus_status post_init(struct post *post, int nodes);
void post_release(struct post *post);
void sim_deliver_messages(torus_sim *sim);
void sim_write_messages(const torus_sim *sim, FILE *file);

/* failure.c: each ends the run with a report, and gives the status. */
torus_status sim_fail_mismatch(torus_sim *sim, int node);
torus_status sim_fail_violation(torus_sim *sim, const struct finding *finding);
torus_status sim_fail_deadlock(torus_sim *sim);
torus_status sim_fail_standstill(torus_sim *sim, const struct finding *finding);

/* graph_run.c */
torus_status sim_build_graph(torus_sim *sim, const torus_config *config, double memory);
torus_status sim_run_graph(torus_sim *sim, int64_t until);

/* rest.c */
void sim_begin_rest(torus_sim *sim);
torus_status sim_watch_rest(torus_sim *sim);
torus_status sim_fail_rest(torus_sim *sim);

/* evidence.c: the files that a report names. */
void sim_write_reproduce(const torus_sim *sim, FILE *text);
void sim_list_evidence(const torus_sim *sim, FILE *text);
torus_status sim_save_evidence(const torus_sim *sim);

#endif
