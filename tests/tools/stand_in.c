#include "stand_in.h"

#include <stdlib.h>
#include <unistd.h>

#include "synth.h"

void put_edited(const char *path, const char *text, const char *old, const char *new)
{
    const char *at = strstr(text, old);
    assert_non_null(at);
    fprintf(capture(), "%.*s%s%s", (int)(at - text), text, new, at + strlen(old));
    put_file(path, printed());
}

void plant(const char *old, const char *new)
{
    put_file(FOLDER "/torus.f", "torus_node.sv\n");
    put_edited(SOURCE, text_of(SOURCE_FOLDER "/tests/tools/stand_in/torus_node.sv"), old, new);
}

torus_status synth(const char *words, bool json)
{
    struct settings settings = settings_of(words);
    assert_ok(path_format(settings.rtl, FOLDER));
    if (access(LIBERTY, F_OK) == 0)
        assert_ok(path_format(settings.liberty, LIBERTY));
    setenv("XDG_CACHE_HOME", "cache", 1);
    return synth_run(&settings, json, capture());
}

double synth_figure(const char *words, const char *key)
{
    assert_ok(synth(words, true));
    return json_figure(printed(), key);
}

void assert_refused(const char *words, const char *cause)
{
    assert_fails(synth(words, false), TORUS_BAD_INPUT, cause);
    assert_string_equal(printed(), "");
}
