#include "tests/cli/export/ip_folder.h"

#include <stdlib.h>

#define LOG "shell.log"

static const char *shell(const char *folder, const char *command, bool passes)
{
    const char *const argv[] = {"sh", "-c", command, NULL};
    int status = 0;
    assert_ok(tool_run(&(struct tool){argv, "dash", folder, LOG}, &status));
    char path[PATH_MAX];
    assert_ok(path_format(path, "%s/" LOG, folder));
    const char *output = text_of(path);
    if ((status == 0) != passes)
        fail_msg("%s\nended with %d:\n%s", command, status, output);
    return output;
}

const char *shell_passes(const char *folder, const char *command)
{
    return shell(folder, command, true);
}

const char *shell_fails(const char *folder, const char *command)
{
    return shell(folder, command, false);
}

void expect_readme_works(const char *folder)
{
    char path[PATH_MAX];
    assert_ok(path_format(path, "%s/README.md", folder));
    char *page = strdup(text_of(path));
    bool in_block = false;
    int passes = 0;
    for (char *rest = page; rest;) {
        const char *line = strsep(&rest, "\n");
        if (strncmp(line, "```", 3) == 0) {
            in_block = strcmp(line, "```sh") == 0;
        } else if (in_block) {
            const char *output = shell_passes(folder, line);
            if (strncmp(output, "PASS", 4) == 0)
                passes++;
            else
                assert_string_equal(output, "");
        }
    }
    free(page);
    assert_int_equal(passes, 1);
}
