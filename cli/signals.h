/* Ctrl-C, and the other signals that ask a program to end. They end it at once unless a command
 * defers that (interrupt.h), and leave no temporary file and no tool running. */
#ifndef TORUS_CLI_SIGNALS_H
#define TORUS_CLI_SIGNALS_H

void signals_install(void);

/* Dies of the signal that came: only then does a shell stop its script. */
_Noreturn void signals_exit(void);

#endif
