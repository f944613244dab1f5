/* Small random circuits in Verilog, for a body of small_node.h. */
#ifndef TORUS_TESTS_TB_LANES_RANDOM_CIRCUIT_H
#define TORUS_TESTS_TB_LANES_RANDOM_CIRCUIT_H

#include <stdint.h>
#include <stdio.h>

enum { CIRCUIT_OUTPUTS = 32 };

/* It reads `inputs`, and drives `outputs` from `first_output` on. These do not depend on the state
 * at power-up if rst_i is high at the first edge. */
void write_random_circuit(uint64_t seed, int first_output, FILE *file);

#endif
