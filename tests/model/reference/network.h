/* A network of reference routers against the fast model, at every pin in every cycle. The hosts
 * send what the model's hosts send, and the wires flip the same bits. */
#ifndef TORUS_TESTS_REFERENCE_NETWORK_H
#define TORUS_TESTS_REFERENCE_NETWORK_H

#define BUSY "load=1 cycles=100000 chunks=1-8 priority_share=5 malformed_share=3 "

/* What happened in a run, so that a test can tell that it reached the rules that it is about. */
enum { FORWARD = 1, DISCARD = 2, DEPOSIT = 4, GUARD_FLAG = 8, RETRANSMIT = 16, POLL = 32 };

/* Fails the running test unless every pin agrees, and all of `events` have happened. */
void expect_agreement(const char *words, int cycles, unsigned events);

#endif
