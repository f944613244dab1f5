/* The report of `torus synth`, for people and for programs. */
#ifndef TORUS_SYNTH_REPORT_H
#define TORUS_SYNTH_REPORT_H

#include "figures.h"

void synth_write_text(const struct settings *settings, const struct rtl_sources *sources,
                      const struct figures *figures, FILE *out);
torus_status synth_write_json(const struct settings *settings, const struct figures *figures,
                              FILE *out);

#endif
