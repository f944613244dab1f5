/* A step of the build: writes the man page and the shell's completion into share/. */
#include "cli/help.h"
#include "util/fail.h"
#include "util/tools.h"

static torus_status save(const char *relative, const char *name, void (*write)(FILE *))
{
    char folder[PATH_MAX];
    struct new_file file;
    TRY(path_installed(folder, relative));
    TRY(folder_make(folder));
    TRY(new_file_open_in(&file, folder, name));
    write(file.file);
    return new_file_commit(&file);
}

int main(void)
{
    torus_status status = save("share/man/man1", "torus.1", write_man_page);
    if (status == TORUS_OK)
        status = save("share/bash-completion/completions", "torus", write_bash_completion);
    if (status != TORUS_OK)
        fprintf(stderr, "%s\n", torus_last_error());
    return (int)status;
}
