/* `torus export`: an IP folder, for a user to take into a design or to edit. */
#ifndef TORUS_CLI_EXPORT_EXPORT_H
#define TORUS_CLI_EXPORT_EXPORT_H

#include <stdio.h>

#include "model/common/settings.h"
#include "torus/torus.h"

/* Writes what docs/guide/export.md lists into `folder`, and tells `out` what to do next. A file
 * that is there already, with other contents, is bad input. After any failure nothing has been
 * written. */
torus_status export_ip(const struct settings *settings, const char *folder, FILE *out);

#endif
