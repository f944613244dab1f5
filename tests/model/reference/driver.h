/* Drives one reference router by hand. It sits at (1,1,1) of a 4x4x4 network. */
#ifndef TORUS_TESTS_MODEL_REFERENCE_DRIVER_H
#define TORUS_TESTS_MODEL_REFERENCE_DRIVER_H

#include "model/common/packet.h"
#include "model/common/registers.h"
#include "model/reference/reference.h"
#include "tests/support/fixtures.h"

enum { X_PLUS, X_MINUS, Y_PLUS };
enum { BEAT = 8, CHUNK_BEATS = CHUNK_BYTES / BEAT };

extern struct reference_router *router;
extern struct output_pins out; /* after the latest tick */

/* One chunk on VC 0, for the next node along X+ and for this node. */
extern const struct header passing, ending;

/* Makes `router` with these settings, and writes its registers. */
void boot_with(const char *words);
int power_off(void **state);

torus_status tick(struct input_pins inputs);
void idle(int cycles);
torus_status write_register(int address, uint32_t value);

#endif
