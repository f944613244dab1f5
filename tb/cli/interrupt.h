/* Ctrl-C, for commands that have results so far to give. */
#ifndef TORUS_CLI_INTERRUPT_H
#define TORUS_CLI_INTERRUPT_H

#include <signal.h>

extern volatile sig_atomic_t interrupted;

/* It serves once, so a second Ctrl-C ends the program. */
void catch_interrupt(void);

#endif
