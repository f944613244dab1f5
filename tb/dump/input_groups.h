/* Inputs that one part of a bench is likely to drive. A dump does not show whether an input that
 * changes in the time step of an edge does so before the edge, so that is decided for each group.
 */
#ifndef TORUS_TB_DUMP_INPUT_GROUPS_H
#define TORUS_TB_DUMP_INPUT_GROUPS_H

#include "torus/torus.h"
#include "util/text.h"

enum { GROUP_RESET = 1, GROUP_LINKS = 2, GROUP_FIFOS = 4, GROUP_REGISTERS = 8, ALL_GROUPS = 15 };

unsigned input_group_of(const char *port);

/* To and from a list such as "reset,fifos", or "none". The second also takes "all". */
struct label input_groups_label(unsigned groups);
torus_status input_groups_parse(const char *list, unsigned *groups);

#endif
