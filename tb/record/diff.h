/* `torus diff`: the first difference between two recordings. */
#ifndef TORUS_TB_RECORD_DIFF_H
#define TORUS_TB_RECORD_DIFF_H

#include <stdio.h>

#include "torus/torus.h"

/* With TORUS_OK and TORUS_MISMATCH the whole report is in `out`. With any other status nothing is,
 * and torus_last_error() has the cause. */
torus_status recordings_diff(const char *a, const char *b, bool json, FILE *out);

#endif
