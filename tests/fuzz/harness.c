#include "tests/fuzz/harness.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "model/settings/config.h"

static char scratch[PATH_MAX];
static int start_folder, own_errors;
static FILE *stream;
static char *stream_text;
static size_t stream_size;

static void remove_scratch(void)
{
    folder_remove(scratch);
}

int LLVMFuzzerInitialize(void)
{
    /* libFuzzer closes the standard streams afterwards, if it is told to. */
    own_errors = dup(STDERR_FILENO);
    start_folder = open(".", O_PATH);
    CLAIM_OK(folder_make_temporary(scratch));
    atexit(remove_scratch);
    setenv("TMPDIR", scratch, 1);
    /* With no cache, one input cannot change what the next does. */
    unsetenv("XDG_CACHE_HOME");
    unsetenv("HOME");
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    char *text = calloc(size + 1, 1);
    CLAIM(text && chdir(scratch) == 0);
    fail_report("%s", "");
    fuzz(memcpy(text, bytes, size), size);
    free(text);
    CLAIM(fchdir(start_folder) == 0);
    return 0;
}

void claim_broken(const char *file, int line, const char *claim)
{
    dprintf(own_errors, "%s:%d: broken claim: %s\nThe last message: %s\n", file, line, claim,
            torus_last_error());
    abort();
}

bool accepted(torus_status status, torus_status refusal, const char *place)
{
    if (status != TORUS_OK) {
        CLAIM(status == refusal);
        CLAIM(*torus_last_error() && strstr(torus_last_error(), place));
        CLAIM(strcmp(torus_last_error(), "out of memory") != 0);
    }
    fail_report("%s", "");
    return status == TORUS_OK;
}

char *next_part(char **rest)
{
    static const char divider[] = "\n===\n";
    char *part = *rest;
    char *end = strstr(part, divider);
    *rest = end ? end + strlen(divider) : strchr(part, '\0');
    if (end)
        end[1] = '\0';
    return part;
}

void put_text(const char *path, const char *text)
{
    CLAIM_OK(file_write(path, text, strlen(text)));
}

FILE *capture(void)
{
    if (stream)
        fclose(stream);
    free(stream_text);
    stream = open_memstream(&stream_text, &stream_size);
    CLAIM(stream);
    return stream;
}

const char *printed(void)
{
    CLAIM(fflush(stream) == 0);
    return stream_text;
}

struct settings default_settings(void)
{
    static struct settings settings;
    if (settings.network.link_delay == 0) {
        torus_config *config = torus_config_new();
        CLAIM_OK(config_resolve(config, &settings));
        torus_config_free(config);
    }
    return settings;
}

const struct rtl_sources *empty_rtl(void)
{
    static struct rtl_sources *sources;
    if (!sources) {
        CLAIM_OK(folder_make("rtl"));
        put_text("rtl/" RTL_FILE_LIST, "torus_node.sv\n");
        put_text("rtl/torus_node.sv", "");
        CLAIM_OK(rtl_sources_read("rtl", &sources));
    }
    return sources;
}
