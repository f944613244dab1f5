/* The reference router beside the Verilated one, under the bus functional model. */
#ifndef TORUS_TESTS_RTL_SIDE_BY_SIDE_H
#define TORUS_TESTS_RTL_SIDE_BY_SIDE_H

/* Fails the running test unless every pin agrees in every cycle, and all that the router can do has
 * shown at its pins. `router` is in words such as "link_bytes=1 transfers=1". */
void expect_same_pins(const char *router, unsigned seed, int cycles);

#endif
