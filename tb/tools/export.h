/* `torus export`: the RTL, for a user to edit or to take into a design. */
#ifndef TORUS_TOOLS_EXPORT_H
#define TORUS_TOOLS_EXPORT_H

#include <stdio.h>

#include "settings.h"
#include "torus/torus.h"

/* Writes the RTL and its file list into `folder`, and tells `out` what to do next. If a file of
 * the same name there has other contents, it is bad input and nothing is written. */
torus_status export_rtl(const struct settings *settings, const char *folder, FILE *out);

#endif
