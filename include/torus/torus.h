/* Simulate a torus of BlueGene/L-style routers: the C model, the RTL, or both in lockstep.
 *
 * Every type is opaque and every setting or result has a name, so adding one changes no caller.
 * Distinct handles share nothing, and may be used on different threads at once. Nothing here exits,
 * or prints but for a $display in your own RTL. A call that gives TORUS_BAD_INPUT, as one with a
 * null pointer does, leaves its handle usable. */
#ifndef TORUS_TORUS_H
#define TORUS_TORUS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct torus_config torus_config;
typedef struct torus_sim torus_sim;

/* Also the exit status of the `torus` program. Values are only ever added. */
typedef enum {
    TORUS_OK = 0,
    TORUS_MISMATCH = 1, /* RTL and model, or two recordings, differ */
    TORUS_BAD_INPUT = 2,
    TORUS_VIOLATION = 3, /* a checker or an RTL assertion fired */
    TORUS_DEADLOCK = 4,
    TORUS_SYSTEM = 5 /* memory, files, or a missing tool */
} torus_status;

const char *torus_version(void);

/* The full report of this thread's last failure; valid until its next call of the library. */
const char *torus_last_error(void);

/* Keys are those of settings files. A value that is set wins over one that is loaded, and that
 * over the preset, in whatever order the calls come. Values of dead_link, dead_node, liberty and
 * ram_liberty add up. Setting rtl loads the torus.ini of that folder, below all other files.
 * torus_config_new gives NULL without memory. */
torus_config *torus_config_new(void);
torus_status torus_config_set(torus_config *config, const char *key, const char *value);
torus_status torus_config_load(torus_config *config, const char *path);
void torus_config_free(torus_config *config);

/* Settings that contradict each other are refused here. RTL that is not in the cache is compiled,
 * which takes up to a minute. `config` may be freed afterwards. */
torus_status torus_sim_new(const torus_config *config, torus_sim **sim);
void torus_sim_free(torus_sim *sim);

/* Offers a copy of `bytes` in the next cycle to be simulated. Node x + X * (y + Y * z) is at x,y,z.
 * It needs the setting traffic = none. `tag` is the caller's, and comes back with the message. */
torus_status torus_sim_send(torus_sim *sim, uint32_t from, uint32_t to, const void *bytes,
                            size_t size, uint64_t tag);

/* A message's last beat was taken in `cycle`. Calls come from torus_sim_run and torus_sim_drain, in
 * order of cycle, then of `to`, then of sending. `bytes` is valid until the callback returns. It
 * may send and read results, but not run, finish or free the simulation. */
typedef void torus_delivery_fn(void *user, uint32_t from, uint32_t to, const void *bytes,
                               size_t size, uint64_t tag, uint64_t cycle);

/* A null `callback` ends the calls. */
torus_status torus_sim_on_delivery(torus_sim *sim, torus_delivery_fn *callback, void *user);

/* Runs for `cycles`, or to the end of a pattern or trace. After a mismatch, violation or deadlock,
 * every call that sends, runs or finishes gives that failure again. */
torus_status torus_sim_run(torus_sim *sim, uint64_t cycles);

/* The same, but it stops as soon as torus_sim_done. To reach `max_cycles` first is no failure: ask
 * torus_sim_done. */
torus_status torus_sim_drain(torus_sim *sim, uint64_t max_cycles);

/* Nothing is left to deliver, or the run has failed or is finished. */
bool torus_sim_done(const torus_sim *sim);

/* The next cycle to be simulated. */
uint64_t torus_sim_cycle(const torus_sim *sim);

/* Ends the run where it stands, and completes its recording. If all messages have arrived, it
 * checks that all tokens came home. A co-simulation of edited RTL that has run to its end then gets
 * the qualifying runs, which take some seconds, once; if one fails, the run has failed. After a
 * failure it writes the files that the failure's report names; a waveform takes a second run to
 * that cycle. Gives the run's failure, if it has one. */
torus_status torus_sim_finish(torus_sim *sim);

/* A numeric result so far, by a name such as "latency_p99" or "hot.accepted"; NaN for a figure that
 * does not exist. "progress" goes from 0 to 1, and is cheap enough to poll. */
torus_status torus_sim_stat(const torus_sim *sim, const char *name, double *value);

/* All results so far, as the object that `--json` prints. The caller frees `*json` with free(). */
torus_status torus_sim_json(const torus_sim *sim, char **json);

#ifdef __cplusplus
}
#endif
#endif
