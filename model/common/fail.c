#include "fail.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { REPORT_BYTES = 16384 };

static _Thread_local char last_report[REPORT_BYTES];

void fail_report(const char *format, ...)
{
    char report[REPORT_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(report, sizeof report, format, arguments);
    va_end(arguments);
    memcpy(last_report, report, strlen(report) + 1);
}

const char *torus_last_error(void)
{
    return last_report;
}
