/* How a command learns that it is asked to end. */
#ifndef TORUS_CLI_INTERRUPT_H
#define TORUS_CLI_INTERRUPT_H

#include <signal.h>
#include <stdatomic.h>

/* The first signal that asked, or 0. */
extern volatile sig_atomic_t interrupted;

/* While this is set, the first signal only sets `interrupted` and stops the tools, so that a run
 * can give its results so far. A later one still ends the program. */
extern atomic_bool interrupt_is_deferred;

#endif
