/* What the fuzzers share. Each runs in a scratch folder of its own, and ends at a broken claim. */
#ifndef TORUS_TESTS_FUZZ_HARNESS_H
#define TORUS_TESTS_FUZZ_HARNESS_H

#include <string.h>

#include "model/common/settings.h"
#include "util/fail.h"
#include "util/rtl_sources.h"

/* Each fuzzer defines this. `text` is a copy of the input, with a NUL after its `size` bytes. */
void fuzz(char *text, size_t size);

#define CLAIM(condition) ((condition) ? (void)0 : claim_broken(__FILE__, __LINE__, #condition))
#define CLAIM_OK(call) CLAIM((call) == TORUS_OK)
_Noreturn void claim_broken(const char *file, int line, const char *claim);

/* Whether `status` is TORUS_OK. Any other must be `refusal`, with a new message that names `place`.
 */
bool accepted(torus_status status, torus_status refusal, const char *place);

/* Cuts off the text up to the next line of "===", so that one input can hold several files. */
char *next_part(char **rest);

void put_text(const char *path, const char *text);

/* An empty stream. printed() gives its text, which is valid until the next capture(). */
FILE *capture(void);
const char *printed(void);

struct settings default_settings(void);

/* The folder "rtl", with one empty file. */
const struct rtl_sources *empty_rtl(void);

#endif
