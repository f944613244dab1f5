/* A template of an export. */
#include "cli/export/export.h"
#include "tests/fuzz/harness.h"

/* The linker puts this in the place of path_installed. */
torus_status __wrap_path_installed(char path[PATH_MAX])
{
    return path_format(path, ".");
}

static uint64_t fill(const char *text)
{
    put_text("template", text);
    struct settings settings = default_settings();
    if (!accepted(template_fill("template", &settings, empty_rtl(), capture()), TORUS_SYSTEM, ""))
        return 0;
    return hash_bytes(printed(), strlen(printed()), 0);
}

/* What has been filled in has nothing left to fill in. */
void fuzz(char *text, size_t size)
{
    (void)size;
    uint64_t once = fill(text);
    CLAIM(!once || fill(printed()) == once);
}
