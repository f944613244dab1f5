/* A search's verdict, for people. */
#ifndef TORUS_TESTS_DEADLOCK_REPORT_H
#define TORUS_TESTS_DEADLOCK_REPORT_H

#include <stdio.h>

#include "tests/deadlock/search.h"

void report_verdict(const struct problem *problem, const struct verdict *verdict, FILE *file);

#endif
