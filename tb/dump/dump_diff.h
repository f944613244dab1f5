/* `torus diff WAVE`: the routers of a dump against the reference router. */
#ifndef TORUS_TB_DUMP_DUMP_DIFF_H
#define TORUS_TB_DUMP_DUMP_DIFF_H

#include "tb/dump/dumped_node.h"

/* A fault of a router gives TORUS_MISMATCH, and one of its bench TORUS_BAD_INPUT. If the dump could
 * be judged, it `is_reported` in `out`. Otherwise torus_last_error() has the cause. */
torus_status dump_diff(const struct dump_request *request, bool json, FILE *out, bool *is_reported);

#endif
