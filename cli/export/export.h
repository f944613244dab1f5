/* `torus export`: an IP folder, for a user to take into a design or to edit. */
#ifndef TORUS_CLI_EXPORT_EXPORT_H
#define TORUS_CLI_EXPORT_EXPORT_H

#include <stdio.h>

#include "model/common/settings.h"
#include "torus/torus.h"
#include "util/rtl_sources.h"

/* Writes what docs/guide/export.md lists into `folder`, and tells `out` what to do next. A file
 * that is there already, with other contents, is bad input. After any failure nothing has been
 * written. */
torus_status export_ip(const struct settings *settings, const char *folder, FILE *out);

/* plain_verilog.c. Its torus_node has the ports and parameters of the source, but refuses other
 * values than those of `settings`. */
torus_status plain_verilog_write(const struct settings *settings, const struct rtl_sources *sources,
                                 FILE *out);

/* register_map.c: as SystemRDL, as a C header, and as a table in Markdown. */
void register_map_write_rdl(FILE *out);
void register_map_write_header(const struct hardware *hardware, FILE *out);
void register_map_write_table(FILE *out);

/* templates.c. Copies the template `name` to `out`. A declaration of one of torus_node's parameters
 * gets its value as the default, and marks such as @SOURCES@ are replaced. */
torus_status template_fill(const char *name, const struct settings *settings,
                           const struct rtl_sources *sources, FILE *out);

#endif
