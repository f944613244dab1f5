/* Synthesis of stub/torus_node.sv, whose figures are counted by hand, and of edited copies. */
#ifndef TORUS_TESTS_SYNTH_STUB_H
#define TORUS_TESTS_SYNTH_STUB_H

#include "tests/support/fixtures.h"

/* Characters that mean something to Yosys, to ABC, to Tcl or to a shell. */
#define FOLDER "my \"rtl\"; [1] $x"
#define SOURCE FOLDER "/torus_node.sv"
#define LIBERTY FOLDER "/my cells.lib"
#define SUM "first + second;"

/* Writes `text` with its first `old` replaced. */
void put_edited(const char *path, const char *text, const char *old, const char *new);

/* Writes SOURCE afresh, with one edit. */
void plant(const char *old, const char *new);

/* With LIBERTY, if there is such a file, and a cache in the scratch folder. The report is
 * printed(). */
torus_status synth(const char *words, bool json);

/* The same, as JSON, with `path` for PATH. */
torus_status synth_with_path(const char *words, const char *path);

/* Gives a figure of the JSON report. */
double synth_figure(const char *words, const char *key);

/* In the work folder, where its output is by-hand.log. */
void run_by_hand(const char *const *argv);

void assert_refused(const char *words, const char *cause);

/* Fails unless the array `key` of the last report has an element with this path and these members.
 */
void assert_lists(const char *key, const char *path, const char *members);

#endif
