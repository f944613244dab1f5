#include "tests/synth/stub.h"

#include <stdlib.h>
#include <unistd.h>

#include "synth/synth.h"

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
    put_edited(SOURCE, text_of(SOURCE_FOLDER "/tests/synth/stub/torus_node.sv"), old, new);
}

torus_status synth(const char *words, bool json)
{
    struct settings settings = settings_of(words);
    assert_ok(path_format(settings.input.rtl, FOLDER));
    if (access(LIBERTY, F_OK) == 0)
        assert_true(paths_add(&settings.synth.liberty, LIBERTY));
    setenv("XDG_CACHE_HOME", "cache", 1);
    return synth_run(&settings, json, capture());
}

torus_status synth_with_path(const char *words, const char *path)
{
    char before[PATH_MAX];
    assert_ok(path_format(before, "%s", getenv("PATH")));
    setenv("PATH", path, 1);
    torus_status status = synth(words, true);
    setenv("PATH", before, 1);
    return status;
}

double synth_figure(const char *words, const char *key)
{
    assert_ok(synth(words, true));
    return json_figure(printed(), key);
}

void run_by_hand(const char *const *argv)
{
    int exit_status = -1;
    assert_ok(tool_run(&(struct tool){argv, "", WORK_FOLDER, "by-hand.log"}, &exit_status));
    assert_int_equal(exit_status, 0);
}

void assert_refused(const char *words, const char *cause)
{
    assert_fails(synth(words, false), TORUS_BAD_INPUT, cause);
    assert_string_equal(printed(), "");
}

void assert_lists(const char *key, const char *path, const char *members)
{
    json_t *report = json_loads(printed(), 0, NULL);
    const json_t *list = json_object_get(report, key);
    for (size_t at = 0; at < json_array_size(list); at++) {
        const json_t *element = json_array_get(list, at);
        if (strcmp(json_string_value(json_object_get(element, "path")), path) != 0)
            continue;
        char *text = json_dumps(element, 0);
        assert_json_has(text, members);
        free(text);
        json_decref(report);
        return;
    }
    fail_msg("%s has no %s in:\n%s", key, path, printed());
}
