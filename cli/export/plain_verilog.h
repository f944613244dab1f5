/* The router as one file of Verilog-2005, which Yosys makes of the sources. */
#ifndef TORUS_CLI_EXPORT_PLAIN_VERILOG_H
#define TORUS_CLI_EXPORT_PLAIN_VERILOG_H

#include "model/common/settings.h"
#include "util/rtl_sources.h"

/* Its torus_node has the ports and parameters of the source, but refuses other values than those
 * of `settings`. */
torus_status plain_verilog_write(const struct settings *settings, const struct rtl_sources *sources,
                                 FILE *out);

#endif
