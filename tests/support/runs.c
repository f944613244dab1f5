#include "tests/support/runs.h"

#include <ctype.h>
#include <stdlib.h>

#include "model/common/registers.h"

struct outcome torus(int status, const char *format, ...)
{
    char arguments[PATH_MAX];
    va_list values;
    va_start(values, format);
    vsnprintf(arguments, sizeof arguments, format, values);
    va_end(values);
    return program_run(arguments, status);
}

const char *expect_lockstep(const char *format, ...)
{
    char settings[PATH_MAX];
    va_list values;
    va_start(values, format);
    vsnprintf(settings, sizeof settings, format, values);
    va_end(values);

    const char *json = torus(TORUS_OK, "cosim --json %s", settings).out;
    assert_json_has(json, "{'complete': true, 'failure': null}");
    assert_true(json_figure(json, "packets_delivered") > 0);
    assert_true(json_figure(json, "packets_injected") ==
                json_figure(json, "packets_delivered") + json_figure(json, "packets_discarded"));
    return json;
}

void expect_random_lockstep(const char *router, unsigned seed, int count)
{
    const char *json = torus(TORUS_OK, "cosim --json --seeds %d --seed %u000 --cycles 1000 %s",
                             count, seed, router)
                           .out;
    assert_json_has(json, "{'status': 'ok', 'failures': 0, 'failure': null}");
    assert_true(json_figure(json, "runs") == count);
    assert_true(json_figure(json, "packets_delivered") > count);
}

static const char *after_blanks(const char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    return text;
}

/* The end of `wanted` if `text` begins with it, white space aside; otherwise NULL. */
static const char *end_of_match(const char *text, const char *wanted)
{
    if (isspace((unsigned char)*text))
        return NULL;
    for (; *(wanted = after_blanks(wanted)); wanted++, text++) {
        text = after_blanks(text);
        if (*text != *wanted)
            return NULL;
    }
    return text;
}

void edit_file(const char *path, const char *old, const char *replacement)
{
    const char *text = text_of(path);
    char *edited = NULL;
    for (const char *at = text; *at; at++) {
        const char *end = end_of_match(at, old);
        if (end && edited)
            fail_msg("%s has \"%s\" more than once", path, old);
        else if (end)
            assert_true(asprintf(&edited, "%.*s%s%s", (int)(at - text), text, replacement, end) >
                        0);
    }
    if (!edited)
        fail_msg("%s does not have \"%s\"", path, old);
    put_file(path, edited);
    free(edited);
}

/* The file begins with the reset, and the boot's cycles come before cycle 0. */
void expect_whole_waveform(const char *run, const char *file, const char *hardware,
                           const char *scopes)
{
    double cycles =
        json_figure(torus(TORUS_OK, "%s --waveform %s --json", run, file).out, "cycles");
    const char *results = torus(TORUS_OK, "diff %s %s --json", file, hardware).out;
    assert_json_has(results, phrase_of("{'scopes': [%s]}", scopes).text);
    assert_true(json_figure(results, "cycles") >= cycles + BOOT_REGISTERS);
    assert_true(json_figure(results, "packets") > 0);
}
