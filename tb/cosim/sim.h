/* What is behind a torus_sim. */
#ifndef TORUS_COSIM_SIM_H
#define TORUS_COSIM_SIM_H

#include "bench.h"
#include "model.h"
#include "plugin.h"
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
    struct workload *workload;

    /* Each is there only if the engine and the checks need it. */
    struct model *model;
    struct bench *bench;
    struct rtl_sources *sources;
    struct rtl_sources *gates; /* which run in their place */
    struct recorder *recorder;

    struct post post;
    struct waits waits;
    int64_t in_flight_at_last_look;
    int64_t cycle; /* the next to be simulated */
    struct rest rest;
    bool done;
    bool finished;
    struct results results; /* once done or failed; counting unsent packets takes time */

    /* Set by a failure. */
    torus_status status;
    struct finding finding;
    char *report;
};

/* The workload whose results are the run's: the model's, if there is a model. */
static inline struct workload *sim_workload(const torus_sim *sim)
{
    return sim->bench && !sim->model ? sim->bench->hosts.workload : sim->workload;
}

torus_status sim_load_plugin(const torus_sim *sim, enum plugin_kind kind,
                             const struct plugin_api **plugin);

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
torus_status sim_fail_mismatch(torus_sim *sim, int node, const struct output_pins *model,
                               const struct output_pins *rtl);
torus_status sim_fail_violation(torus_sim *sim, const struct finding *finding);
torus_status sim_fail_deadlock(torus_sim *sim);

/* rest.c. `pins` are those of the cycle just simulated, or NULL in a run without any. */
void sim_begin_rest(torus_sim *sim);
void sim_watch_rest(torus_sim *sim, const struct output_pins *pins);
torus_status sim_fail_rest(torus_sim *sim);

/* An assertion that fired in the RTL, as a finding; false if none did. */
bool sim_assertion(const torus_sim *sim, struct finding *finding);

/* evidence.c: the files that a report names. */
void sim_write_reproduce(const torus_sim *sim, FILE *text);
void sim_list_evidence(const torus_sim *sim, FILE *text);
torus_status sim_save_evidence(const torus_sim *sim);

#endif
