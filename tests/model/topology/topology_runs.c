#include "tests/model/topology/topology_runs.h"

#include <stdlib.h>

static torus_sim *last;
static char words[512];

static torus_sim *start_words(void)
{
    torus_sim_free(last);
    torus_config *config = config_of(words);
    torus_status status = torus_sim_new(config, &last);
    torus_config_free(config);
    assert_ok(status);
    return last;
}

#define FORMAT_WORDS(format)                                                                       \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    vsnprintf(words, sizeof words, format, arguments);                                             \
    va_end(arguments)

torus_sim *start(const char *format, ...)
{
    FORMAT_WORDS(format);
    return start_words();
}

torus_sim *run(const char *format, ...)
{
    FORMAT_WORDS(format);
    if (torus_sim_drain(start_words(), 10000000) != TORUS_OK || !torus_sim_done(last))
        fail_msg("%s did not drain: %s", words, torus_last_error());
    return last;
}

double figure(const char *name)
{
    double value = 0;
    assert_ok(torus_sim_stat(last, name, &value));
    return value;
}

const char *results(void)
{
    static char *json;
    free(json);
    assert_ok(torus_sim_json(last, &json));
    return json;
}

const char *last_words(void)
{
    return words;
}
