#include "tests/support/fixtures.h"

#include <dirent.h>
#include <libgen.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "model/settings/config.h"
#include "util/rtl_sources.h"

static FILE *stream;
static char *stream_text;
static size_t stream_size;

int enter_scratch(void **state)
{
    (void)state;
    folder_remove("scratch");
    return folder_make("scratch") != TORUS_OK || chdir("scratch") != 0;
}

int leave_scratch(void **state)
{
    (void)state;
    return chdir("..");
}

torus_config *config_of(const char *words)
{
    torus_config *config = torus_config_new();
    char copy[PATH_MAX];
    assert_ok(path_format(copy, "%s", words));
    for (char *rest = copy; rest && rest[0];) {
        char *value = strsep(&rest, " ");
        const char *key = strsep(&value, "=");
        assert_ok(torus_config_set(config, key, value));
    }
    return config;
}

struct settings settings_of(const char *words)
{
    torus_config *config = config_of(words);
    struct settings settings;
    assert_ok(config_resolve(config, &settings));
    torus_config_free(config);
    return settings;
}

void put_file(const char *path, const char *text)
{
    char parent[PATH_MAX];
    assert_ok(path_format(parent, "%s", path));
    assert_ok(folder_make(dirname(parent)));
    assert_ok(file_write(path, text, strlen(text)));
}

const char *text_of(const char *path)
{
    static char *text;
    free(text);
    assert_ok(file_read(path, TORUS_SYSTEM, &text, NULL));
    return text;
}

void put_rtl(const char *folder)
{
    struct rtl_sources *sources = NULL;
    assert_ok(rtl_sources_read("", &sources));
    assert_ok(rtl_sources_write(sources, folder));
    rtl_sources_free(sources);
}

int count_entries(const char *folder)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, NULL);
    assert_true(count >= 2);
    for (int i = 0; i < count; i++)
        free(entries[i]);
    free(entries);
    return count - 2; /* . and .. */
}

FILE *capture(void)
{
    printed();
    free(stream_text);
    stream = open_memstream(&stream_text, &stream_size);
    assert_non_null(stream);
    return stream;
}

const char *printed(void)
{
    if (stream)
        fclose(stream);
    stream = NULL;
    return stream_text;
}

void assert_json_has(const char *text, const char *expected)
{
    char *quoted = strdup(expected);
    for (char *quote = quoted; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_t *members = json_loads(quoted, 0, NULL);
    json_t *object = json_loads(text, 0, NULL);
    free(quoted);
    assert_true(json_object_size(members) > 0);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(members, key, value)
    {
        if (!json_equal(value, json_object_get(object, key)))
            fail_msg("\"%s\" is not as in %s:\n%s", key, expected, text);
    }
    json_decref(members);
    json_decref(object);
}

double json_figure(const char *text, const char *key)
{
    json_t *object = json_loads(text, 0, NULL);
    double figure = 0;
    assert_int_equal(json_unpack(object, "{sF}", key, &figure), 0);
    json_decref(object);
    return figure;
}

double json_figure_at(const char *text, const char *path)
{
    json_t *all = json_loads(text, 0, NULL);
    const json_t *value = all;
    for (const char *at = path; *at; at += *at == '.') {
        size_t length = strcspn(at, ".");
        value = json_is_array(value) ? json_array_get(value, strtoul(at, NULL, 10))
                                     : json_object_getn(value, at, length);
        at += length;
    }
    if (!json_is_number(value) && !json_is_null(value))
        fail_msg("there is no figure %s in:\n%s", path, text);
    double figure = json_is_number(value) ? json_number_value(value) : NAN;
    json_decref(all);
    return figure;
}

static char *replaced_value;

void replace_variable(const char *name, const char *value)
{
    const char *before = getenv(name);
    replaced_value = strdup(before ? before : "");
    setenv(name, value, 1);
}

void restore_variable(const char *name)
{
    setenv(name, replaced_value, 1);
    free(replaced_value);
}
