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

/* signals.c: Ctrl-C, and the other signals that ask a program to end. They end it at once unless
 * that is deferred, and leave no temporary file and no tool running. */
void signals_install(void);

/* Dies of the signal that came: only then does a shell stop its script. */
_Noreturn void signals_exit(void);

#endif
