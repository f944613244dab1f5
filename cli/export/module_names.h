/* Yosys calls a module with parameters \$paramod$<hash>\torus_queue, or
 * \$paramod\torus_timer\<parameters>. These are the plain names that take their place. */
#ifndef TORUS_CLI_EXPORT_MODULE_NAMES_H
#define TORUS_CLI_EXPORT_MODULE_NAMES_H

#include <jansson.h>
#include <stdio.h>

#include "torus/torus.h"

/* An object from Yosys's names to plain ones, for the modules that `verilog` defines and for
 * `rams`, as rams_gather gives them. The caller releases `*names` in any case. */
torus_status module_names_choose(const char *verilog, json_t *rams, json_t **names);

/* Copies Verilog from `start` up to `end`, with those names replaced. */
void module_names_apply(json_t *names, const char *start, const char *end, FILE *out);

#endif
