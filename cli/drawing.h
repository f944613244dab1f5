/* Topologies as a file for Graphviz. */
#ifndef TORUS_CLI_DRAWING_H
#define TORUS_CLI_DRAWING_H

#include "model/topology/topology.h"

/* One graph for each, whole or not at all. */
torus_status drawing_write(const char *path, const struct topology *topologies, int count);

#endif
