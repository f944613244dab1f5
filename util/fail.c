#include "util/fail.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { REPORT_BYTES = 16384, ENDING_BYTES = 1024 };

static _Thread_local char last_report[REPORT_BYTES];

void fail_report(const char *format, ...)
{
    char report[REPORT_BYTES];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(report, sizeof report, format, arguments);
    va_end(arguments);

    /* A report that quotes a very long input loses its middle, since the remedy is at its end. */
    char *whole = NULL;
    va_start(arguments, format);
    if (length >= REPORT_BYTES && vasprintf(&whole, format, arguments) == length) {
        sprintf(report + REPORT_BYTES - ENDING_BYTES - sizeof "...", "...%s",
                whole + length - ENDING_BYTES);
        free(whole);
    }
    va_end(arguments);
    memcpy(last_report, report, strlen(report) + 1);
}

const char *torus_last_error(void)
{
    return last_report;
}
