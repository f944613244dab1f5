/* Signs of life on standard error, if that is a terminal. */
#ifndef TORUS_CLI_PROGRESS_H
#define TORUS_CLI_PROGRESS_H

#include "util/tools.h"

#define ERASE_LINE "\r\033[K"

/* A line that stays. */
void progress_note(const char *text);

/* Calls torus_sim_new, and says what is going on if that takes over a second. It also says if
 * a netlist lacks the assertions. */
torus_status progress_sim_new(const torus_config *config, torus_sim **sim);

/* One line that is written over as a run goes on. */
struct progress {
    double started, next_update;
    bool on_terminal, shown, has_judged_length;
};

struct progress progress_start(void);
void progress_update(struct progress *progress, const torus_sim *sim, double now);
void progress_count(struct progress *progress, int64_t runs, int64_t all, int64_t failures);
void progress_erase(const struct progress *progress);

/* Says once, wherever standard error goes, if a run in Verilator is better made in lanes. */
void progress_suggest_netlist(struct progress *progress, const torus_sim *sim, double nodes);

/* After a failure's report: says so if torus_sim_finish is going to make a waveform. */
void progress_note_waveform(const torus_sim *sim);

#endif
