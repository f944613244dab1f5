/* The file list of a folder of RTL, which has a.sv, b.v, c.svh and sub/d.sv. */
#include <unistd.h>

#include "tests/fuzz/harness.h"

#define FOLDER "outer/inner"

static void make_folder(void)
{
    CLAIM_OK(folder_make(FOLDER "/sub"));
    const char *const names[] = {"a.sv", "b.v", "c.svh", "sub/d.sv"};
    for (size_t at = 0; at < sizeof names / sizeof *names; at++)
        CLAIM_OK(folder_write(FOLDER, names[at], names[at], strlen(names[at])));
    put_text("outer/a.sv", "outside");
}

/* Even if the reader let them through, two steps up stay inside the scratch folder. */
static bool could_leave_scratch(const char *text)
{
    int steps_up = 0;
    for (; (text = strstr(text, "..")); text++)
        steps_up++;
    return steps_up > 2;
}

void fuzz(char *text, size_t size)
{
    /* A gzipped list would hide its steps. */
    if (could_leave_scratch(text) || *text == '\x1f')
        return;
    if (access(FOLDER, F_OK) != 0)
        make_folder();
    CLAIM_OK(folder_write(FOLDER, RTL_FILE_LIST, text, size));
    struct rtl_sources *sources = NULL;
    if (!accepted(rtl_sources_read(FOLDER, &sources), TORUS_BAD_INPUT, FOLDER "/" RTL_FILE_LIST))
        return;
    for (const struct rtl_file *file = sources->files; file < sources->files + sources->count;
         file++) {
        CLAIM(strcmp(file->text, "outside") != 0);
        CLAIM(!file->name[strspn(file->name, PLAIN_CHARACTERS)] && !strchr("-/", *file->name));
        for (const struct rtl_file *earlier = sources->files; earlier < file; earlier++)
            CLAIM(strcmp(earlier->text, file->text) != 0);
    }
    struct rtl_sources *copy = NULL;
    CLAIM_OK(rtl_sources_write(sources, "copy"));
    CLAIM_OK(rtl_sources_read("copy", &copy));
    CLAIM(copy->hash == sources->hash);
    folder_remove("copy");
    rtl_sources_free(copy);
    rtl_sources_free(sources);
}
