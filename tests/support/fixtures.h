/* Scratch files, settings and JSON for tests. Each function fails the running test if it cannot
 * work. */
#ifndef TORUS_TESTS_SUPPORT_FIXTURES_H
#define TORUS_TESTS_SUPPORT_FIXTURES_H

#include <jansson.h>
#include <stdio.h>

#include "model/common/settings.h"
#include "tests/support/testing.h"
#include "util/tools.h"

#define assert_ok(call)                                                                            \
    do {                                                                                           \
        if ((call) != TORUS_OK)                                                                    \
            fail_msg("%s", torus_last_error());                                                    \
    } while (0)

#define assert_fails(call, status, part)                                                           \
    do {                                                                                           \
        assert_int_equal((call), (status));                                                        \
        assert_contains(torus_last_error(), (part));                                               \
    } while (0)

/* A test that runs in an empty folder. */
#define SCRATCH_TEST(name) cmocka_unit_test_setup_teardown(name, enter_scratch, leave_scratch)
int enter_scratch(void **state);
int leave_scratch(void **state);

/* From words such as "dims=2x2x1 link_bytes=1". */
torus_config *config_of(const char *words);
struct settings settings_of(const char *words);

/* Makes the file's folder too. */
void put_file(const char *path, const char *text);

/* The text is valid until the next call. */
const char *text_of(const char *path);

/* The installed RTL and its list, without the rest of an export, which takes Yosys. */
void put_rtl(const char *folder);

/* Sets a variable of the environment until restore_variable, for one variable at a time. */
void replace_variable(const char *name, const char *value);
void restore_variable(const char *name);

int count_entries(const char *folder);

/* An empty stream to print to. printed() closes it; its text is valid until the next capture(). */
FILE *capture(void);
const char *printed(void);

/* Compares the members that `expected`, a JSON object with ' for ", has. */
void assert_json_has(const char *text, const char *expected);
double json_figure(const char *text, const char *key);

/* By a path such as "points.0.accepted". NaN for null. */
double json_figure_at(const char *text, const char *path);

#endif
