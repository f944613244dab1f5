#include "tests/support/runs.h"

#include <stdlib.h>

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

void edit_file(const char *path, const char *old, const char *replacement)
{
    const char *text = text_of(path);
    assert_contains(text, old);
    const char *found = strstr(text, old);
    assert_null(strstr(found + 1, old));
    char *edited = NULL;
    assert_true(asprintf(&edited, "%.*s%s%s", (int)(found - text), text, replacement,
                         found + strlen(old)) > 0);
    put_file(path, edited);
    free(edited);
}
