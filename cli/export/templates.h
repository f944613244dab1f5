/* The files of an export that are installed in share/torus/export, and filled in. */
#ifndef TORUS_CLI_EXPORT_TEMPLATES_H
#define TORUS_CLI_EXPORT_TEMPLATES_H

#include "model/common/settings.h"
#include "util/rtl_sources.h"

/* Copies the template `name` to `out`. A declaration of one of torus_node's parameters gets its
 * value as the default, and marks such as @SOURCES@ are replaced. */
torus_status template_fill(const char *name, const struct settings *settings,
                           const struct rtl_sources *sources, FILE *out);

#endif
