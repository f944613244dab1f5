/* What is behind a torus_sim. */
#ifndef TORUS_SIM_RUN_SIM_H
#define TORUS_SIM_RUN_SIM_H

#include "model/apps/trace.h"
#include "model/graph/graph.h"
#include "sim/observe/links.h"
#include "sim/observe/observation.h"
#include "sim/parts/parts.h"
#include "sim/run/qualify.h"
#include "tb/check/waits.h"
#include "tb/node/node_bench.h"
#include "tb/record/record.h"

/* The wait for the links, once the work is done. */
struct rest {
    bool awaited, reached;
    int64_t quiet_from; /* no packet has begun on a link since */
    int64_t deadline;
    int node, port; /* the first that lacks tokens, if pins show it */
};

enum { MAX_LOGGED_MESSAGES = 1000000 };

/* The program's end of its messages, under traffic = none. */
struct message_port {
    torus_delivery_fn *callback;
    void *user;
    bool calling;
    struct posted_message **arrived; /* room for one cycle's */
    struct message *log;             /* the first that were sent, to repeat a failure with */
    size_t sent;
    bool open; /* more may be sent */
};

struct torus_sim {
    struct settings given;
    struct settings settings; /* the same, until a restart changes the network and the failures */
    torus_config *config;     /* a copy, which knows the files that it was loaded from */
    const torus_sim *parent;  /* the run that was asked for, if this is one of its trials */
    struct setup setup;       /* its totals count the packets of all parts */
    struct worker_pool *pool;
    struct graph *graph;             /* in its place, on a topology */
    struct recorder *recorder;       /* or NULL */
    struct observation *observation; /* or NULL */

    struct message_port messages;
    struct waits waits;
    int64_t in_flight_at_last_look;
    int64_t cycle;     /* the next to be simulated, counted from the latest boot */
    int64_t job_cycle; /* the same as the user counts, from the first */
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
    size_t report_size;

    struct qualification qualification;
    struct {
        bool is_set; /* the failure is not this run's, but that of one router under this stimulus */
        struct stimulus stimulus;
        struct place place;
    } of_one_router;
};

/* sim.c. With a `parent`, which must outlive it, it takes that one's RTL. `shared` is
 * NULL, or the engine that lanes_share gave for that RTL. */
torus_status sim_new(const torus_config *config, const torus_sim *parent,
                     const struct rtl_engine *shared, torus_sim **sim);

/* The run whose report and files a failure has. */
static inline const torus_sim *sim_that_failed(const torus_sim *sim)
{
    return sim->qualification.failed ? sim->qualification.failed : sim;
}

static inline struct place sim_failed_place(const torus_sim *sim)
{
    return sim->of_one_router.is_set
               ? sim->of_one_router.place
               : geometry_place(&sim->settings.network.geometry, sim->finding.node);
}

/* results.c: those so far, whether the run has parts or not. */
torus_status sim_gather_results(const torus_sim *sim, struct results *results);
torus_status sim_gather_hottest(const torus_sim *sim, struct hottest *hottest);

/* run.c. The first gives the failure that has ended the run, if one has. The second also refuses a
 * finished run, and the third a call from within a callback too. */
torus_status sim_outcome(const torus_sim *sim);
torus_status sim_can_go_on(const torus_sim *sim);
torus_status sim_can_run(const torus_sim *sim);

/* Fails if a host has run out of memory, or a schedule is stuck. */
torus_status sim_check_hosts(const torus_sim *sim);

/* Makes the checks of the end, if all messages are in. */
void sim_close_message_port(torus_sim *sim);

/* messages.c. Deliver after every cycle in which a message is under way. */
torus_status message_port_init(struct message_port *messages, int nodes);
void message_port_release(struct message_port *messages);
void sim_deliver_messages(torus_sim *sim);
void sim_write_messages(const torus_sim *sim, FILE *file);

/* failure.c: each ends the run with a report, and gives the status. */
torus_status sim_fail_mismatch(torus_sim *sim, int node);
torus_status sim_fail(torus_sim *sim, torus_status status, const struct finding *finding);
torus_status sim_fail_deadlock(torus_sim *sim);
torus_status sim_fail_as_one_router(torus_sim *sim, const struct node_bench *bench,
                                    struct stimulus stimulus, torus_status status);

/* sim_fail, with a finding in the cycle that was simulated last. */
torus_status sim_fail_now(torus_sim *sim, torus_status status, int node, const char *signal,
                          const char *format, ...) __attribute__((format(printf, 5, 6)));

/* sim.c. Builds the network, and boots it. */
torus_status sim_build_parts(torus_sim *sim, const struct ranks *ranks);

/* job.c. The second gives NEVER once no failure can harm the job. */
torus_status sim_check_job(const torus_sim *sim, const torus_config *config);
int64_t sim_next_failure(const torus_sim *sim);
torus_status sim_restart(torus_sim *sim);
struct job_results sim_job(const torus_sim *sim);

/* graph_run.c */
torus_status sim_build_graph(torus_sim *sim, const torus_config *config, double memory);
torus_status sim_run_graph(torus_sim *sim, int64_t until);

/* rest.c */
void sim_begin_rest(torus_sim *sim);
torus_status sim_watch_rest(torus_sim *sim);
torus_status sim_fail_rest(torus_sim *sim);

/* evidence.c: the files that a report names. */
json_t *sim_failure_to_json(const torus_sim *sim);
void sim_list_evidence(const torus_sim *sim, FILE *text);
torus_status sim_save_evidence(const torus_sim *sim);

#endif
