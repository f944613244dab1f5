#include "runs.h"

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

static const char *draw(unsigned *seed, const char *const *choices)
{
    int count = 0;
    while (choices[count])
        count++;
    return choices[rand_r(seed) % count];
}

#define DRAW(...) draw(&seed, (const char *const[]){__VA_ARGS__, NULL})

void expect_random_lockstep(const char *router, unsigned seed, int count)
{
    for (int run = 0; run < count; run++) {
        const char *drawn[] = {
            DRAW("2x2x2", "3x2x1", "1x3x4", "5", "2mx3m", "3x1x3m", "2x3x2", "1x1x7"),
            DRAW("uniform", "uniform", "uniform", "tornado", "randperm", "hotspot:0,0,0"),
            DRAW("0.4", "1.5", "3", "6"),
            DRAW("1-8", "1-8", "1", "1,2", "1,8"),
            DRAW("adaptive", "adaptive", "mixed", "deterministic"),
            DRAW("auto", "auto", "plus", "minus"),
            DRAW("1", "1", "2", "17"),
            DRAW("0", "0", "37", "100"),
            DRAW("0", "10", "50"),
            DRAW("0", "0", "10"),
            DRAW("100", "100", "60"),
            DRAW("100", "100", "50"),
            DRAW("0", "20", "70"),
        };
        expect_lockstep("--dims %s --traffic %s --load %s --chunks %s --routing %s --hints %s "
                        "--link-delay %s --inject-share %s --priority-share %s "
                        "--malformed-share %s --sender-duty %s --receiver-duty %s "
                        "--deposit-share %s --warmup 0 --cycles 1000 --seed %d %s",
                        drawn[0], drawn[1], drawn[2], drawn[3], drawn[4], drawn[5], drawn[6],
                        drawn[7], drawn[8], drawn[9], drawn[10], drawn[11], drawn[12],
                        rand_r(&seed), router);
    }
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
